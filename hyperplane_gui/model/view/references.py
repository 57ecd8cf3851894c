"""The classifiers that are shown beside the current one, in both panes."""

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.learner import name_if_unfinished
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.state import State, per_state
from hyperplane_gui.model.view.proof import proof_on_show
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE


@per_state
def reference_classifiers(state: State) -> tuple[ReferenceClassifier, ...]:
    found: list[ReferenceClassifier] = []
    if state.shows("solutions"):
        found += WEIGHT_PANE.view(state).solutions(state)
    if state.shows("corners"):
        found += WEIGHT_PANE.view(state).corners(state)
    found += [
        ReferenceClassifier("ghost", ghost.name, ghost.weights) for ghost in state.scene.ghosts
    ]
    for run in state.results.compared_runs:
        learner = learner_of(run.settings)
        title = learner.short_title
        name = title
        if learner.mistake_driven or run.outcome == "diverged":
            name = name_if_unfinished(run, title)
        found.append(ReferenceClassifier("compared", name, run.weights, colour=learner.colour))
    if proof := proof_on_show(state):
        u = proof.novikoff.direction
        found.append(ReferenceClassifier("compared", "u", u, colour="solutions"))
    head = state.playhead
    if head and not head.at_verdict and (best := head.run.pocket(head.update)):
        found.append(ReferenceClassifier("pocket", "pocket", best))
    if head and head.update and not head.at_verdict and (mean := head.run.average(head.update)):
        found.append(ReferenceClassifier("pocket", "mean so far", mean))
    remedies = state.results.remedies
    if head and head.at_verdict and remedies and (seen := remedies.best):
        name = f"best seen: {count(seen.mistakes, 'mistake')}"
        found.append(ReferenceClassifier("pocket", name, seen.weights))
    return tuple(found)
