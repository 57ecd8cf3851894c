"""Fit Platt's curve to scores, and measure how well its probabilities match the labels."""

import math
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.probability import Platt, logistic_loss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.newton import Iterate, LogLoss, progress_by_length


@dataclass(frozen=True, eq=False)
class Reliability:
    """One entry for each bin of predicted probability that holds a sample."""

    predicted: Floats
    """The mean predicted P(+1)."""
    observed: Floats
    """The share of +1 labels."""
    counts: Ints


def fit_platt(scores: Floats, y: Ints, progress: Progress = no_progress) -> Platt | None:
    """The A and B of least cross-entropy against the targets (N₊+1)/(N₊+2) and 1/(N₋+2).

    Equal scores, or one class, give the flat curve A = 0. None for no samples.
    """
    if not len(y):
        return None
    samples = Samples.of(np.reshape(scores, (-1, 1)), y)
    positives, negatives = samples.positives, samples.negatives
    smoothing = np.where(samples.y > 0, 1 / (positives + 2), 1 / (negatives + 2))
    path: list[Iterate] = []
    loss = LogLoss(Design.of(samples, bias=True), progress_by_length(path, progress), smoothing)
    mean_target = float(np.where(samples.y > 0, 1 - smoothing, smoothing).mean())
    path.append(loss.at(np.array([0.0, math.log(mean_target / (1 - mean_target))])))
    path.extend(path[0].descent())
    slope, offset = path[-1].weights.tolist()
    return Platt(0.0 - slope, 0.0 - offset)


def log_loss(scores: Floats, y: Ints, platt: Platt) -> float | None:
    """The mean of −ln P(yᵢ | sᵢ). None for no samples."""
    return float(logistic_loss(platt.log_odds(scores) * y).mean()) if len(y) else None


def reliability(scores: Floats, y: Ints, platt: Platt, bins: int = 10) -> Reliability:
    """Predicted against observed frequency, in `bins` equal bins of probability."""
    predicted = platt.probability(scores)
    which = np.minimum((predicted * bins).astype(np.intp), bins - 1)
    counts = np.bincount(which)
    filled = counts > 0
    return Reliability(
        np.bincount(which, predicted)[filled] / counts[filled],
        np.bincount(which, y > 0)[filled] / counts[filled],
        counts[filled],
    )
