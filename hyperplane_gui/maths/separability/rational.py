"""Wolfe's method in exact fractions. Floats only rule out rows that are clearly of no interest."""

import math
from fractions import Fraction

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.separability.polytope import Numbers, Pick, Polytope, dot_error
from hyperplane_gui.maths.separability.wolfe import Corral

EFFORT = 6e10
"""The most products of 30-bit digits to spend on one search: about 20 seconds."""
SHORTLIST = 200
"""This many of the rows that floats cannot rule out are tried before all of them are."""


class Unsettled(InputError):
    """Floats cannot tell, and fractions would take too long."""


class RationalCorral(Corral):
    def __init__(self, polytope: Polytope, progress: Progress) -> None:
        super().__init__(polytope.groups, progress)
        self._polytope = polytope
        self._points: list[Numbers] = []
        self._effort = 0.0
        self.lowest: list[Fraction] = []
        """The least row·w in each group, once a search has ended with a w."""

    def _add(self, pick: Pick) -> None:
        super()._add(pick)
        first, *rest = (self._polytope.exact_row(group, row) for group, row in enumerate(pick))
        self._points.append(sum(rest, first))

    def _drop(self, index: int) -> None:
        super()._drop(index)
        del self._points[index]

    def _affine_minimizer(self) -> tuple[Numbers, Numbers | None]:
        """The shares are in proportion to the solution of (ZZᵀ + 11ᵀ)u = 1."""
        z, unit = _whole(np.array(self._points))
        self._spend(len(z), 2 * int(np.abs(z).max()).bit_length())
        u = self._solve(z @ z.T + 1)
        total, v = u.sum(), u @ z
        square = v @ v
        return _over(u, total), _over(v * (total * unit), square) if square else None

    def _spend(self, size: int, bits: int) -> None:
        self._effort += size**3 * (100 + (size * bits / 30) ** 2 / 10)
        if self._effort > EFFORT:
            raise Unsettled(
                "The classes come too close to touching for floating point to tell whether they "
                f"are separable, and {self.features} features are too many to settle it exactly. "
                "Choose fewer features, or standardise them if their scales differ widely."
            )

    def _solve(self, gram: Numbers) -> Numbers:
        """Whole numbers in proportion to a u with gram·u = 1, by Bareiss's elimination.

        The matrix is positive semidefinite, so a pivot of 0 marks a point that adds nothing.
        """
        rows = [[*row, 1] for row in gram.tolist()]
        size, last = len(rows), 1
        for i, top in enumerate(rows):
            if not (pivot := top[i]):
                continue
            self._report()
            for j in range(i + 1, size):  # By symmetry the upper triangle is enough.
                pairs = zip(rows[j][j:], top[j:], strict=True)
                rows[j][j:] = [(pivot * own - top[j] * above) // last for own, above in pairs]
            last = pivot
        u = [0] * size
        for i, row in reversed(list(enumerate(rows))):
            if row[i]:
                u[i] = (last * row[-1] - sum(row[j] * u[j] for j in range(i + 1, size))) // row[i]
        return np.array(u, dtype=object)

    def _violator(self, w: Numbers) -> Pick | None:
        whole, unit = _whole(w)
        largest = np.abs(whole).max()
        direction = (whole / largest).astype(np.float64)
        shortlists = [self._shortlist(group, direction) for group in self.groups]
        if Fraction(sum(ceiling for _, ceiling in shortlists)) * largest < unit:
            return tuple(int(rows[0]) for rows, _ in shortlists)
        for count in SHORTLIST, None:
            lows = [
                self._polytope.lowest(group, rows[:count], whole, self._report)
                for group, (rows, _) in enumerate(shortlists)
            ]
            self.lowest = [low / unit for low, _ in lows]
            if sum(self.lowest) < 1:
                return tuple(row for _, row in lows)
            if all(len(rows) <= SHORTLIST for rows, _ in shortlists):
                break
        return None

    def _shortlist(self, group: Floats, w: Floats) -> tuple[Ints, float]:
        """The rows that may have the least row·w, likeliest first, and a bound on the first's."""
        heights, size = group @ w, np.abs(w)
        centring_error_scale = self._polytope.centring_error_scale @ size
        largest = max(self._polytope.samples.largest_value, self._polytope.augmented)
        worst_error = dot_error(largest * size.sum() + centring_error_scale, len(w))
        rows = np.flatnonzero(heights <= heights.min() + 2 * worst_error)
        heights = heights[rows]
        errors = dot_error(np.abs(group[rows]) @ size + centring_error_scale, len(w))
        ceilings = heights + errors
        order = np.argsort(ceilings)
        ceiling = float(ceilings[order[0]])
        return rows[order[(heights - errors)[order] <= ceiling]], ceiling


def _whole(fractions: Numbers) -> tuple[Numbers, int]:
    """The numerators over the least common denominator, and that denominator."""
    unit = math.lcm(*(value.denominator for value in fractions.flat))
    whole = [value.numerator * (unit // value.denominator) for value in fractions.flat]
    return np.array(whole, dtype=object).reshape(fractions.shape), unit


def _over(numerators: Numbers, denominator: int) -> Numbers:
    return np.array([Fraction(value, denominator) for value in numerators], dtype=object)
