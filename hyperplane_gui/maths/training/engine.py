"""Runs the loop: interpreted for a small job, compiled once a job is worth loading numba for.

Work is counted in *terms*, the cost of one wⱼxⱼ: about 0.1 µs interpreted and 0.5 ns compiled.
Only this module imports numba. Where numba cannot be loaded, every job is interpreted.
"""

from collections.abc import Callable
from functools import _lru_cache_wrapper, cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hyperplane_gui.maths.training.loop import visit_samples

Loop = Callable[..., Any]
Signature = Callable[[Any], tuple[object, ...]]
"""Given the module numba, the types of a loop's arguments."""

_MOST_INTERPRETED_TERMS = 2_000_000
"""The terms that take about half as long to interpret as numba takes to load."""


class Engine(NamedTuple):
    loop: Loop
    terms_per_stage: int
    """How many terms it gets through in under 10 ms."""


def visit_cost(features: int) -> int:
    """The work of one visit, in terms."""
    return features + 8


def engine_for(terms: int, loop: Loop = visit_samples) -> Engine:
    """The perceptron's engine for a job of that much work. `loop` is like `visit_samples`."""
    return choose_engine(terms, loop, _loader(loop))


def choose_engine(terms: int, loop: Loop, load: "_lru_cache_wrapper[Engine]") -> Engine:
    """`loop` as it is, or as `load` compiles it. Once loaded, the compiled one does every job."""
    if load.cache_info().currsize or terms > _MOST_INTERPRETED_TERMS:
        return load()
    return _interpreter(loop)


def _interpreter(loop: Loop) -> Engine:
    return Engine(interpreted(loop), 60_000)


def interpreted(function: Loop) -> Loop:
    """A loop that is written for numba, to be run without it."""
    # A memoryview gives Python's own numbers, which are several times as fast as numpy's scalars.
    return lambda *values: function(*(a.data if isinstance(a, np.ndarray) else a for a in values))


def compiled(function: Loop, signature: Signature, reorder: bool = True) -> Engine:
    """An engine for `function`, which interprets it if numba is absent."""
    loop = machine_code(function, signature, reorder)
    return Engine(loop, 6_000_000) if loop else _interpreter(function)


def machine_code(function: Loop, signature: Signature, reorder: bool) -> Loop | None:
    """`function` compiled to release the GIL, from numba's cache if it is there."""
    try:
        import numba as nb
    except (ImportError, OSError):  # An Intel Mac has no wheel, or LLVM's library does not load.
        return None

    # Reordering lets a score use vector instructions. An update has no sum to reorder.
    options = {"nogil": True, "fastmath": {"reassoc"} if reorder else False}
    try:
        loop: Loop = nb.njit(cache=True, **options)(function)
        _compile_with_checked_cache(loop, signature(nb))
    except (RuntimeError, OSError):  # There is nowhere to write the cache.
        loop = nb.njit(signature(nb), **options)(function)
    return loop


@cache
def _loader(loop: Loop) -> "_lru_cache_wrapper[Engine]":
    return cache(lambda: compiled(loop, _signature))


def _signature(nb: Any) -> tuple[object, ...]:
    def read_only(dtype: object, dimensions: int) -> object:
        return nb.types.Array(dtype, dimensions, "C", readonly=True)

    data = read_only(nb.f8, 2), read_only(nb.i1, 1), read_only(nb.f8, 1), read_only(nb.u4, 2)
    weights = nb.f8[::1], nb.f8[::1]
    rules = nb.f8, nb.b1, nb.b1, nb.f8[::1], nb.f8, nb.i8, nb.b1, nb.b1
    position = nb.i8, nb.i8, nb.b1, nb.i8
    log = nb.i4[::1], nb.i4[::1], nb.f8[:, ::1]
    return (*data, *weights, *rules, *position, *log)


def _compile_with_checked_cache(dispatcher: Any, signature: tuple[object, ...]) -> None:
    """Compile, or load from numba's cache if its files match the checksum stored beside them.

    numba does not check them, and damaged machine code would crash the process, not raise.
    """
    import hashlib

    folder, name = Path(dispatcher.stats.cache_path), dispatcher.__name__
    checksum_file = folder / f"{name}.sha256"

    def files() -> list[Path]:
        return sorted(folder.glob(f"*.{name}-*.nb[ic]"))

    def checksum() -> bytes:
        return hashlib.sha256(b"".join(file.read_bytes() for file in files())).digest()

    if not checksum_file.exists() or checksum_file.read_bytes() != checksum():
        for file in files():
            file.unlink(missing_ok=True)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    if dispatcher.stats.cache_misses:
        checksum_file.write_bytes(checksum())
