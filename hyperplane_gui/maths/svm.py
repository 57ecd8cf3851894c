"""The linear support vector machine: min ½‖w‖² + C Σ max(0, 1 − yᵢ s(xᵢ))."""

import math
from dataclasses import dataclass

from hyperplane_gui.errors import InputError, Progress, unwatched
from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.maths.samples import Samples
from hyperplane_gui.maths.separability import support_vectors, widest_margin
from hyperplane_gui.maths.soft_margin import soft_margin

DEFAULT_C = 1.0


@dataclass(frozen=True, eq=False)
class SvmFit:
    weights: Weights
    support: Ints
    """The samples on the margin or inside it."""
    C: float | None
    """None for the hard margin."""


def fit_svm(
    samples: Samples, C: float | None = None, bias: bool = True, progress: Progress = unwatched
) -> SvmFit:
    """With no `C`: the widest margin if the samples are separable, else the soft one at C = 1."""
    if not (samples.positives and samples.negatives):
        raise InputError("The SVM needs samples of both classes.")
    if C is None:
        hard = widest_margin(samples, bias, progress)
        if hard.widest is not None:
            return SvmFit(hard.widest, hard.support, None)
        C = DEFAULT_C
    if not (math.isfinite(C) and C > 0):
        raise InputError(f"C must be a number above 0, not {C:g}.")
    weights = soft_margin(samples, C, bias, progress)
    return SvmFit(weights, support_vectors(samples, weights), C)
