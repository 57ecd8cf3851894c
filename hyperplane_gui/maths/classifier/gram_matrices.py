"""The latest Gram matrices. After a drag of one sample, only its row and column are new."""

import threading
import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints

K = TypeVar("K")


class _Matrix:
    def __init__(self, kernel: object, x: Floats, values: Floats) -> None:
        self.kernel, self.x, self.values = kernel, x, values
        self.in_use: Callable[[], Floats | None] = lambda: None
        """What `read` returned, for as long as anyone keeps it or a part of it."""

    def read(self) -> Floats:
        if (view := self.in_use()) is None:
            # A slice of a plain view would keep `values` alive, but not the view.
            view = np.asarray(self.values.data.toreadonly())
            self.in_use = weakref.ref(view)
        return view

    def moved(self, kernel: object, x: Floats) -> Ints | None:
        """The one row of `x`, if any, that differs. None if more than that has changed."""
        if kernel != self.kernel or x.shape != self.x.shape:
            return None
        rows = np.flatnonzero((self.x != x).any(axis=1))
        return rows if len(rows) <= 1 else None


class GramMatrices(Generic[K]):
    """Copying a matrix takes longer than a refit, so one that nobody holds is changed in place."""

    def __init__(self, values: Callable[[K, Floats, Floats], Floats]) -> None:
        self._values = values
        self._latest: list[_Matrix] = []
        self._lock = threading.Lock()

    def known(self, kernel: K, x: Floats) -> Floats | None:
        with self._lock:
            same = (one for one in self._latest if one.x is x and one.kernel == kernel)
            return next((one.read() for one in same), None)

    def of(self, kernel: K, x: Floats) -> Floats:
        """The read-only matrix (m, m) of the points `x` (m, n)."""
        if (known := self.known(kernel, x)) is not None:
            return known
        if alike := self._take_alike(kernel, x):
            values, moved = alike
            values = values if values.flags.writeable else values.copy()
            values[moved] = self._values(kernel, x[moved], x)
            values[:, moved] = values[moved].T
        else:
            values = self._values(kernel, x, x)
        with self._lock:
            self._latest = [_Matrix(kernel, x, values), *self._latest[:1]]
            return self._latest[0].read()

    def _take_alike(self, kernel: K, x: Floats) -> tuple[Floats, Ints] | None:
        """A matrix that needs only these rows changed. It is read-only if someone holds it."""
        with self._lock:
            for one in self._latest:
                if (moved := one.moved(kernel, x)) is not None:
                    if (view := one.in_use()) is not None:
                        return view, moved
                    self._latest.remove(one)
                    return one.values, moved
        return None
