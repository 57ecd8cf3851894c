"""Examples that are small enough to work by hand, each with the settings that give its table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import start_weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene

_Points = Sequence[Sequence[float]]

_THREE_POINTS = [(3, 3), (4, 3), (1, 1)]
_BITS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_FROM_ZERO = Settings(start="zero", ties="mistake")
_NO_BIAS = replace(_FROM_ZERO, bias=False)
_SVM = Settings(learner="svm", start="zero")


def _from(*start: float, bias: bool = True) -> Settings:
    return Settings(start=Weights.from_vector(start), bias=bias)


_EXAMPLES: dict[str, tuple[_Points, str, Settings]] = {
    "Distance to a line": ([(3, 4)], "+", _from(3, 4, -5)),
    "Perceptron on three points": (_THREE_POINTS, "++-", _FROM_ZERO),
    "Perceptron with no bias": ([(1, 2), (-1, 2), (0, -1)], "+--", _from(1, -0.8, 0, bias=False)),
    "Why a bias is needed": ([(1, 1), (2, 2)], "-+", _NO_BIAS),
    "Apples and oranges": ([(1, -1, -1), (1, 1, -1)], "-+", _from(0.5, -1, -0.5, 0.5)),
    "Learning AND": (_BITS, "---+", _FROM_ZERO),
    "XOR: a cycle": (_BITS, "-++-", _FROM_ZERO),
    "Novikoff's bound": (
        [(-4, 2), (-4, 0), (1, 3), (-1, -2), (0, 2), (-3, -3)],
        "+-+-+-",
        _NO_BIAS,
    ),
    "SVM on three points": (_THREE_POINTS, "++-", _SVM),
    "Support vectors": ([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], "+++--", _SVM),
}


def worked_example(title: str, points: _Points, signs: str, settings: Settings) -> Scene:
    """The scene at the start of its run. `signs` has a + or a - for each point."""
    samples = Samples.of(points, [1 if sign == "+" else -1 for sign in signs])
    start = start_weights(settings, Weights.zero(samples.features))
    return Scene.of(samples, Names.plain(samples.features, title), start, settings)


PRESETS: dict[str, Callable[[], Scene]] = {
    title: partial(worked_example, title, *example) for title, example in _EXAMPLES.items()
}
