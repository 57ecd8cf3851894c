"""The SVM's dual on one Gram matrix, and how its two compiled loops share the work."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.engine import Function, Loop
from hyperplane_gui.maths.solvers import active_set, smo

MOST_FREE = 1_200
"""With more samples than this on the street's edge, SMO works alone."""

MOST_INTERPRETED = 16
"""So few samples are solved in less time than numba takes to load."""
_NEAR = 0.003
"""SMO is the quicker method until the scores are this near their conditions."""
_STEPS = 4
"""How many steps for each sample SMO gets to come near."""
_FEW_FREE = 150
"""Up to this many free samples, their factor is cheap enough to build a column at a time."""
_BALANCE = 32
"""Factorising for f free samples takes about as long as f³/(32 m) of SMO's steps."""
_FINER = 1e-3
"""The active-set method ends well within the tolerance, so SMO must too if it is to replace it."""
_MOST_FREED = 200
"""How many more samples the active-set method has room to free in one turn."""
_SETTLING_WORK = 20_000_000
"""About how many multiplications the active-set method may spend before SMO has another turn."""
_MOST_WORK = 100_000_000
"""It may spend up to this many more, to make the most of a large factor."""
_NO_GRAM = np.zeros((0, 0))


class Dual(NamedTuple):
    """min ½aᵀKa − y·a over low ≤ a ≤ high. Its methods change `a` and `residual` in place."""

    diagonal: Floats
    low: Floats
    high: Floats
    a: Floats
    residual: Floats
    """y − Ka"""

    @classmethod
    def at_zero(cls, diagonal: Floats, y: Floats, C: float) -> Self:
        low, high = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
        return cls(diagonal, low, high, np.zeros(len(y)), y.copy())

    def at(self, rows: Ints) -> "Dual":
        """A copy for some of the samples, with the others' a held."""
        return Dual(*(values[rows] for values in self))

    @property
    def free(self) -> Bools:
        return (self.low < self.a) & (self.a < self.high)

    def is_optimal(self, bias: bool, tolerance: float) -> bool:
        return self._step_pairs(_NO_GRAM, bias, tolerance, 0)

    def approach(self, gram: Floats, bias: bool, tolerance: float = _NEAR) -> bool:
        """Come nearer to the answer. Returns whether it is now within `tolerance`."""
        return self._step_pairs(gram, bias, tolerance, 20 + _STEPS * len(gram))

    def improve(
        self, gram: Floats, bias: bool, tolerance: float, report: Callable[[], None]
    ) -> None:
        """Reach the answer, or come nearer. It calls `report` often, so that it can be stopped."""
        self.approach(gram, bias)
        m, free = len(gram), int(np.count_nonzero(self.free))
        if free > _FEW_FREE:
            # With many on the edge the matrix is often well conditioned, and SMO is soon done.
            steps = min(free, MOST_FREE) ** 3 // (_BALANCE * m)
            for done in range(0, steps, m):
                report()
                if self._step_pairs(gram, bias, _FINER * tolerance, min(m, steps - done)):
                    return
        if free <= MOST_FREE:
            report()
            self._settle(gram, bias, tolerance)

    def _settle(self, gram: Floats, bias: bool, tolerance: float) -> None:
        m, rows = len(gram), np.flatnonzero(self.free)
        count, most = len(rows), min(m, len(rows) + _MOST_FREED)
        free, factor = np.resize(rows, most), np.empty((most, most))
        # While Σ aᵢ is held, a constant added to K changes nothing, but makes it less singular.
        constant = float(self.diagonal.sum()) / m if bias else 0.0
        known = _factorise(gram, rows, constant, factor) if count > _FEW_FREE else 0
        arrays = np.empty(m), free, factor, *np.empty((2, most))
        # A problem with no answer would use up any allowance, so a small one gets less.
        work = min(_SETTLING_WORK, 15 * m * m * (m + 8)) + min(count**3 // 2, _MOST_WORK)
        settle_edge = self._runner(active_set.LOOP)
        settle_edge(gram, *self, *arrays, known, count, constant, bias, tolerance, work)

    def _step_pairs(self, gram: Floats, bias: bool, tolerance: float, steps: int) -> bool:
        gains = np.empty(len(self.a))
        bits = self.residual.view(np.int64), gains.view(np.int64)
        optimise_pairs = self._runner(smo.LOOP)
        return bool(optimise_pairs(gram, *self, gains, *bits, bias, tolerance, steps))

    def _runner(self, loop: Loop) -> Function:
        return (loop.interpreted if len(self.a) <= MOST_INTERPRETED else loop.fastest).run


def _factorise(gram: Floats, rows: Ints, constant: float, factor: Floats) -> int:
    """Begin `factor` for `settle_edge` in LAPACK's quicker way. Returns how many rows it took."""
    from scipy.linalg.lapack import dpotrf

    block = gram.take(rows[:, None] * len(gram) + rows)
    block += constant
    block.flat[:: len(rows) + 1] *= 1 + active_set.RIDGE
    # It is symmetric, and LAPACK reads by columns.
    lower, failed = dpotrf(block.T, lower=True, clean=False, overwrite_a=True)
    factor[: len(rows), : len(rows)] = lower.T
    return 0 if failed else len(rows)
