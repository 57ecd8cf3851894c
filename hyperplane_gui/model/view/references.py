"""The classifiers that are shown beside the current one, in both panes."""

from typing import Literal, NamedTuple

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.learner import name_if_unfinished
from hyperplane_gui.maths.weight_space.cone import Cone, Touching
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State

Kind = Literal["solution", "corner", "ghost", "pocket", "compared"]

_FAN = 24
_MOST_CORNERS = 12


class ReferenceClassifier(NamedTuple):
    kind: Kind
    name: str
    weights: Weights
    touches: tuple[int, ...] = ()
    """The samples that its boundary passes through."""
    colour: str | None = None
    """For a compared learner, the name of its colour in the theme."""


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
        learner = learner_of(run.settings)
        title = learner.short_title
        name = name_if_unfinished(run, title) if learner.mistake_driven else title
        found.append(ReferenceClassifier("compared", name, run.weights, colour=learner.colour))
    head = state.playhead
    if head and not head.at_verdict and (best := head.run.pocket(head.update)):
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
