"""The two classifiers that have a formula: least squares and Fisher's discriminant."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.losses import Penalty
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.lasso import lasso

_FLAT = 1e-8
"""With each feature's variance scaled to 1, a direction of less variance than this has none."""


def least_squares(samples: Samples, penalty: Penalty, bias: bool, progress: Progress) -> Weights:
    """The weights whose scores are nearest the labels. Of several, the one with the least ‖w‖."""
    columns, y = np.array(samples.x.T, order="C"), samples.y.astype(np.float64)
    centre, level = np.zeros(samples.features), 0.0
    if bias:
        centre, level = _centre(columns), float(y.mean())
        y -= level
    progress(0.0)
    scatter, target = columns @ columns.T / len(y), columns @ y / len(y)
    if penalty:
        w = _solve_penalised(scatter, target, penalty, progress)
    else:
        w, flat = _solve(scatter, target)
        if flat:  # The normal equations have only half of the digits.
            w = np.asarray(np.linalg.lstsq(columns.T, y)[0], dtype=np.float64)
    return Weights.of(w, _sum(level, -float(centre @ w)))


class Discriminant(NamedTuple):
    weights: Weights
    flat_directions: int
    """In how many directions neither class has any spread. They are left out."""


def discriminant(samples: Samples, bias: bool) -> Discriminant:
    """w = Σ⁻¹(μ₊ − μ₋) for the pooled covariance Σ, and b = ln(m₊/m₋) − w·(μ₊ + μ₋)/2.

    Σ is the scatter within the classes divided by m, as in scikit-learn.
    """
    if not (samples.has_both_classes and len(samples) > 2):
        raise InputError("Fisher's discriminant needs both classes, and at least three samples.")
    classes = [
        np.array(samples.x.take(np.flatnonzero(samples.y == label), axis=0).T, order="C")
        for label in (1, -1)
    ]
    positive, negative = map(_centre, classes)
    scatter = classes[0] @ classes[0].T + classes[1] @ classes[1].T
    w, flat = _solve(scatter / len(samples), positive - negative)
    odds = math.log(samples.positives / samples.negatives)
    b = _sum(odds, -float(w @ (positive + negative)) / 2) if bias else 0.0
    return Discriminant(Weights.of(w, b), flat)


def _centre(columns: Floats) -> Floats:
    """Subtract from each row of `columns` (n, m) its mean, and return those means."""
    # By way of the first sample, so that a constant feature becomes exactly 0.
    first = columns[:, 0].copy()
    columns -= first[:, None]
    rest = columns.mean(axis=1)
    columns -= rest[:, None]
    means: Floats = first + rest
    return means


def _solve(scatter: Floats, target: Floats) -> tuple[Floats, int]:
    """scatter⁻¹ · target within the directions that vary, and the number of those that do not."""
    spread = np.sqrt(scatter.diagonal())
    spread = np.where(spread > 1e-100, spread, np.inf)
    variances, axes = np.linalg.eigh(scatter / spread / spread[:, None])
    varies = variances > _FLAT
    axes = axes[:, varies] / spread[:, None]
    return axes @ (target @ axes / variances[varies]), int(np.count_nonzero(~varies))


def _solve_penalised(
    scatter: Floats, target: Floats, penalty: Penalty, progress: Progress
) -> Floats:
    """The w with the least ½ wᵀ·scatter·w − target·w + penalty."""
    hessian, zero = scatter + penalty.l2 * np.eye(len(target)), np.zeros(len(target))
    unit = np.sqrt(np.maximum(hessian.diagonal(), 1e-200))
    # A trace of damping settles features that are constant or repeat others.
    scaled = hessian / unit / unit[:, None] + 1e-13 * np.eye(len(target))
    w: Floats = lasso(scaled, -target / unit, penalty.l1 / unit, zero, lambda: progress(0.0)) / unit
    return w


def _sum(a: float, b: float) -> float:
    """a + b, and exactly 0 where they cancel but for rounding."""
    return 0.0 if abs(a + b) <= ROUNDING * abs(a) else a + b
