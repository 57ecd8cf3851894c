"""An active-set method for the problem of `smo`, in the Python that numba can also compile.

The *free* aᵢ take Newton's step together. One that meets a bound stays there, and after a whole
step the one that most needs to leave its bound is freed. The Cholesky factor of the free samples'
Gram matrix is updated for each such change, so a step costs their number squared, not cubed.
"""

import math
from typing import Any

from hyperplane_gui.maths.engine import Array, Loop, read_only

RIDGE = 1e-13
"""This share is added to the diagonal, so that a flat direction is followed to the first bound."""
_LONGEST_STEP = 1e6


def settle_edge(
    gram: Array,
    diagonal: Array,
    low: Array,
    high: Array,
    a: Array,
    residual: Array,
    change: Array,
    free: Array,
    factor: Array,
    direction: Array,
    spare: Array,
    count: int,
    wanted: int,
    constant: float,
    bias: bool,
    tolerance: float,
    most_work: int,
) -> None:
    """Improve `a` and `residual` in place, until optimal or after about `most_work` products.

    `free` (f,) begins with the `wanted` samples that are free, and has room for more. The upper
    triangle `factor` (f, f) is that of K + `constant`, with the ridge, for the first `count`.
    `change` (m,), `direction` (f,) and `spare` (f,) are room to work in.
    """
    m = len(a)
    work = 0
    while work < most_work:
        # Give the factor a column for each newly free sample.
        for new in range(max(count, 0), wanted):  # `max` lets numba omit checks of an index's sign
            i = free[new]
            for p in range(new):
                spare[p] = gram[i, free[p]] + constant
            size = diagonal[i] + constant or 1.0
            rest = size
            for p in range(new):
                factor[p, new] = value = spare[p] / factor[p, p]
                rest -= value * value
                for q in range(max(p + 1, 0), new):
                    spare[q] -= value * factor[p, q]
            factor[new, new] = math.sqrt(max(rest, 0.0) + RIDGE * size)
        count = wanted
        work += (count + 8) * (2 * count + m)

        # Solve K · direction = residual − level, at the level that keeps Σ aᵢ.
        level = residual[free[0]] if bias and count else 0.0
        for p in range(count):
            direction[p], spare[p] = residual[free[p]] - level, 1.0
        along = length = 0.0
        for p in range(count):
            direction[p] = value = direction[p] / factor[p, p]
            spare[p] = one = spare[p] / factor[p, p]
            along, length = along + value * one, length + one * one
            for q in range(max(p + 1, 0), count):
                direction[q] -= value * factor[p, q]
                spare[q] -= one * factor[p, q]
        shift, total = along / length if bias and count else 0.0, 0.0
        for p in range(count - 1, -1, -1):
            value = direction[p] - shift * spare[p]
            for q in range(max(p + 1, 0), count):
                value -= factor[p, q] * direction[q]
            direction[p] = value / factor[p, p]
            total += direction[p]

        # Go to the least of the objective along it, or to the first bound.
        for k in range(m):
            change[k] = 0.0
        for p in range(count):
            direction[p] = value = direction[p] - (total / count if bias else 0.0)
            i = free[p]
            for k in range(m):
                change[k] += value * gram[i, k]
        slope = curvature = 0.0
        for p in range(count):
            slope += direction[p] * (residual[free[p]] - level)
            curvature += direction[p] * change[free[p]]
        step, stopped = slope / max(curvature, slope / _LONGEST_STEP) if slope > 0 else 0.0, -1
        for p in range(count):
            i = free[p]
            room = (high[i] if direction[p] > 0 else low[i]) - a[i]
            if abs(room) < step * abs(direction[p]):
                step, stopped = room / direction[p], p
        for p in range(count):
            i = free[p]
            a[i] = min(max(a[i] + step * direction[p], low[i]), high[i])
        for k in range(m):
            residual[k] -= step * change[k]

        if stopped >= 0:
            # Take its row and column out of the factor, and rotate that row into the later ones.
            i = free[stopped]
            a[i] = high[i] if direction[stopped] > 0 else low[i]
            count = wanted = count - 1
            for p in range(stopped + 1):
                for q in range(stopped, count):
                    factor[p, q] = factor[p, q + 1]
            for q in range(stopped, count):
                free[q], spare[q] = free[q + 1], factor[stopped, q]
            for p in range(stopped, count):
                length = math.hypot(factor[p + 1, p + 1], spare[p])
                cos, sin = factor[p + 1, p + 1] / length, spare[p] / length
                for q in range(max(p, 0), count):
                    value = factor[p + 1, q + 1]
                    factor[p, q] = cos * value + sin * spare[q]
                    spare[q] = cos * spare[q] - sin * value
            continue

        level = residual[free[0]] if bias and count else 0.0
        worst = 0.0
        for p in range(count):
            worst = max(worst, abs(residual[free[p]] - level))
        # Unless the free samples themselves are furthest from the edge, free another.
        freed = -1
        for k in range(m):
            need = residual[k] - level
            if abs(need) > worst and (a[k] < high[k] if need > 0 else a[k] > low[k]):
                worst, freed = abs(need), k
        if 2 * worst <= tolerance or count == len(free):
            return
        if freed >= 0:
            free[count] = freed
            wanted += 1


def _signature(nb: Any) -> tuple[object, ...]:
    arrays = read_only(nb, nb.f8, 2), *[nb.f8[::1]] * 6, nb.i8[::1]
    room = nb.f8[:, ::1], nb.f8[::1], nb.f8[::1]
    return (*arrays, *room, nb.i8, nb.i8, nb.f8, nb.b1, nb.f8, nb.i8)


LOOP = Loop(settle_edge, _signature, reorder=True)
