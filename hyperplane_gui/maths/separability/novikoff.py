"""What Novikoff's proof is made of. After k updates from zero, with η = 1,

    kγ ≤ (w, b)·u ≤ ‖(w, b)‖ ≤ R√k,  so  k ≤ (R/γ)².

Without a bias, leave out every b and every 1 beside an x.
"""

import math
import sys
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.polytope import Polytope
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.separability.search import Outside, locate_origin


class Novikoff(NamedTuple):
    radius: float
    """R = max ‖(xᵢ, 1)‖."""
    furthest: int
    """The sample that sets R."""
    gamma: float
    """γ = min yᵢ (xᵢ, 1)·u."""
    direction: Weights
    """The unit vector u of (w, b)-space that makes γ greatest."""
    bound: float
    """(R/γ)²"""

    def limits(self, updates: Floats, rate: float) -> tuple[Floats, Floats]:
        """ηkγ and ηR√k for each of these k."""
        return rate * self.gamma * updates, rate * self.radius * np.sqrt(updates)

    def chain(self, updates: Floats, weights: Floats, rate: float) -> Floats:
        """ηkγ, (w, b)·u, ‖(w, b)‖ and ηR√k, (4, j), for the `weights` (j, n + 1) after each k."""
        floor, ceiling = self.limits(updates, rate)
        length = np.hypot.reduce(weights, axis=1)
        return np.array([floor, weights @ self.direction.vector, length, ceiling])


def novikoff(samples: Samples, bias: bool, progress: Progress) -> Novikoff | None:
    """For separable samples. None where the bound is too large to compute."""
    polytope = Polytope.of_signed_samples(samples, bias)
    try:
        found = locate_origin(polytope, progress)
    except Unsettled:
        return None
    assert isinstance(found, Outside)
    z_scaled = polytope.groups[0] / math.hypot(samples.largest_value, bias)
    furthest = int(np.einsum("ij,ij->i", z_scaled, z_scaled).argmax())
    longest = polytope.exact_row(0, furthest)
    # The shortest (w, b) with every yᵢ s(xᵢ) ≥ 1 is u/γ.
    bound = Fraction((longest @ longest) * (found.w @ found.w))
    if bound >= sys.float_info.max:
        return None
    along = (found.w / np.abs(found.w).max()).astype(np.float64)
    along /= math.hypot(*along)
    radius = math.hypot(*polytope.groups[0][furthest])
    direction = Weights.from_vector(along) if bias else Weights.of(along, 0.0)
    return Novikoff(radius, furthest, radius / math.sqrt(bound), direction, float(bound))
