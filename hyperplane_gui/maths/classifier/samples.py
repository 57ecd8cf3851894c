"""Labelled samples."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.maths.arrays import Floats, Ints

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
MAX_VALUES = 50_000_000
MAX_MAGNITUDE = 1e30
"""A larger value is a placeholder or a typing error, and its powers would overflow."""


@dataclass(frozen=True, eq=False)
class Samples:
    """Points `x` (m, n) with labels `y` (m,) of ±1.

    The arrays are read-only, so samples compare by identity and can key a cache.
    """

    x: Floats
    y: NDArray[np.int8]

    def __post_init__(self) -> None:
        self.x.flags.writeable = self.y.flags.writeable = False

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike) -> "Samples":
        """Copy trusted values into samples."""
        return cls(np.array(x, dtype=np.float64, order="C"), np.array(y, dtype=np.int8))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def features(self) -> int:
        return int(self.x.shape[1])

    @cached_property
    def positives(self) -> int:
        return int(np.count_nonzero(self.y > 0))

    @property
    def negatives(self) -> int:
        return len(self) - self.positives

    @property
    def has_both_classes(self) -> bool:
        return 0 < self.positives < len(self)

    @cached_property
    def largest_value(self) -> float:
        """max |xᵢⱼ|, or 0 with no samples."""
        return float(max(self.x.max(initial=0.0), -self.x.min(initial=0.0)))

    @property
    def is_standardized(self) -> bool:
        return False

    @property
    def as_given(self) -> "Samples":
        """These samples before any standardising, which rounds them."""
        return self

    @property
    def inputs(self) -> "Samples":
        """The samples that a feature map made these from, with the values as they were given."""
        return self

    @cached_property
    def centring_error_scale(self) -> Floats:
        """The size of the terms that were subtracted to centre each feature, (n,).

        A value's rounding error is in proportion to |x| plus this. It is 0 for values as given.
        """
        return np.zeros(self.features)

    def products(self, w: Floats) -> Floats:
        """w·xᵢ for each sample, (m,)."""
        return self.x @ w

    def rows(self, rows: Ints) -> Floats:
        """`x[rows]`, which a subclass may find without the whole of `x`."""
        return self.x[rows]

    def norm(self, w: Floats) -> float:
        """‖w‖ for weights `w` (n,) on these features."""
        return math.hypot(*w.tolist())

    def at(self, rows: Ints | slice) -> "Samples":
        return Samples(self.x[rows], self.y[rows])

    def thinned(self, count: int) -> "Samples":
        """At most `count` samples, drawn with replacement, but always the same ones."""
        return self if len(self) <= count else self.at(some_rows(len(self), count))


@lru_cache(maxsize=8)
def some_rows(total: int, count: int) -> Ints:
    """`count` of `total` rows, drawn with replacement, but always the same ones."""
    return np.random.default_rng(0).integers(total, size=count)
