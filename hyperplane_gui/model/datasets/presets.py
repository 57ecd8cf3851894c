"""Worked examples from textbooks and homework, each with the settings that give its table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import start_weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene


class _Data(NamedTuple):
    points: Sequence[Sequence[float]]
    signs: str


_LI_HANG = _Data([(3, 3), (4, 3), (1, 1)], "++-")
_HAGAN_POINTS = _Data([(1, 2), (-1, 2), (0, -1)], "+--")
_HAGAN_FRUIT = _Data([(1, -1, -1), (1, 1, -1)], "-+")
_FOUR_POINTS = _Data([(2, 2), (1, -2), (-2, 2), (-1, 1)], "-+-+")
_BITS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_AND = _Data(_BITS, "---+")
_XOR = _Data(_BITS, "-++-")
_ON_A_RAY = _Data([(1, 1), (2, 2)], "-+")
_SQUARE = _Data([(0, 0), (0, 1), (2, 0), (2, 1)], "--++")
_FIVE_POINTS = _Data([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], "+++--")
_HARD_TO_LEARN = _Data([(-4, 2), (-4, 0), (1, 3), (-1, -2), (0, 2), (-3, -3)], "+-+-+-")


def _from(*start: float, **settings: Any) -> Settings:
    return Settings(start=Weights.from_vector(start), **settings)


_BOOK = Settings(start="zero", ties="mistake")
_SVM = Settings(learner="svm", start="zero")

_EXAMPLES: dict[str, tuple[_Data, Settings]] = {
    "Li Hang, Statistical Learning Methods, examples 2.1 and 2.2": (_LI_HANG, _BOOK),
    "Li Hang's samples, with 0 predicting +1": (_LI_HANG, replace(_BOOK, ties="positive")),
    "Li Hang's samples, at the loss of the first update": (
        _LI_HANG,
        _from(3, 3, 1, ties="mistake"),
    ),
    "Li Hang's samples, wrong by a wide unsigned margin": (_LI_HANG, _from(1, 1, -100)),
    "Li Hang, Statistical Learning Methods, example 7.1 (SVM)": (_LI_HANG, _SVM),
    "Hagan et al., Neural Network Design, ch. 4: no bias": (
        _HAGAN_POINTS,
        _from(1, -0.8, 0, bias=False),
    ),
    "Hagan et al., Neural Network Design, ch. 4: apples and oranges": (
        _HAGAN_FRUIT,
        _from(0.5, -1, -0.5, 0.5),
    ),
    "Four points, with 0 predicting +1": (_FOUR_POINTS, replace(_BOOK, ties="positive")),
    "Four points, with 0 always a mistake": (_FOUR_POINTS, _BOOK),
    "Four points, with 0 predicting −1": (_FOUR_POINTS, replace(_BOOK, ties="negative")),
    "AND": (_AND, _BOOK),
    "AND with η = 0.1": (_AND, replace(_BOOK, rate=0.1)),
    "XOR: a cycle": (_XOR, _BOOK),
    "Two points on a ray, with a bias": (_ON_A_RAY, _BOOK),
    "Two points on a ray, without a bias": (_ON_A_RAY, replace(_BOOK, bias=False)),
    "10 against 11: separable but slow": (_Data([(10,), (11,)], "-+"), _BOOK),
    "10 against 12: far below Novikoff's bound": (_Data([(10,), (12,)], "+-"), _BOOK),
    "Six points that take half of Novikoff's bound": (_HARD_TO_LEARN, replace(_BOOK, bias=False)),
    "Five points, three support vectors (SVM)": (_FIVE_POINTS, _SVM),
    "A vertical widest margin (SVM)": (_SQUARE, _SVM),
    "The distance from a point to a line": (_Data([(3, 4)], "+"), _from(3, 4, -5)),
    "Three scores for Platt scaling": (_Data([(5,), (-4,), (1,)], "+--"), _from(1, 0)),
}


def _scene(title: str) -> Scene:
    (points, signs), settings = _EXAMPLES[title]
    samples = Samples.of(points, [1 if sign == "+" else -1 for sign in signs])
    start = start_weights(settings, Weights.zero(samples.features))
    return Scene.of(samples, Names.plain(samples.features, title), start, settings)


PRESETS: dict[str, Callable[[], Scene]] = {title: partial(_scene, title) for title in _EXAMPLES}
