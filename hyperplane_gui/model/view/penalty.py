"""When the slice is a picture of a loss and its penalty, and the inputs of their optimum."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.losses import LossName, Penalty
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of, loss_of, penalty_of
from hyperplane_gui.maths.solvers.penalty_path import Varied, has_path
from hyperplane_gui.model.state import State


def shows_loss(state: State) -> bool:
    """Whether the slice is about a loss that has no corner on the samples' lines.

    Those lines are then left out, since they would only hide its contours.
    """
    settings = state.scene.settings
    if state.display.weight_shading not in ("log_loss", "hinge_loss", "squared_loss"):
        return False
    learner = learner_of(settings)
    return learner.descends or learner.direct or bool(penalty_of(settings))


def optimum_inputs(state: State) -> tuple[Samples, LossName, Penalty, bool] | None:
    scene = state.scene
    if not (penalty := penalty_of(scene.settings)):
        return None
    loss = loss_of(scene.settings).name
    if not (loss and has_path(scene.problem, loss)):
        return None
    return scene.problem, loss, penalty, scene.settings.bias


def path_inputs(state: State) -> tuple[Samples, LossName, Varied, Penalty, bool] | None:
    """The strength on show is no input, so the path stays while its slider is dragged."""
    if (inputs := optimum_inputs(state)) is None:
        return None
    samples, loss, penalty, bias = inputs
    varied: Varied = "l1" if penalty.l1 else "l2"
    return samples, loss, varied, replace(penalty, **{varied: 0.0}), bias


def penalised_answer(state: State) -> Floats | None:
    """The points (k, 2) that the slice should show of a penalised run's answer.

    They are the penalty's ball, and the path for as far as the slider is likely to go.
    """
    head, axes = state.playhead, list(state.display.slice_axes)
    penalty, path = penalty_of(state.scene.settings), state.results.penalty_path
    if not (penalty and head and head.at_verdict) or head.run.outcome == "diverged":
        return None
    point = state.scene.weights.vector[axes]
    radius = np.abs(point).sum() if penalty.l1 else np.hypot(*point)
    points = np.vstack([np.eye(2), -np.eye(2)]) * (
        np.abs(point) if state.display.stretch else radius
    )
    if path and path.weights.shape[1] == state.scene.features + 1:
        points = np.vstack([points, path.weights[path.strengths >= 0.009][:, axes]])
    return points if points.any() else None
