"""The SVM's answers over a range of C."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.svm import soft_margin

C_EXPONENTS = (-3, 3)
"""The powers of ten between which the path and the slider run."""
_MOST_WORK = 5_000_000
"""Samples times the square of the features. Beyond this even a coarse path takes seconds."""


@dataclass(frozen=True, eq=False)
class SvmPath:
    prices: Floats
    """Rising values of C, (k,). Every power of ten is one, until the answer stops changing."""
    weights: Floats
    """(w, b) at each, (k, n + 1)."""


def has_path(samples: Samples) -> bool:
    return samples.has_both_classes and not is_too_large(samples)


def is_too_large(samples: Samples) -> bool:
    return _work(samples) > _MOST_WORK


def svm_path(samples: Samples, bias: bool, progress: Progress = no_progress) -> SvmPath:
    low, high = C_EXPONENTS
    per_decade = int(np.clip(_MOST_WORK // (25 * _work(samples)), 3, 12))
    prices = 10.0 ** (np.arange(low * per_decade, high * per_decade + 1) / per_decade)
    found: list[Floats] = []
    for C in prices.tolist():
        try:
            fit = soft_margin(samples, C, bias, lambda _: progress(len(found) / len(prices)))
        except InputError:  # This C is too extreme for the samples' units.
            break
        found.append(fit.weights.vector)
        if fit.alpha.max() < C:  # It is the hard margin, as it is for any larger C.
            break
    return SvmPath(prices[: len(found)], np.reshape(found, (-1, samples.features + 1)))


def _work(samples: Samples) -> int:
    return len(samples) * samples.features**2
