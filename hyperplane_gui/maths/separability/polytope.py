"""The samples as a polytope whose corners are known both rounded and exactly.

The exact value of a float is the shortest decimal that reads back as it, so that 0.1 is 1/10.
That of a standardised feature is (x − mean)·(1/deviation), worked out from such decimals.
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.feature_map import StandardizedSamples
from hyperplane_gui.maths.classifier.samples import Samples

Groups = tuple[Floats, ...]
"""Arrays (mᵢ, n), none of them empty."""

Pick = tuple[int, ...]
"""One point z of a polytope: a row number for each group."""

Numbers = NDArray[Any]
"""Floats, or fractions in an array of objects."""

EPSILON = float(np.finfo(np.float64).eps)
_TINY = float(np.finfo(np.float64).tiny)


def as_typed(values: Floats) -> Numbers:
    """The shortest decimals that read back as `values` (k,)."""
    return np.array([Fraction(Decimal(repr(value))) for value in values.tolist()], dtype=object)


def dot_error(size: Floats, terms: int) -> Floats:
    """A bound on the error of a dot product whose terms' magnitudes add up to `size`.

    It holds for any order of summation, and covers the rounding of both factors to floats.
    """
    return (terms + 4) * (EPSILON * size + _TINY)


def picked_rows(groups: Groups, picks: list[Pick]) -> Floats:
    """The rows that add up to the picked points, (groups, k, n)."""
    return np.array([group[rows] for group, rows in zip(groups, np.array(picks).T, strict=True)])


@dataclass(frozen=True, eq=False)
class Polytope:
    """The convex hull of the points z made by adding one row from each group.

    A row is yᵢxᵢ for a sample i, or yᵢ(xᵢ, 1) if the polytope is `augmented`.
    """

    samples: Samples
    members: tuple[Ints, ...]
    """The samples in each group."""
    augmented: bool = False

    @classmethod
    def of_differences(cls, samples: Samples) -> "Polytope":
        """The hull of the differences x₊ − x₋."""
        return cls(samples, (np.flatnonzero(samples.y > 0), np.flatnonzero(samples.y < 0)))

    @classmethod
    def of_signed_samples(cls, samples: Samples, bias: bool) -> "Polytope":
        """The hull of the yᵢ(xᵢ, 1), or with no bias of the yᵢxᵢ."""
        return cls(samples, (np.arange(len(samples)),), bias)

    @cached_property
    def groups(self) -> Groups:
        """The rows in floats."""
        return tuple(self._signed(self.samples, members) for members in self.members)

    @cached_property
    def centring_error_scale(self) -> Floats:
        """`Samples.centring_error_scale` for each column of the rows."""
        return self._padded(self.samples.centring_error_scale, 0.0)

    def exact_row(self, group: int, row: int, columns: Ints | slice = slice(None)) -> Numbers:
        """One row of a group in fractions."""
        sample = self.members[group][row]
        values = as_typed(self._padded(self.samples.as_given.x[sample], 1.0)[columns])
        if self._standardization:
            mean, scale = self._standardization
            values = (values - mean[columns]) * scale[columns]
        return values if self.samples.y[sample] > 0 else -values

    def distinct(self, group: int, rows: Ints, columns: Ints) -> Ints:
        """`rows` without those that exactly repeat another in these columns."""
        samples = self.members[group][rows]
        values = self._signed(self.samples.as_given, samples)[:, columns]
        values = np.column_stack([values, self.samples.y[samples]])
        order = np.lexsort(values.T)
        first: Ints = order[np.append(True, np.diff(values[order], axis=0).any(axis=1))]
        return rows[first]

    def given_terms(self, picks: list[Pick]) -> Floats:
        """Values as given (terms, k, n) that add up to the picked points times the deviations."""
        chosen = [ms[rows] for ms, rows in zip(self.members, np.array(picks).T, strict=True)]
        terms = [self._signed(self.samples.as_given, samples) for samples in chosen]
        # In a difference of two samples the mean cancels.
        if isinstance(self.samples, StandardizedSamples) and len(chosen) == 1:
            mean = self._padded(np.array(self.samples.standardization.mean), 0.0)
            terms.append(np.outer(-self.samples.y[chosen[0]], mean))
        return np.array(terms)

    def lowest(
        self, group: int, rows: Ints, w: Numbers, report: Callable[[], None]
    ) -> tuple[Fraction, int]:
        """The least row·w among some rows of a group, exactly, and its row."""
        used = np.flatnonzero(w)
        if len(rows) > 200:  # Gridded data can put a great many equal rows on the margin.
            rows = self.distinct(group, rows, used)

        def height(row: int) -> Fraction:
            report()
            return sum(self.exact_row(group, row, used) * w[used], Fraction())

        return min((height(row), row) for row in rows.tolist())

    @cached_property
    def _standardization(self) -> tuple[Numbers, Numbers] | None:
        """Each column's mean and 1/deviation in fractions.

        Rounding a column's scale changes no verdict, and keeps every denominator a power of ten.
        """
        if not isinstance(self.samples, StandardizedSamples):
            return None
        units = self.samples.standardization
        mean, deviation = np.array(units.mean), np.array(units.deviation)
        return as_typed(self._padded(mean, 0.0)), as_typed(self._padded(1 / deviation, 1.0))

    def _signed(self, source: Samples, samples: Ints) -> Floats:
        rows = source.x.take(samples, axis=0)
        if self.augmented:
            rows = np.column_stack([rows, np.ones(len(rows))])
        if len(self.members) == 1:
            rows *= source.y[samples, None]
        elif source.y[samples[0]] < 0:  # Of two groups, each is one class.
            np.negative(rows, out=rows)
        return rows

    def _padded(self, values: Floats, last: float) -> Floats:
        return np.append(values, last) if self.augmented else values
