"""The classifiers that are shown beside the current one, in both panes."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hyperplane_gui.maths.box import Box
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.maths.training.settings import Learner
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.model.state import State

COMPARED: dict[Learner, str] = {"perceptron": "Perceptron", "logistic": "Logistic", "svm": "SVM"}

Kind = Literal["solution", "corner", "ghost", "pocket"] | Learner

_FAN = 24
_MOST_CORNERS = 26


class Other(NamedTuple):
    kind: Kind
    name: str
    weights: Weights
    touches: tuple[int, ...] = ()
    """The samples that its boundary passes through."""


def others(state: State) -> tuple[Other, ...]:
    found: list[Other] = []
    if state.shows("solutions") and state.display.weight_range:
        found += _fan(state.slice, state.display.weight_range)
    if state.shows("corners"):
        cut = state.slice
        found += [
            Other("corner", chr(ord("A") + i), cut.weights_at(corner.point), corner.samples)
            for i, corner in enumerate(sorted(cut.corners, key=lambda c: c.samples)[:_MOST_CORNERS])
        ]
    found += [Other("ghost", ghost.name, ghost.weights) for ghost in state.scene.ghosts]
    for run in state.findings.comparison or ():
        learner = run.settings.learner
        unfinished = learner == "perceptron" and run.outcome != "converged"
        found.append(Other(learner, COMPARED[learner] + " (unfinished)" * unfinished, run.weights))
    head = state.playhead
    if head and not head.closing and (best := head.run.pocket(head.update)):
        found.append(Other("pocket", "pocket", best))
    return tuple(found)


@lru_cache(maxsize=1)
def _fan(cut: Slice, box: Box) -> tuple[Other, ...]:
    """Solutions spread over the part of the region that is in view."""
    seen = cut.region.within(box)
    points = seen.spread(_FAN) if len(seen) else ()
    return tuple(Other("solution", "", cut.weights_at(point)) for point in points)
