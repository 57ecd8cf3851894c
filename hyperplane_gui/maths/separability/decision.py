"""Whether a hyperplane separates the samples, decided exactly, and by how wide a margin."""

import math
import sys
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.rational import Unsettled, as_typed
from hyperplane_gui.maths.separability.search import Apart, Touching, locate_origin


@dataclass(frozen=True, eq=False)
class Separability:
    separable: bool
    """Whether some weights give every sample y·s > 0."""
    widest: Weights | None = None
    """The widest-margin weights, scaled to a functional margin of 1."""
    max_margin: float | None = None
    support: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    """Every sample that lies on the widest margin."""
    mistake_bound: float | None = None
    """Novikoff's (R/γ)². None also where it is too large to compute."""
    meeting: Floats | None = None
    """A point (n,) in both classes' convex hulls, where there is a bias."""


def decide(samples: Samples, bias: bool = True, progress: Progress = no_progress) -> Separability:
    """Everything about separability. Values count as the shortest decimals that print them."""
    verdict = widest_margin(samples, bias, lambda done: progress(done / 2))
    if not verdict.separable or not len(samples):
        return verdict
    bound = _mistake_bound(samples, bias, lambda done: progress((1 + done) / 2))
    return replace(verdict, mistake_bound=bound)


def widest_margin(samples: Samples, bias: bool, progress: Progress = no_progress) -> Separability:
    """`decide` without the mistake bound, which takes as long again.

    The classes are apart exactly when the origin is outside the hull of the differences
    x₊ − x₋, or with no bias the hull of the yᵢxᵢ.
    """
    if not len(samples) or (bias and not (samples.positives and samples.negatives)):
        return Separability(separable=True)
    x, positive = samples.x, samples.y > 0
    if bias:
        found = locate_origin((x.compress(positive, 0), -x.compress(~positive, 0)), progress)
    else:
        found = locate_origin((x * samples.y[:, None],), progress)
    if isinstance(found, Touching):
        return Separability(separable=False, meeting=found.point if bias else None)
    widest = _canonical(found, bias)
    return Separability(True, widest, 1 / widest.norm, support_vectors(samples, widest))


def support_vectors(samples: Samples, weights: Weights) -> Ints:
    """The samples on the margin or inside it: y·s ≤ 1."""
    noise = ROUNDING * (np.abs(samples.x) @ np.abs(weights.w))
    return np.flatnonzero(scores(samples, weights) * samples.y <= 1 + 1e-6 + noise)


def _canonical(found: Apart, bias: bool) -> Weights:
    # With a bias the classes are 1 apart along w, and the margins must be 2 apart.
    values = [*(2 * found.w), found.lowest[1] - found.lowest[0]] if bias else [*found.w, 0]
    if any(abs(value) > 1e300 for value in values):
        raise InputError("The classes are separable, but by a margin too small to compute with.")
    return Weights.from_vector([float(value) for value in values])


def _mistake_bound(samples: Samples, bias: bool, progress: Progress) -> float | None:
    """(R/γ)² = R²‖u‖², for the shortest u = (w, b) with every yᵢ s(xᵢ) ≥ 1."""
    z = np.column_stack([samples.x, np.ones(len(samples))]) if bias else samples.x.copy()
    z *= samples.y[:, None]
    try:
        found = locate_origin((z,), progress)
    except Unsettled:
        return None
    assert isinstance(found, Apart)
    z_scaled = z / math.hypot(samples.largest_value, bias)
    longest = as_typed(z[np.einsum("ij,ij->i", z_scaled, z_scaled).argmax()])
    bound = Fraction((longest @ longest) * (found.w @ found.w))
    return float(bound) if bound < sys.float_info.max else None
