"""Whether a hyperplane separates the samples, decided exactly, and by how wide a margin."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress, stage
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import ON_EDGE
from hyperplane_gui.maths.classifier.feature_map import StandardizedSamples
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights, scores
from hyperplane_gui.maths.classifier.kernel import KernelSamples
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.novikoff import Novikoff, novikoff
from hyperplane_gui.maths.separability.polytope import EPSILON, Polytope
from hyperplane_gui.maths.separability.search import Inside, Outside, locate_origin


@dataclass(frozen=True, eq=False)
class Separability:
    separable: bool
    """Whether some weights give every sample y·s > 0."""
    widest: Weights | None = None
    """The widest-margin weights, scaled to a functional margin of 1.

    None also where the gap is so narrow that their scores are lost in rounding.
    """
    max_margin: float | None = None
    support: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    """Every sample that lies on the widest margin."""
    novikoff: Novikoff | None = None
    """None also where the bound is too large to compute."""
    meeting: Floats | None = None
    """A point (n,) in both classes' convex hulls, where there is a bias."""

    @property
    def mistake_bound(self) -> float | None:
        """(R/γ)²"""
        return self.novikoff.bound if self.novikoff else None


def decide(samples: Samples, bias: bool = True, progress: Progress = no_progress) -> Separability:
    """Everything about separability. It is decided on the values as given, not as rounded."""
    verdict = widest_margin(samples, bias, stage(progress, 0.0, 0.5))
    if not verdict.separable or not len(samples) or isinstance(samples, KernelSamples):
        return verdict
    found = novikoff(samples, bias, stage(progress, 0.5, 1.0))
    return replace(verdict, novikoff=found)


def widest_margin(samples: Samples, bias: bool, progress: Progress = no_progress) -> Separability:
    """`decide` without the mistake bound, which takes as long again.

    The classes are apart exactly when the origin is outside the hull of the differences
    x₊ − x₋, or with no bias the hull of the yᵢxᵢ.
    """
    if not len(samples) or (bias and not samples.has_both_classes):
        return Separability(separable=True)
    if isinstance(samples, KernelSamples):
        from hyperplane_gui.maths.separability.kernel import decide_with_kernel

        return decide_with_kernel(samples, bias, progress)
    polytope = (
        Polytope.of_differences(samples) if bias else Polytope.of_signed_samples(samples, bias)
    )
    found = locate_origin(polytope, progress)
    if isinstance(found, Inside):
        return Separability(separable=False, meeting=found.point if bias else None)
    widest = _canonical(found, bias)
    if not bias and _within_rounding_of_the_mean(samples, widest):
        return Separability(separable=False)
    signed_scores = scores(samples, widest) * samples.y
    if signed_scores.min() <= 0:
        return Separability(separable=True, max_margin=1 / widest.norm)
    return Separability(True, widest, 1 / widest.norm, _support(samples, widest, signed_scores))


def _support(samples: Samples, weights: Weights, signed_scores: Floats) -> Ints:
    size = np.abs(weights.w)
    noise = ROUNDING * (np.abs(samples.x) @ size + samples.centring_error_scale @ size)
    return np.flatnonzero(signed_scores <= 1 + ON_EDGE + noise)


def _within_rounding_of_the_mean(samples: Samples, widest: Weights) -> bool:
    """Whether the margin is no wider than the error in the mean that centred the samples.

    With no bias the boundary passes through that mean, so its error would act as a bias.
    """
    if not isinstance(samples, StandardizedSamples) or not any(samples.standardization.mean):
        return False
    # The errors of a sum of m values grow as √m.
    error = EPSILON * math.sqrt(len(samples)) * (samples.centring_error_scale + 1)
    return bool(error @ np.abs(widest.w) >= 1)


def _canonical(found: Outside, bias: bool) -> Weights:
    # With a bias the classes are 1 apart along w, and the margins must be 2 apart.
    values = [*(2 * found.w), found.lowest[1] - found.lowest[0]] if bias else [*found.w, 0]
    if any(abs(value) > 1e300 for value in values):
        raise InputError("The classes are separable, but by a margin too small to compute with.")
    return Weights.from_vector([float(value) for value in values])
