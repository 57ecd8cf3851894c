"""The classifiers that are shown beside the current one, in both panes."""

from typing import Literal, NamedTuple

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.learner import name_if_unfinished
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE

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
    if state.shows("solutions"):
        solutions = WEIGHT_PANE.view(state).solutions(state, _FAN)
        found += [ReferenceClassifier("solution", "", weights) for weights in solutions]
    if state.shows("corners"):
        corners = sorted(WEIGHT_PANE.view(state).corners(state), key=lambda corner: corner[0])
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
