"""What each finding depends on, and how it is worked out."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.training.curve import curve
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.runs import begin, extend, start_weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.analysis_results import Timeline
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Curve
from hyperplane_gui.model.view.references import COMPARED

_PERCEPTRON_VALUES = 200_000_000
"""Compare gives the perceptron no more passes than it takes to read this many values."""


class Analysis(NamedTuple):
    """How to find one of the findings: `answer(*inputs(state), progress)`."""

    inputs: Callable[[State], tuple[Hashable, ...] | None]
    answer: Callable[..., Any]
    live_values: int = 0
    """For data larger than this it is asked only when a drag rests."""


def _compare(samples: Samples, settings: Settings, progress: Progress) -> tuple[Run, ...]:
    if not (samples.positives and samples.negatives):
        return ()
    start = start_weights(settings, Weights.zero(samples.features))
    passes = min(settings.max_passes, max(10, _PERCEPTRON_VALUES // samples.x.size))
    each = [replace(settings, learner=learner) for learner in COMPARED]
    each[0] = replace(each[0], max_passes=passes)
    return tuple(extend(begin(samples, one, start), None, progress) for one in each)


def _timeline(run: Run, measure: Curve, progress: Progress) -> Timeline:
    return Timeline(*curve(run, measure, progress))


ANALYSES = {
    "separability": Analysis(lambda s: (s.scene.problem, s.scene.settings.bias), decide, 600),
    "comparison": Analysis(
        lambda s: (s.scene.problem, s.scene.settings) if s.shows("compare") else None, _compare
    ),
    "timeline": Analysis(
        lambda s: (s.playhead.run, s.display.curve) if s.playhead else None, _timeline
    ),
}


def with_results(state: State, progress: Progress) -> State:
    """`state` with every finding worked out, for pictures that cannot wait for the window."""
    missing = {
        name: analysis.answer(*inputs, progress)
        for name, analysis in ANALYSES.items()
        if getattr(state.results, name) is None and (inputs := analysis.inputs(state))
    }
    return replace(state, results=replace(state.results, **missing))
