"""When the panes show the SVM's picture, and of which run."""

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State


def shows_street(state: State) -> bool:
    """It is shown for any weights, so that a boundary moved by hand can be set against the best."""
    return learner_of(state.scene.settings).street


def supported_run(state: State) -> Run | None:
    """The run whose support vectors are marked: the one on show, or else Compare's."""
    head = state.playhead
    if head and head.run.support_vectors(head.update):
        return head.run
    for run in state.results.comparison or ():
        # Beside other learners, the many support vectors of a soft margin would only clutter.
        if (support := run.support_vectors(run.updates)) and not support.soft:
            return run
    return None
