"""When the panes show the SVM's picture, of which run, and at what C."""

import numpy as np

from hyperplane_gui.maths.classifier.feature_map import deviations
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.svm import SvmObjective
from hyperplane_gui.maths.solvers.svm import DEFAULT_C
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.ranges import padded


def shows_street(state: State) -> bool:
    """It is shown for any weights, so that a boundary moved by hand can be set against the best."""
    return learner_of(state.scene.settings).street


def fitted_run(state: State) -> Run | None:
    """The SVM's run, while its answer is on show."""
    head = state.playhead
    return head.run if head and head.run.support_vectors(head.update) else None


def supported_run(state: State) -> Run | None:
    """The run whose support vectors are marked: the one on show, or else Compare's."""
    if fitted := fitted_run(state):
        return fitted
    for run in state.results.compared_runs:
        # Beside other learners, the many support vectors of a soft margin would only clutter.
        if (support := run.support_vectors(run.updates)) and not support.soft:
            return run
    return None


def price_of(state: State) -> float | None:
    """The C in force. None is the hard margin."""
    run, verdict = fitted_run(state), state.results.separability
    if run and (support := run.support_vectors(run.updates)):
        soft = support.soft
    else:
        soft = verdict is not None and not verdict.separable
    return state.scene.settings.C or (DEFAULT_C if soft else None)


def objective_of(state: State) -> SvmObjective:
    return SvmObjective.of(state.scene_assessment, price_of(state))


def answer_range(state: State) -> Box | None:
    """The range of the slice that suits the SVM's answer: its circle, and room for a larger C."""
    scene, axes = state.scene, list(state.display.slice_axes)
    if not shows_street(state) or max(axes) >= scene.features or state.display.stretch:
        return None
    point = scene.weights.vector[axes]
    radius = float(np.hypot(*point))
    # However small C is, there is room for a street as wide as the samples' spread.
    spread = float(np.hypot.reduce(deviations(scene.problem.thinned(200).x)))
    if not (radius and spread):
        return None
    reach = max(radius, 1 / spread if price_of(state) else 0.0)
    heading = point / radius
    around = Box.at(np.zeros(2), np.full(2, 2.1 * reach)).corners
    return padded(Box.around(np.vstack([around, 2.1 * reach * heading])), reach, False, 1.1)
