"""The SVM's multipliers α, which make w = Σ αᵢyᵢxᵢ and, with a bias, Σ αᵢyᵢ = 0.

Where many samples lie on the street's edge α is not unique. The shortest α is then taken, if it is
within its bounds, so that samples that are placed alike get the same value.
"""

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import ON_EDGE
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.design import Design

_NOISE = 1e-9
"""A multiplier this small beside the largest is 0."""


def hard_multipliers(samples: Samples, weights: Weights, edge: Ints, bias: bool) -> Floats:
    """α (m,) of the widest margin, given the samples on its `edge`."""
    design = Design.of(samples.at(edge), bias)
    # For the unit normal, since α grows as ‖w‖² and may overflow.
    target = weights.w / weights.norm @ design.to_weights[:-1]
    found = _shortest(design.z, target)
    if found.min() < 0:
        from scipy.optimize import nnls

        found = nnls(design.z, target, maxiter=30 * len(edge))[0]
    alpha = np.zeros(len(samples))
    with np.errstate(over="ignore"):
        alpha[edge] = found * weights.norm
    return alpha


def soft_multipliers(design: Design, weights: Weights, C: float, shares: Floats) -> Floats:
    """α (m,) of a soft margin: the solver's `shares` α/C, made exact where that can be done."""
    signed_scores = design.coordinates(weights.vector) @ design.z
    edge = np.flatnonzero(np.abs(signed_scores - 1) <= ON_EDGE)
    exact = (signed_scores < 1 - ON_EDGE).astype(np.float64)
    target = weights.w / C @ design.to_weights[:-1] - design.z @ exact
    found = _shortest(design.z[:, edge], target)
    found[np.abs(found - 1) < _NOISE] = 1.0
    balanced = np.abs(design.z[:, edge] @ found - target).max() <= ON_EDGE
    if balanced and ((found >= 0) & (found <= 1)).all():
        exact[edge] = found
        return C * exact
    return C * np.where(shares < ON_EDGE, 0.0, np.where(shares > 1 - ON_EDGE, 1.0, shares))


def _shortest(z: Floats, target: Floats) -> Floats:
    """The shortest α (k,) that brings z α nearest to `target`; z is (d, k)."""
    found = np.linalg.lstsq(z, target)[0]
    return np.where(np.abs(found) > _NOISE * np.abs(found).max(initial=0.0), found, 0.0)
