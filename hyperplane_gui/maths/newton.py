"""Damped Newton descent of the log loss, shared by logistic regression and Platt scaling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.design import Design
from hyperplane_gui.maths.probability import sigmoid, surprise

BLOCK = 8192
"""Samples at a time: few enough that the intermediate arrays stay in the cache."""
SATURATED = 4.0
"""Above this mean loss the scores are so large that the curvature says little."""


@dataclass(frozen=True, eq=False)
class Point:
    """Weights (n + 1,), with the mean loss there and its derivatives in the design's coordinates."""

    weights: Floats
    u: Floats
    loss: float
    gradient: Floats
    hessian: Floats
    all_right: bool


class LogLoss:
    """The mean of surprise(a) + doubt·a over the samples, where a = y·s.

    That is the cross-entropy against a probability of 1 − doubt for each sample's own label.
    """

    def __init__(self, design: Design, pulse: Callable[[], None], doubt: Floats | None = None):
        self._design, self._pulse = design, pulse
        z = design.z
        self._pull = np.zeros(len(z)) if doubt is None else z @ doubt / z.shape[1]
        # Directions in which no score changes are left out, and the rest made equally steep.
        spread, axes = np.linalg.eigh(z @ z.T / z.shape[1])
        felt = spread > 1e-14 * spread[-1]
        self._axes = axes[:, felt] / np.sqrt(spread[felt])

    def at(self, weights: Floats) -> Point:
        to_weights = self._design.to_weights
        d = to_weights.shape[1]
        return self._evaluate(weights, np.linalg.solve(to_weights[:d], weights[:d]))

    def descend(self, point: Point) -> Iterator[Point]:
        """Ever lower points, until floats can show no further gain."""
        if point.loss > SATURATED:
            # The loss is convex and ln 2 at zero, so shrinking the weights must lower it.
            point = self.at(point.weights / point.loss)
            yield point
        damping = 1e-3
        while point.loss > 0:
            step = self._step(point, damping * point.loss)
            if not -(point.gradient @ step) > 1e-15 * point.loss:
                return
            trial = self._evaluate(point.weights + self._design.to_weights @ step, point.u + step)
            if trial.loss < point.loss:
                point, damping = trial, max(damping / 30, 1e-18)
                yield point
            else:
                damping *= 10

    def is_optimum(self, point: Point) -> bool:
        """Whether a full Newton step would leave every score as it is.

        A small gradient is not enough: it also fades where the weights can grow without end.
        There each step still moves some score by 1 or more.
        """
        curvature = np.linalg.eigvalsh(self._axes.T @ point.hessian @ self._axes)
        if len(curvature) and curvature[0] <= 1e-15 * curvature[-1]:
            return False
        return bool(np.abs(self._step(point, 0.0) @ self._design.z).max() < 1e-2)

    def _step(self, point: Point, damping: float) -> Floats:
        """−(H + damping·I)⁻¹g. More damping turns Newton's step into a short one downhill."""
        curvature, turn = np.linalg.eigh(self._axes.T @ point.hessian @ self._axes)
        axes = self._axes @ turn
        step: Floats = -axes @ (point.gradient @ axes / (np.abs(curvature) + damping + 1e-300))
        return step

    def _evaluate(self, weights: Floats, u: Floats) -> Point:
        d, count = self._design.z.shape
        loss, gradient, hessian, all_right = 0.0, np.zeros(d), np.zeros((d, d)), True
        for first in range(0, count, BLOCK):
            self._pulse()
            z = self._design.z[:, first : first + BLOCK]
            agreements = u @ z
            miss = sigmoid(-agreements)
            loss += surprise(agreements).sum()
            gradient -= z @ miss
            hessian += (z * (miss * (1 - miss))) @ z.T
            all_right = all_right and agreements.min() > 0
        loss = float(loss / count + self._pull @ u)
        return Point(weights, u, loss, gradient / count + self._pull, hessian / count, all_right)
