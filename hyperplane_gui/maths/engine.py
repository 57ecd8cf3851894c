"""Runs an inner loop: interpreted for a small job, compiled once a job is worth loading numba for.

Work is counted in *terms*, the cost of one wⱼxⱼ: about 0.1 µs interpreted and 0.5 ns compiled.
Only this module imports numba. Where numba cannot be loaded, every job is interpreted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Function = Callable[..., Any]
Array = Any
"""A loop's argument: a numpy array when it is compiled, and a memoryview when it is interpreted."""

_MOST_INTERPRETED_TERMS = 2_000_000
"""The terms that take about half as long to interpret as numba takes to load."""


class Engine(NamedTuple):
    """One way to run a loop."""

    run: Function
    terms_per_stage: int
    """How many terms it gets through in under 10 ms."""


@dataclass(eq=False)
class Loop:
    """A function in the plain subset of Python that numba can also compile."""

    function: Function
    signature: Callable[[Any], tuple[object, ...]]
    """Given the module numba, the types of the function's arguments."""
    reorder: bool = False
    """Whether sums may be reordered to use vector instructions, which changes their last bits."""

    def engine_for(self, terms: int) -> Engine:
        """The engine for a job of that much work. Once loaded, the compiled one does every job."""
        is_worth_it = self.is_loaded or terms > _MOST_INTERPRETED_TERMS
        return self.fastest if is_worth_it else self.interpreted

    @property
    def interpreted(self) -> Engine:
        return Engine(self._interpret, 60_000)

    @property
    def fastest(self) -> Engine:
        """The compiled engine, however small the job, or the interpreter if numba is absent."""
        return Engine(self.compiled, 6_000_000) if self.compiled else self.interpreted

    @property
    def is_loaded(self) -> bool:
        """Whether `compiled` has been read, so that reading it again takes no time."""
        return "compiled" in vars(self)

    @cached_property
    def compiled(self) -> Function | None:
        """Machine code that releases the GIL, from numba's cache if it is there.

        None where numba is absent.
        """
        try:
            import numba as nb
        except (ImportError, OSError):  # An Intel Mac has no wheel, or LLVM does not load.
            return None

        options = {"nogil": True, "fastmath": {"reassoc"} if self.reorder else False}
        try:
            code: Function = nb.njit(cache=True, **options)(self.function)
            _compile_with_checked_cache(code, self.signature(nb))
        except (RuntimeError, OSError):  # There is nowhere to write the cache.
            code = nb.njit(self.signature(nb), **options)(self.function)
        return code

    def _interpret(self, *values: object) -> Any:
        # A memoryview gives Python's own numbers, which are several times as fast as numpy's.
        return self.function(*(a.data if isinstance(a, np.ndarray) else a for a in values))


def visit_cost(features: int) -> int:
    """The work of one visit to a sample, in terms."""
    return features + 8


def read_only(nb: Any, dtype: object, dimensions: int) -> object:
    """For a `signature`: the type of an array that the loop only reads."""
    return nb.types.Array(dtype, dimensions, "C", readonly=True)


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
