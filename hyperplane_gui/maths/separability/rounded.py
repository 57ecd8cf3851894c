"""Wolfe's method in floats: quick with many features, but its answer must be checked."""

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.separability.polytope import EPSILON, Groups, Pick, picked_rows
from hyperplane_gui.maths.separability.wolfe import Corral

SLACK = 1e-9
"""How far below 1 a point's z·w may end."""


class RoundedCorral(Corral):
    """Keeps Zᵀ = QR up to date, which makes a step O(n²).

    scipy's `nnls` solves the same problem, but holds the GIL for seconds and cannot be cancelled.
    """

    def __init__(self, groups: Groups, progress: Progress) -> None:
        super().__init__(groups, progress)
        self.largest = np.max([np.maximum(g.max(axis=0), -g.min(axis=0)) for g in groups], axis=0)
        """The largest magnitude of each feature."""
        # Taking the large features first keeps the digits of the small ones.
        self._q: Floats = np.asfortranarray(np.eye(self.features)[:, np.argsort(-self.largest)])
        self._r: Floats = np.zeros((self.features, 0))
        self._seen: set[int] = set()
        self._working_sets = [(np.zeros(1, dtype=np.intp), group[:1]) for group in groups]

    def _add(self, pick: Pick) -> None:
        from scipy.linalg import qr_insert

        z = picked_rows(self.groups, [pick]).sum(axis=(0, 1))
        self._q, self._r = qr_insert(
            self._q, self._r, z, len(self.picks), "col", overwrite_qru=True, check_finite=False
        )
        super()._add(pick)

    def _drop(self, index: int) -> None:
        from scipy.linalg import qr_delete

        q, r = qr_delete(self._q, self._r, index, 1, "col", overwrite_qr=True, check_finite=False)
        self._q, self._r = np.asarray(q, dtype=np.float64), np.asarray(r, dtype=np.float64)
        super()._drop(index)

    def _affine_minimizer(self) -> tuple[Floats, Floats | None]:
        """w is the shortest solution of Zw = 1. Summing the shares would lose its digits."""
        last = len(self.picks) - 1
        # The combination of the points that cancels as much of the last one as can be.
        null = np.append(-self._solve_triangular(self._r[:last, last]), 1.0)
        if last == self.features or abs(self._r[last, last]) <= (
            32 * EPSILON * np.linalg.norm(null) * np.linalg.norm(self._q[:, last] * self.largest)
        ):
            return null / (null.sum() or 1.0), None
        rotated_w = self._solve_triangular(np.ones(last + 1), transposed=True)
        shares = self._solve_triangular(rotated_w / np.abs(rotated_w).max())
        return shares / shares.sum(), self._q[:, : last + 1] @ rotated_w

    def _solve_triangular(self, b: Floats, transposed: bool = False) -> Floats:
        """R⁻¹b or R⁻ᵀb, with as much of R as b is long."""
        from scipy.linalg.lapack import dtrtrs

        if not len(b):
            return b
        return np.asarray(dtrtrs(self._r[:, : len(b)], b, trans=int(transposed))[0])

    def _violator(self, w: Floats) -> Pick | None:
        state = hash(frozenset(self.picks))
        if state in self._seen or len(self._seen) > 100 * self.features:
            return None  # Rounding has stopped the progress that Wolfe's method promises.
        self._seen.add(state)
        if (pick := self._working_violator(w)) is not None:
            return pick
        self._refill_working_sets(w)
        return self._working_violator(w)

    def _working_violator(self, w: Floats) -> Pick | None:
        noise = 4 * EPSILON * (self.largest @ np.abs(w))
        heights = [(rows, values @ w) for rows, values in self._working_sets]
        if sum(height.min() for _, height in heights) >= 1 - SLACK - noise:
            return None
        return tuple(int(rows[height.argmin()]) for rows, height in heights)

    def _refill_working_sets(self, w: Floats) -> None:
        """Add each group's lowest rows to the working set, so that few steps read every row."""
        for i, group in enumerate(self.groups):
            count = min(len(group), 100 + self.features)
            rows = np.union1d(
                self._working_sets[i][0], np.argpartition(group @ w, count - 1)[:count]
            )
            self._working_sets[i] = rows, group[rows]
