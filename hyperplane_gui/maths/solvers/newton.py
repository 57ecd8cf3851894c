"""Damped Newton descent of the log loss, shared by logistic regression and Platt scaling."""

from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.probability import sigmoid
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.design import Design

BLOCK = 16384
"""Samples at a time: few enough that the intermediate arrays stay in the cache."""
NEGLIGIBLE_SCORE = 40.0
"""A sample whose y·s is this far above another's adds less than rounding to the loss."""
SATURATED_LOSS = 4.0
"""Above this mean loss the scores are so large that the curvature says little."""
LAST_STEP = 1e-4
"""A Newton step that moves no score by more than this reaches the optimum."""
GROWTH_STEPS, GROWTH = 5, 1.3
"""Once every sample is right, so many steps each scale the weights by this, to show them grow."""
_WARM_START_SAMPLES = 1500
"""How many samples for each weight a warm start is fitted to."""


def warm_start_samples(samples: Samples) -> Samples | None:
    """A few of a great many samples, to fit a warm start to. None if that would save little."""
    few = _WARM_START_SAMPLES * (samples.features + 1)
    return samples.thinned(few) if len(samples) >= 10 * few else None


def progress_by_length(path: Sized, progress: Progress) -> Callable[[], None]:
    """A callback that reports progress from the length of a `path` whose end is unknown."""
    return lambda: progress(len(path) / (len(path) + 8))


def total_logistic_loss(signed_scores: Floats) -> float:
    """Σ ln(1 + e^(−a)), with few logarithms: ln(1 + p) + ln(1 + q) = ln(1 + p + q + pq)."""
    odds, total = np.exp(-np.abs(signed_scores)), -np.minimum(signed_scores, 0.0).sum()
    while len(odds) > 512:
        if len(odds) % 2:
            odds = np.append(odds, 0.0)
        p, q = odds.reshape(2, -1)
        odds = p + q + p * q
    return float(total + np.log1p(odds).sum())


class LogLoss:
    """The mean of ln(1 + e^(−a)) + εa over the samples, where a = y·s.

    That is the cross-entropy against a probability of 1 − ε for each sample's own label.
    The ε (m,) are the label `smoothing`, and 0 if it is None.
    """

    def __init__(self, design: Design, report: Callable[[], None], smoothing: Floats | None = None):
        self.design, self._report = design.well_conditioned(report), report
        z = self.design.z
        self.count = z.shape[1]
        self.linear_term = np.zeros(len(z)) if smoothing is None else z @ smoothing / self.count
        self.axes = self.design.whitened_axes

    def at(self, weights: Floats) -> "Iterate":
        return Iterate(self, weights, self.design.coordinates(weights))

    def blocks(self, u: Floats) -> Iterator[tuple[Floats, Floats]]:
        """The columns z and the y·s of the samples that matter at `u`, some at a time."""
        for first in range(0, self.count, BLOCK):
            self._report()
            z = self.design.z[:, first : first + BLOCK]
            signed_scores = u @ z
            active = signed_scores <= max(signed_scores.min(), 0.0) + NEGLIGIBLE_SCORE
            yield (
                (z, signed_scores)
                if active.all()
                else (z.compress(active, 1), signed_scores[active])
            )


@dataclass(frozen=True, eq=False)
class Iterate:
    """Weights (n + 1,) and their coordinates `u` (d,). The rest is computed when first read."""

    objective: LogLoss
    weights: Floats
    u: Floats
    finishes: "Iterate | None" = None
    """The iterate before, if the step from there is known to have reached the optimum."""

    @cached_property
    def loss(self) -> float:
        total = sum(total_logistic_loss(a) for _, a in self.objective.blocks(self.u))
        return float(total / self.objective.count + self.objective.linear_term @ self.u)

    @cached_property
    def all_right(self) -> bool:
        return bool((self.u @ self.objective.design.z).min() > 0)

    @cached_property
    def proves_minimum(self) -> bool:
        """Whether a full Newton step is so short that the loss must have a minimum nearby.

        A small gradient is not enough: it also fades where the weights can grow without end.
        There each step still moves some score by 1 or more.
        """
        if self.finishes:
            return True
        _, _, curvature = self._quadratic_model
        if (curvature <= 1e-15 * curvature.max(initial=0.0)).any():
            return False
        return bool(np.abs(self._step(0.0)[0] @ self.objective.design.z).max() < 0.1)

    @property
    def is_optimum(self) -> bool:
        """Whether there is a minimum, and no direction has any more to gain."""
        if self.finishes:
            return True
        return self.proves_minimum and self._step(0.0)[1] <= 1e-10 * self.loss

    @property
    def is_nearly_flat(self) -> bool:
        """Whether some direction curves so little that the samples' rounding could be the cause."""
        _, _, curvature = (self.finishes or self)._quadratic_model
        return bool((curvature < 100 * self.objective.design.errors.max(initial=0.0)).any())

    def descent(self, warm_start: Floats | None = None) -> Iterator["Iterate"]:
        """Ever lower iterates, until there is no gain. The first is `warm_start`, if lower."""
        point = self
        if warm_start is not None and (trial := self.objective.at(warm_start)).loss < point.loss:
            yield (point := trial)
        if point.loss > SATURATED_LOSS:
            # The loss is convex and ln 2 at zero, so shrinking the weights must lower it.
            yield (point := self.objective.at(point.weights / point.loss))
        damping = 1e-3
        while point.loss > 0:
            full_step, gain = point._step(0.0)
            if gain > 1e-14 * point.loss and np.abs(full_step).sum() < LAST_STEP:  # as |z| ≤ 1
                yield point._moved(full_step, point if point.proves_minimum else None)
                return
            step, gain = point._step(damping * point.loss)
            if not gain > 1e-14 * point.loss:
                return
            if (trial := point._moved(step)).loss < point.loss:
                yield (point := trial)
                damping = max(damping / 30, 1e-18)
            else:
                damping *= 10

    def _moved(self, step: Floats, finishes: "Iterate | None" = None) -> "Iterate":
        weights = self.weights + self.objective.design.to_weights @ step
        return Iterate(self.objective, weights, self.u + step, finishes)

    def _step(self, damping: float) -> tuple[Floats, float]:
        """−(H + damping·I)⁻¹g and the gain that the slope promises. Damping shortens the step."""
        axes, slope, curvature = self._quadratic_model
        lengths = slope / (np.abs(curvature) + damping + 1e-200)
        return -axes @ lengths, float(slope @ lengths)

    @cached_property
    def _quadratic_model(self) -> tuple[Floats, Floats, Floats]:
        """The Hessian's axes (d, r), and the loss's slope and curvature along each, (r,)."""
        objective, d = self.objective, len(self.u)
        gradient, hessian = np.zeros(d), np.zeros((d, d))
        for z, signed_scores in objective.blocks(self.u):
            p_wrong = sigmoid(-signed_scores)
            gradient -= z @ p_wrong
            hessian += (z * (p_wrong * (1 - p_wrong))) @ z.T
        curvature, rotation = np.linalg.eigh(objective.axes.T @ hessian @ objective.axes)
        axes = objective.axes @ rotation
        slope = (gradient / objective.count + objective.linear_term) @ axes
        return axes, slope, curvature / objective.count
