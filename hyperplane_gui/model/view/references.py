"""The classifiers that are shown beside the current one, in both panes."""

from typing import Literal, NamedTuple

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.training.settings import Learner
from hyperplane_gui.maths.weight_space.cone import Cone, Touching
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State

COMPARED: dict[Learner, str] = {"perceptron": "Perceptron", "logistic": "Logistic", "svm": "SVM"}

Kind = Literal["solution", "corner", "ghost", "pocket"] | Learner

_FAN = 24
_MOST_CORNERS = 12


class ReferenceClassifier(NamedTuple):
    kind: Kind
    name: str
    weights: Weights
    touches: tuple[int, ...] = ()
    """The samples that its boundary passes through."""


def reference_classifiers(state: State) -> tuple[ReferenceClassifier, ...]:
    found: list[ReferenceClassifier] = []
    display = state.display
    if state.shows("solutions") and display.weight_range:
        box = display.weight_range
        cache = state.cache
        found += (
            cache.of(_whole_fan)(state.cone) if display.globe else cache.of(_fan)(state.slice, box)
        )
    if state.shows("corners"):
        corners = sorted(_corners(state), key=lambda corner: corner[0])
        found += [
            ReferenceClassifier("corner", chr(ord("A") + i), weights, pair)
            for i, (pair, weights) in enumerate(corners[:_MOST_CORNERS])
        ]
    found += [
        ReferenceClassifier("ghost", ghost.name, ghost.weights) for ghost in state.scene.ghosts
    ]
    for run in state.results.comparison or ():
        learner = run.settings.learner
        unfinished = learner == "perceptron" and run.outcome != "converged"
        found.append(
            ReferenceClassifier(
                learner, COMPARED[learner] + " (unfinished)" * unfinished, run.weights
            )
        )
    head = state.playhead
    if head and not head.closing and (best := head.run.pocket(head.update)):
        found.append(ReferenceClassifier("pocket", "pocket", best))
    return tuple(found)


def _corners(state: State) -> list[Touching]:
    if state.display.globe:
        return state.cone.corners
    return [(one.samples, state.slice.weights_at(one.point)) for one in state.slice.corners]


def _whole_fan(cone: Cone) -> tuple[ReferenceClassifier, ...]:
    return tuple(
        ReferenceClassifier("solution", "", Weights.from_vector(one)) for one in cone.spread(_FAN)
    )


def _fan(slice_: Slice, box: Box) -> tuple[ReferenceClassifier, ...]:
    """Solutions spread over the part of the region that is in view."""
    seen = slice_.region.within(box)
    points = seen.spread(_FAN) if len(seen) else ()
    return tuple(ReferenceClassifier("solution", "", slice_.weights_at(point)) for point in points)
