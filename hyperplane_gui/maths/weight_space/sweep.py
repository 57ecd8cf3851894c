"""Sums over the lines a·u + b·v + c that are negative in each cell of a grid.

A line crosses a row once, so each row is the running sum of the changes at the crossings.
"""

from typing import Any

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.engine import Loop
from hyperplane_gui.maths.geometry.box import Box

_BLOCK = 65_536
_COMPILED_BLOCK = 4_000_000
_MOST_UNCOMPILED = 80_000_000
"""The additions that take numpy about half as long as numba takes to load."""


def sums_over_wrong(
    lines: Floats, values: Floats, box: Box, v: Floats, columns: int, progress: Progress
) -> Floats:
    """Each row of `values` (k, m) summed over the sloping `lines` (3, m), (k, rows, columns).

    The rows of the grid are at the heights `v`, and its columns divide the width of `box`.
    """
    width = (box.right - box.left) / columns
    a, b, c = lines
    # A level line crosses a row beyond one end or the other, which a slope this small gives too.
    a = np.where(a == 0, 1e-30 * np.abs(b), a)
    changes = np.ascontiguousarray(-np.sign(a) * values)
    slope, offset = -b / a / width, (-c / a - box.left) / width + 0.5
    sums = np.zeros((len(values), len(v), columns + 1))
    is_worth_it = _LOOP.is_loaded or changes.size * len(v) > _MOST_UNCOMPILED
    loop = _LOOP.compiled if is_worth_it else None
    add, block = (loop, _COMPILED_BLOCK) if loop else (_add_with_numpy, _BLOCK)
    step = max(1, block // max(1, len(a)))
    for row in range(0, len(v), step):
        progress(row / len(v))
        add(slope, offset, changes, v, row, min(row + step, len(v)), sums)
    sums[:, :, 0] -= (changes @ (a > 0))[:, None]
    return np.cumsum(sums[:, :, :-1], axis=2)


def _add_with_numpy(
    slope: Floats, offset: Floats, changes: Floats, v: Floats, first: int, stop: int, sums: Floats
) -> None:
    """In the rows from `first` to `stop`, add each line's changes in the cell where it crosses."""
    rows, length = stop - first, sums.shape[2]
    block = v[first:stop, None] * slope
    block += offset
    cells = block.clip(0, length - 1, out=block).astype(np.intp)
    cells += np.arange(rows)[:, None] * length
    for total, change in zip(sums, changes, strict=True):
        repeated = change[None].repeat(rows, axis=0).ravel()
        total[first:stop] = np.bincount(cells.ravel(), repeated, rows * length).reshape(rows, -1)


def add_at_crossings(
    slope: Floats, offset: Floats, changes: Floats, v: Floats, first: int, stop: int, sums: Floats
) -> None:
    """The same for numba, with one or three sums, and for as many lines as stay in the cache."""
    last, cells = sums.shape[2] - 1.0, np.empty(1024, dtype=np.uint32)
    for start in range(0, len(slope), len(cells)):
        part = slice(start, start + len(cells))
        slopes, offsets = slope[part], offset[part]
        p, q, r = changes[0, part], changes[len(changes) // 2, part], changes[-1, part]
        for row in range(first, stop):
            height = v[row]
            for i in range(len(slopes)):
                place = height * slopes[i] + offsets[i]
                place = place if place > 0 else 0.0
                cells[i] = np.int32(place if place < last else last)
            ps, qs, rs = sums[0, row], sums[len(sums) // 2, row], sums[-1, row]
            if len(sums) == 1:
                for i in range(len(slopes)):
                    ps[cells[i]] += p[i]
            else:
                for i in range(len(slopes)):
                    cell = cells[i]
                    ps[cell] += p[i]
                    qs[cell] += q[i]
                    rs[cell] += r[i]


def _signature(nb: Any) -> tuple[object, ...]:
    vector = nb.f8[::1]
    return (vector, vector, nb.f8[:, ::1], vector, nb.i8, nb.i8, nb.f8[:, :, ::1])


_LOOP = Loop(add_at_crossings, _signature)
