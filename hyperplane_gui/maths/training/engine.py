"""Runs the loop: interpreted for a small job, compiled once a job is worth loading numba for.

Work is counted in *terms*, the cost of one wⱼxⱼ: about 0.1 µs interpreted and 0.5 ns compiled.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.training.loop import visit_samples

Loop = Callable[..., tuple[int, int, int]]

_PATIENCE = 2_000_000
"""The terms that take about half as long to interpret as numba takes to load."""


class Engine(NamedTuple):
    loop: Loop
    burst: int
    """How many terms it gets through in under 10 ms."""


def visit_cost(features: int) -> int:
    """The work of one visit, in terms."""
    return features + 8


def engine_for(terms: int) -> Engine:
    """The engine for a job of that much work. Once loaded, the compiled one does every job."""
    loaded = _compiled.cache_info().currsize > 0
    return _compiled() if loaded or terms > _PATIENCE else Engine(_interpreted, 60_000)


def _interpreted(*arguments: object) -> tuple[int, int, int]:
    # A memoryview gives Python's own numbers, which are several times as fast as numpy's scalars.
    loop: Loop = visit_samples
    return loop(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))


@cache
def _compiled() -> Engine:
    import numba as nb

    def given(dtype: object, dimensions: int) -> object:
        return nb.types.Array(dtype, dimensions, "C", readonly=True)

    data = given(nb.f8, 2), given(nb.i1, 1), given(nb.u4, 2)
    weights = nb.f8[::1], nb.f8[::1]
    rules = nb.f8, nb.b1, nb.b1, nb.i8, nb.b1, nb.b1
    place = nb.i8, nb.i8, nb.b1, nb.i8
    log = nb.i4[::1], nb.i4[::1], nb.f8[:, ::1]
    signature = (*data, *weights, *rules, *place, *log)
    # Reordering lets a score use vector instructions. An update has no sum to reorder.
    options = {"nogil": True, "fastmath": {"reassoc"}}
    try:
        loop = nb.njit(signature, cache=True, **options)(visit_samples)
    except (RuntimeError, OSError):  # there is nowhere to write the cache
        loop = nb.njit(signature, **options)(visit_samples)
    return Engine(loop, 6_000_000)
