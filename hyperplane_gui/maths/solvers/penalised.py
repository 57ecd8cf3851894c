"""Logistic regression with L2 and L1 penalties, by Newton's method with exact zeros."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import Penalty
from hyperplane_gui.maths.classifier.probability import sigmoid
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.lasso import lasso
from hyperplane_gui.maths.solvers.newton import (
    BLOCK,
    SATURATED_LOSS,
    progress_by_length,
    total_logistic_loss,
    warm_start_samples,
)

_LAST_STEP = 1e-5
"""A Newton step that moves no score by more than this reaches the optimum."""
_MOST_STEPS = 300


class Minimisation(NamedTuple):
    path: Floats
    """The start and the (w, b) after each of k steps, (k + 1, n + 1)."""
    converged: bool


class _Point(NamedTuple):
    """Coordinates of the `Design`, the objective there, and the derivatives of the mean loss."""

    u: Floats
    value: float
    slope: Floats
    curvature: Floats


class _Objective:
    def __init__(
        self,
        samples: Samples,
        penalty: Penalty,
        bias: bool,
        report: Callable[[], None],
    ) -> None:
        # In units no smaller than these, no coordinate's penalty is above 1.
        self.design = Design.of(samples, bias, max(penalty.l2**0.5, penalty.l1))
        self._report = report
        per_unit = self.design.penalised_units
        self._l2, self._l1 = penalty.l2 * per_unit**2, penalty.l1 * per_unit

    def at(self, u: Floats) -> _Point:
        count = self.design.z.shape[1]
        total, slope, curvature = 0.0, np.zeros(len(u)), np.zeros((len(u), len(u)))
        with np.errstate(over="ignore", invalid="ignore"):
            for first in range(0, count, BLOCK):
                self._report()
                z = self.design.z[:, first : first + BLOCK]
                signed_scores = u @ z
                pull = sigmoid(-signed_scores)
                total += total_logistic_loss(signed_scores)
                slope -= z @ pull
                curvature += (z * (pull * (1 - pull))) @ z.T
            value = total / count + float(np.abs(u) @ (0.5 * self._l2 * np.abs(u) + self._l1))
        return _Point(u, value, slope / count, curvature / count)

    def newton_target(self, point: _Point) -> Floats:
        """The optimum if the loss were the quadratic that it is near `point`."""
        # A trace of damping settles features that are constant or repeat others.
        damping = 1e-13 * point.curvature.diagonal().max() + 1e-100
        hessian = point.curvature + np.diag(self._l2 + damping)
        return lasso(hessian, point.slope + self._l2 * point.u, self._l1, point.u, self._report)


def minimise(
    samples: Samples,
    penalty: Penalty,
    start: Weights,
    bias: bool,
    max_steps: int = _MOST_STEPS,
    progress: Progress = no_progress,
) -> Minimisation:
    """Lower the mean log loss plus `penalty` at every step."""
    path = [start.vector]
    report = progress_by_length(path, progress)
    objective = _Objective(samples, penalty, bias, report)
    design, max_steps = objective.design, min(max_steps, _MOST_STEPS)
    point = objective.at(design.coordinates(start.vector))
    if (leap := _leap(samples, penalty, bias, point, report)) is not None:
        trial = objective.at(design.coordinates(leap))
        if not trial.value >= point.value:
            point = trial
            path.append(leap)
    while len(path) <= max_steps:
        target = objective.newton_target(point)
        if np.abs(target - point.u).sum() < _LAST_STEP:  # as |z| ≤ 1
            # What is left of a coordinate that is 0 by symmetry is error, and would draw a line.
            path.append(design.to_weights @ np.where(np.abs(target) < 1e-14, 0.0, target))
            return Minimisation(np.array(path), converged=True)
        if (lower := _line_search(objective, point, target)) is None:
            # Rounding hides any gain that is left.
            promised = abs(float(point.slope @ (target - point.u)))
            return Minimisation(np.array(path), converged=promised < 1e-7 * point.value)
        point = lower
        path.append(design.to_weights @ point.u)
    return Minimisation(np.array(path), converged=False)


def _leap(
    samples: Samples,
    penalty: Penalty,
    bias: bool,
    start: _Point,
    report: Callable[[], None],
) -> Floats | None:
    """A first step that saves many: to the optimum of a few samples, or in from far away."""
    zero = Weights.zero(samples.features)
    if (few := warm_start_samples(samples)) is not None:
        end: Floats = minimise(few, penalty, zero, bias, 30, lambda _: report()).path[-1]
        return end
    return None if start.value <= SATURATED_LOSS else zero.vector


def _line_search(objective: _Objective, point: _Point, target: Floats) -> _Point | None:
    """The first lower point on halving the way from `point` to `target`."""
    # Where the loss is all but straight, its quadratic puts the optimum absurdly far away.
    reach = 1e3 * (1 + np.abs(point.u).sum()) / np.abs(target - point.u).sum()
    u = target if reach >= 1 else point.u + reach * (target - point.u)
    for _ in range(40):
        if (trial := objective.at(u)).value < point.value:
            return trial
        u = (u + point.u) / 2
    return None
