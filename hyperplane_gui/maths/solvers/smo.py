"""Sequential minimal optimisation, in the plain subset of Python that numba can also compile.

It minimises ½aᵀKa − y·a over low ≤ a ≤ high, which is the SVM's dual in aᵢ = αᵢyᵢ.
With a bias it also keeps Σ aᵢ as it is, by moving two at a time.

numba searches for the largest integer with vector instructions, but not for the largest float. So
a search reads each float's bits as an integer, and puts its index in place of the last digits.
"""

import math
from typing import Any

from hyperplane_gui.maths.classifier.kernel import MAX_SAMPLES
from hyperplane_gui.maths.engine import Array, Loop, read_only

_FLAT = 1e-12
"""The curvature that is assumed along a direction that has none."""
_INDEX = (1 << MAX_SAMPLES.bit_length()) - 1
"""The last bits of a float, which give way to its index."""
_LARGEST = (1 << 63) - 1


def optimise_pairs(
    gram: Array,
    diagonal: Array,
    low: Array,
    high: Array,
    a: Array,
    residual: Array,
    gains: Array,
    residual_bits: Array,
    gain_bits: Array,
    bias: bool,
    tolerance: float,
    most_steps: int,
) -> bool:
    """Improve `a` in place, and keep `residual` = y − Ka. Returns whether `a` is optimal.

    It is optimal when no aᵢ that may rise has a residual above that of one that may fall, or
    with no bias when no residual is on the wrong side of 0. With no steps it only tests that.
    `gains` is room to work in, and the `bits` are views of those two arrays as integers.
    """
    m = len(a)
    for done in range(most_steps + 1):
        highest, lowest = -_LARGEST, _LARGEST
        for k in range(m):
            bits = residual_bits[k]
            # The bits of negative floats are in reverse order.
            key = (bits ^ (bits >> 63 & _LARGEST)) & ~_INDEX | k
            highest = max(highest, key if a[k] < high[k] else -_LARGEST)
            lowest = min(lowest, key if a[k] > low[k] else _LARGEST)
        i, j = highest & _INDEX, lowest & _INDEX
        top = residual[i] if highest > -_LARGEST else -math.inf
        bottom = residual[j] if lowest < _LARGEST else math.inf
        if (top - bottom if bias else max(top, -bottom)) <= tolerance:
            return True
        if done == most_steps:
            break
        if bias:
            # The partner is the one with which the objective falls most.
            own, best = diagonal[i], 0
            for k in range(m):
                slope = top - residual[k]
                gain = slope * abs(slope) / max(own + diagonal[k] - 2 * gram[i, k], _FLAT)
                gains[k] = gain if a[k] > low[k] else 0.0
            for k in range(m):
                best = max(best, gain_bits[k] & ~_INDEX | k)
            j = best & _INDEX
            curvature = max(own + diagonal[j] - 2 * gram[i, j], _FLAT)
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


def _signature(nb: Any) -> tuple[object, ...]:
    arrays = read_only(nb, nb.f8, 2), *[nb.f8[::1]] * 6, *[nb.i8[::1]] * 2
    return (*arrays, nb.b1, nb.f8, nb.i8)


LOOP = Loop(optimise_pairs, _signature, reorder=True)
