"""What gradient descent and its stochastic form share: the gradient, a safe η, and when to stop."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.classifier.losses import LOSSES, LossName
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.objective_run import ObjectiveRun
from hyperplane_gui.maths.training.settings import DEFAULT_RATE, Settings

_VALUES_AT_ONCE = 1 << 14
_STILL = 1e-8
"""A pass leaves a weight where it was if it moves it by less than this share of η·|x|."""
MAX_DESCENT_WEIGHT = 1e100
"""A step that would go beyond this is not taken, since the weights' squares are needed too."""
_RUNAWAY = 1e6
"""A run that can diverge has done so once a score is this many times any at its start."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DescentRun(ObjectiveRun):
    """A run that steps down its objective at the rate η."""

    safe_rate: float

    @property
    def rate(self) -> float:
        return self.settings.rate or self.safe_rate


def pulls(assessment: Assessment, loss: LossName) -> Floats:
    """Minus the slope of each sample's loss, (m,). On a corner it is as it would be by hand."""
    if loss == "perceptron":
        return assessment.wrong.astype(np.float64)
    z = assessment.signed_scores
    if loss == "hinge":
        weights = assessment.weights
        size = assessment.samples.largest_value * np.abs(weights.w).sum() + abs(weights.b)
        z = z - ROUNDING * size
    return LOSSES[loss].pull(z)


def gradient(assessment: Assessment, settings: Settings) -> Floats:
    """Of the mean loss and the L2 penalty, (n + 1,). L1 has a step of its own."""
    samples = assessment.samples
    signed = pulls(assessment, settings.loss) * samples.y
    total = np.append(signed @ samples.x, signed.sum() if settings.bias else 0.0)
    found: Floats = total / -len(samples)
    found[:-1] += settings.l2 * assessment.weights.w
    return found


def safe_sample_rate(samples: Samples, settings: Settings) -> float:
    """1/(R² + l2), with R the greatest ‖(x, 1)‖: no step on one sample then overshoots.

    It is safe for softmax too, which curves by at most R²/2.
    """
    x, ones = samples.x, np.ones(samples.features)
    rows = max(1, _VALUES_AT_ONCE // samples.features)
    squares = ((np.square(x[i : i + rows]) @ ones).max() for i in range(0, len(x), rows))
    return _rounded_inverse(float(max(squares, default=0.0)) + settings.bias + settings.l2)


def safe_batch_rate(samples: Samples, settings: Settings) -> float:
    """1 over a bound on the objective's curvature, so that every step lowers a smooth loss."""
    curvature = LOSSES[settings.loss].curvature
    if curvature is None or not len(samples):
        return safe_sample_rate(samples, settings)
    mean_square = float(np.vdot(samples.x, samples.x)) / len(samples) + settings.bias
    return _rounded_inverse(curvature * mean_square + settings.l2)


def _rounded_inverse(bound: float) -> float:
    """1/bound, rounded down to one digit."""
    if bound < 1e-200:
        return DEFAULT_RATE
    mantissa, exponent = f"{1 / bound:.12e}".split("e")
    return float(f"{mantissa[0]}e{exponent}")


class Limits(NamedTuple):
    """How a run rounds its weights, and what ends it."""

    still: Floats
    """It has converged once a pass moves no weight further than its value here."""
    runaway: float
    """It has diverged once a score is larger than this."""
    grid: float
    """If not 0, every step on one sample is a whole multiple of 1/grid, as in `Arithmetic`."""

    @classmethod
    def of(cls, run: DescentRun) -> "Limits":
        samples, settings = run.samples, run.settings
        sizes = np.array([np.abs(column).max() for column in samples.thinned(1000).x.T] + [1.0])
        sizes = np.resize(sizes, len(run.start.values))  # Several classes have a row each.
        with np.errstate(over="ignore"):
            steps = run.rate * np.where(sizes > 0, sizes, 1.0)
        # Weights that stay put only because their steps are rounded away have not converged.
        lost = steps < ROUNDING * np.abs(run.start.vector)
        # The other losses have a bounded slope, so their steps may overshoot but cannot grow.
        can_grow = settings.loss == "squared" or run.rate * settings.l2 > 2
        runaway = _RUNAWAY * (1 + run.assess(run.start).largest_score) if can_grow else math.inf
        return cls(np.where(lost, -1.0, _STILL * steps), runaway, _grid(run))


def _grid(run: DescentRun) -> float:
    settings = run.settings
    if LOSSES[settings.loss].curvature or settings.l2 or settings.l1:
        return 0.0
    arithmetic = Arithmetic.of(run.samples, replace(settings, rate=run.rate), run.start)
    return arithmetic.scale if arithmetic.exact else 0.0
