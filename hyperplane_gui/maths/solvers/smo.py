"""Sequential minimal optimisation, in the plain subset of Python that numba can also compile.

It minimises ½aᵀKa − y·a over low ≤ a ≤ high, which is the SVM's dual in aᵢ = αᵢyᵢ.
With a bias it also keeps Σ aᵢ as it is, by moving two at a time.
"""

import math

from hyperplane_gui.maths.training.loop import Array

_FLAT = 1e-12
"""The curvature that is assumed along a direction that has none."""


def optimise_pairs(
    gram: Array,
    diagonal: Array,
    low: Array,
    high: Array,
    a: Array,
    residual: Array,
    bias: bool,
    tolerance: float,
    most_steps: int,
) -> bool:
    """Improve `a` in place, and keep `residual` = y − Ka. Returns whether `a` is optimal.

    It is optimal when no aᵢ that may rise has a residual above that of one that may fall, or
    with no bias when no residual is on the wrong side of 0.
    """
    m = len(a)
    for _ in range(most_steps):
        i = j = 0
        top, bottom = -math.inf, math.inf
        for k in range(m):
            if residual[k] > top and a[k] < high[k]:
                i, top = k, residual[k]
            if residual[k] < bottom and a[k] > low[k]:
                j, bottom = k, residual[k]
        if (top - bottom if bias else max(top, -bottom)) <= tolerance:
            return True
        if bias:
            # The partner is the one with which the objective falls most.
            best, curvature = 0.0, 1.0
            for k in range(m):
                slope = top - residual[k]
                bend = max(diagonal[i] + diagonal[k] - 2 * gram[i, k], _FLAT)
                if slope * slope * curvature > best * bend and slope > 0 and a[k] > low[k]:
                    j, best, curvature = k, slope * slope, bend
            rise, fall = high[i] - a[i], a[j] - low[j]
            step = min((top - residual[j]) / curvature, rise, fall)
            a[i] = high[i] if step == rise else a[i] + step
            a[j] = low[j] if step == fall else a[j] - step
            for k in range(m):
                residual[k] -= step * (gram[i, k] - gram[j, k])
        else:
            i = i if top > -bottom else j
            before = a[i]
            a[i] = min(max(before + residual[i] / max(diagonal[i], _FLAT), low[i]), high[i])
            step = a[i] - before
            for k in range(m):
                residual[k] -= step * gram[i, k]
    return False
