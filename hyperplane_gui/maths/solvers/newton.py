"""Damped Newton descent of the log loss, shared by logistic regression and Platt scaling."""

from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.probability import sigmoid
from hyperplane_gui.maths.solvers.design import Design

BLOCK = 16384
"""Samples at a time: few enough that the intermediate arrays stay in the cache."""
FADED = 40.0
"""A sample whose y·s is this far above another's adds less than rounding to the loss."""
SATURATED = 4.0
"""Above this mean loss the scores are so large that the curvature says little."""
STILL = 1e-4
"""A Newton step that moves no score by more than this lands on the optimum."""


def pulse_along(path: Sized, progress: Progress) -> Callable[[], None]:
    """Reports on a descent by its growing `path`, whose final length nobody knows."""
    return lambda: progress(len(path) / (len(path) + 8))


def total_logistic_loss(signed_scores: Floats) -> float:
    """Σ surprise(a), with few logarithms: ln(1 + p) + ln(1 + q) = ln(1 + p + q + pq)."""
    odds, total = np.exp(-np.abs(signed_scores)), -np.minimum(signed_scores, 0.0).sum()
    while len(odds) > 512:
        if len(odds) % 2:
            odds = np.append(odds, 0.0)
        p, q = odds.reshape(2, -1)
        odds = p + q + p * q
    return float(total + np.log1p(odds).sum())


class LogLoss:
    """The mean of surprise(a) + doubt·a over the samples, where a = y·s.

    That is the cross-entropy against a probability of 1 − doubt for each sample's own label.
    """

    def __init__(self, design: Design, pulse: Callable[[], None], doubt: Floats | None = None):
        self.design, self._pulse = design, pulse
        z = design.z
        self.count = z.shape[1]
        self.pull = np.zeros(len(z)) if doubt is None else z @ doubt / self.count
        spread, axes = np.linalg.eigh(z @ z.T / self.count)
        felt = spread > 1e-14 * spread[-1]
        self.axes = axes[:, felt] / np.sqrt(spread[felt])
        """The directions that change some score, scaled to change the scores equally, (d, r)."""

    def at(self, weights: Floats) -> "Point":
        return Point(self, weights, self.design.coordinates(weights))

    def blocks(self, u: Floats) -> Iterator[tuple[Floats, Floats]]:
        """The columns z and the y·s of the samples that matter at `u`, some at a time."""
        for first in range(0, self.count, BLOCK):
            self._pulse()
            z = self.design.z[:, first : first + BLOCK]
            signed_scores = u @ z
            felt = signed_scores <= max(signed_scores.min(), 0.0) + FADED
            yield (z, signed_scores) if felt.all() else (z.compress(felt, 1), signed_scores[felt])


@dataclass(frozen=True, eq=False)
class Point:
    """Weights (n + 1,) and their coordinates `u` (d,). The rest is computed when first read."""

    objective: LogLoss
    weights: Floats
    u: Floats
    landed: bool = False
    """Whether the step that led here is known to have reached the optimum."""

    @cached_property
    def loss(self) -> float:
        total = sum(total_logistic_loss(a) for _, a in self.objective.blocks(self.u))
        return float(total / self.objective.count + self.objective.pull @ self.u)

    @cached_property
    def all_right(self) -> bool:
        return bool((self.u @ self.objective.design.z).min() > 0)

    @cached_property
    def is_optimum(self) -> bool:
        """Whether a full Newton step would leave every score as it is.

        A small gradient is not enough: it also fades where the weights can grow without end.
        There each step still moves some score by 1 or more.
        """
        if self.landed:
            return True
        _, _, curvature = self._parabolas
        if (curvature <= 1e-15 * curvature.max(initial=0.0)).any():
            return False
        return bool(np.abs(self._step(0.0)[0] @ self.objective.design.z).max() < 0.1)

    def descent(self, shortcut: Floats | None = None) -> Iterator["Point"]:
        """Ever lower points, until there is no more to gain. The first is `shortcut`, if lower."""
        point = self
        if shortcut is not None and (trial := self.objective.at(shortcut)).loss < point.loss:
            yield (point := trial)
        if point.loss > SATURATED:
            # The loss is convex and ln 2 at zero, so shrinking the weights must lower it.
            yield (point := self.objective.at(point.weights / point.loss))
        damping = 1e-3
        while point.loss > 0:
            full_step, gain = point._step(0.0)
            if gain > 1e-14 * point.loss and np.abs(full_step).sum() < STILL:  # as |z| ≤ 1
                yield point._moved(full_step, landed=point.is_optimum)
                return
            step, gain = point._step(damping * point.loss)
            if not gain > 1e-14 * point.loss:
                return
            if (trial := point._moved(step)).loss < point.loss:
                yield (point := trial)
                damping = max(damping / 30, 1e-18)
            else:
                damping *= 10

    def _moved(self, step: Floats, landed: bool = False) -> "Point":
        weights = self.weights + self.objective.design.to_weights @ step
        return Point(self.objective, weights, self.u + step, landed)

    def _step(self, damping: float) -> tuple[Floats, float]:
        """−(H + damping·I)⁻¹g and the gain that the slope promises. Damping shortens the step."""
        axes, slope, curvature = self._parabolas
        lengths = slope / (np.abs(curvature) + damping + 1e-200)
        return -axes @ lengths, float(slope @ lengths)

    @cached_property
    def _parabolas(self) -> tuple[Floats, Floats, Floats]:
        """The Hessian's axes (d, r), and the loss's slope and curvature along each, (r,)."""
        objective, d = self.objective, len(self.u)
        gradient, hessian = np.zeros(d), np.zeros((d, d))
        for z, signed_scores in objective.blocks(self.u):
            miss = sigmoid(-signed_scores)
            gradient -= z @ miss
            hessian += (z * (miss * (1 - miss))) @ z.T
        curvature, turn = np.linalg.eigh(objective.axes.T @ hessian @ objective.axes)
        axes = objective.axes @ turn
        slope = (gradient / objective.count + objective.pull) @ axes
        return axes, slope, curvature / objective.count
