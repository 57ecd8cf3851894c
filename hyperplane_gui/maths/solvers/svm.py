"""The linear support vector machine: min ½‖w‖² + C Σ max(0, 1 − yᵢ s(xᵢ))."""

import math
from dataclasses import dataclass

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import support_vectors, widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.solvers.soft_margin import soft_margin

DEFAULT_C = 1.0


@dataclass(frozen=True, eq=False)
class SvmFit:
    weights: Weights
    support: Ints
    """The samples on the margin or inside it."""
    C: float | None
    """None for the hard margin."""


def fit_svm(
    samples: Samples, C: float | None = None, bias: bool = True, progress: Progress = no_progress
) -> SvmFit:
    """With no `C`: the widest margin if the samples are separable, else the soft one at C = 1."""
    if not (samples.positives and samples.negatives):
        raise InputError("The SVM needs samples of both classes.")
    try:
        hard = widest_margin(samples, bias, lambda done: progress(done / 2))
        # The widest margin's multipliers add up to ‖w‖², so no C above that constrains them.
        if hard.widest is not None and (C is None or math.sqrt(C) >= hard.widest.norm):
            return SvmFit(hard.widest, hard.support, C)
        if hard.separable and C is None:
            raise InputError(
                "The classes are separable, but by a gap so narrow that the widest margin is "
                "lost in rounding. Set C for a soft margin."
            )
    except Unsettled:
        if C is None:
            raise
    C = C or DEFAULT_C
    weights = soft_margin(samples, C, bias, lambda done: progress((1 + done) / 2))
    return SvmFit(weights, support_vectors(samples, weights), C)
