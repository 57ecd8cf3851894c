"""The RBF kernel's exponents in one compiled pass, with the same bits as numpy gives."""

from typing import Any

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.engine import Array, Loop, read_only


def load() -> None:
    """Only a solver that needs numba anyway calls this."""
    _ = LOOP.compiled


def exponents(a: Floats, b: Floats, gamma: float) -> Floats | None:
    """−γ‖aᵢ − bⱼ‖² for `a` (k, n) and `b` (m, n). None until the loop is loaded."""
    if not (LOOP.is_loaded and LOOP.compiled):
        return None
    found = np.empty((len(a), len(b)))
    rows, columns = (np.ascontiguousarray(each, dtype=np.float64) for each in (a, b.T))
    LOOP.compiled(rows, columns, float(gamma), found)
    return found


def fill_exponents(rows: Array, columns: Array, gamma: float, found: Array) -> None:
    n, m = columns.shape
    for i in range(len(rows)):
        for k in range(m):
            found[i, k] = 0.0
        for j in range(n):
            value, is_last = rows[i, j], j == n - 1
            for k in range(m):
                difference = value - columns[j, k]
                total = found[i, k] + difference * difference
                found[i, k] = total * -gamma if is_last else total


def _signature(nb: Any) -> tuple[object, ...]:
    points = read_only(nb, nb.f8, 2)
    return points, points, nb.f8, nb.f8[:, ::1]


LOOP = Loop(fill_exponents, _signature)
