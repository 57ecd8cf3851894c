"""Feature maps: z = φ(x) turns the values as given into the features that the weights see."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.samples import Samples


@dataclass(frozen=True)
class Identity:
    """z = x."""

    symbol: ClassVar[str] = "x"
    """The letter that stands for a feature in an equation."""

    def __call__(self, x: Floats) -> Floats:
        return x

    def inverse(self, z: Floats) -> Floats:
        return z

    def mapped_samples(self, given: Samples, z: Floats | None = None) -> Samples:
        return given

    def mapped_weights(self, weights: Weights) -> Weights:
        return weights

    def original_weights(self, weights: Weights) -> Weights:
        return weights


@dataclass(frozen=True)
class Standardization:
    """z = (x − mean)/deviation, feature by feature."""

    mean: tuple[float, ...]
    deviation: tuple[float, ...]

    symbol: ClassVar[str] = "z"

    @classmethod
    def of(cls, x: Floats, centre: bool) -> "Standardization":
        """The one that gives `x` (m, n) deviation 1, and mean 0 too if it may `centre`."""
        spread = deviations(x)
        mean = np.zeros(x.shape[1])
        if centre and len(x):
            mean = np.where(spread > 0, x.mean(axis=0), x[0])
        return cls(tuple(mean.tolist()), tuple(np.where(spread > 0, spread, 1.0).tolist()))

    def __call__(self, x: Floats) -> Floats:
        """Points (…, n) in standardised units."""
        z: Floats = x - np.array(self.mean)
        z /= np.array(self.deviation)
        return z

    def inverse(self, z: Floats) -> Floats:
        """Points (…, n) in the original units. A short decimal comes back as it was."""
        mean, deviation = np.array(self.mean), np.array(self.deviation)
        offset = z * deviation
        return shortened(offset + mean, np.abs(offset) + np.abs(mean))

    def mapped_samples(self, given: Samples, z: Floats | None = None) -> Samples:
        """`given` in standardised units. Pass `z` if it is already known."""
        return StandardizedSamples(self(given.x) if z is None else z, given.y, given, self)

    def mapped_weights(self, weights: Weights) -> Weights:
        """w′ = w·deviation and b′ = b + w·mean, which give z the score that `weights` give x."""
        return Weights.of(weights.w * self.deviation, weights.b + float(weights.w @ self.mean))

    def original_weights(self, weights: Weights) -> Weights:
        """The inverse of `mapped_weights`."""
        w = weights.w / self.deviation
        w = shortened(w, np.abs(w))
        shift = w @ np.array(self.mean)
        b = shortened(np.array([weights.b - shift]), np.array([abs(weights.b) + abs(shift)]))
        return Weights.of(w, b[0])


Units = Identity | Standardization
"""The affine maps, which keep a boundary straight and can be undone."""


class CurvedMap(ABC):
    """A map that is not affine. Data space then shows the values as given, and a curved boundary.

    A subclass compares and hashes by value, or by identity.
    """

    symbol: ClassVar[str] = "φ"

    @abstractmethod
    def __call__(self, x: Floats) -> Floats:
        """The features (…, k) of points (…, n) as given. NaN where one is undefined."""

    @property
    def units(self) -> Units:
        """The last step of the map, if that is a standardising: the units of the weights."""
        return Identity()

    def with_units(self, units: Units) -> "CurvedMap":
        """This map with other `units`, if it can be standardised."""
        raise InputError("These features cannot be standardised.")

    def mapped_samples(self, given: Samples, z: Floats | None = None) -> Samples:
        """`given` in feature space. Their `inputs` must be `given`."""
        return MappedSamples(self(given.x) if z is None else z, given.y, given)

    def with_row(self, old: Samples, given: Samples, row: int) -> Samples:
        """`mapped_samples(given)`, where the inputs of `old` differ from `given` only in `row`."""
        return self.mapped_samples(given)

    def original_weights(self, weights: Weights) -> Weights:
        return self.units.original_weights(weights)

    def scores(self, x: Floats, weights: Weights) -> Floats:
        """The scores (…,) of points (…, n) as given."""
        return self(x) @ weights.w + weights.b

    def grid_scores(self, u: Floats, v: Floats, weights: Weights) -> Floats:
        """The scores of the points (u, v) of two inputs, with a row for each v."""
        return self.scores(np.stack(np.meshgrid(u, v), axis=-1), weights)

    def poles(self, weights: Weights) -> list[Callable[[Floats], Floats]]:
        """Functions of points (…, n) as given. The score is undefined where one of them is 0."""
        return []


FeatureMap = Units | CurvedMap


@dataclass(frozen=True, eq=False)
class MappedSamples(Samples):
    """Samples in the feature space of a `CurvedMap`."""

    source: Samples

    @property
    def inputs(self) -> Samples:
        return self.source

    def at(self, rows: Ints | slice) -> Samples:
        return MappedSamples(self.x[rows], self.y[rows], self.source.at(rows))


@dataclass(frozen=True, eq=False)
class StandardizedSamples(Samples):
    """Samples whose `x` is rounded by standardising, with the exact values that they came from."""

    given: Samples
    standardization: Standardization

    @property
    def is_standardized(self) -> bool:
        return True

    @property
    def as_given(self) -> Samples:
        return self.given

    @property
    def inputs(self) -> Samples:
        return self.given.inputs

    @cached_property
    def centring_error_scale(self) -> Floats:
        """Both x and the mean are rounded before one is subtracted from the other."""
        deviation = np.array(self.standardization.deviation)
        sizes: Floats = 2 * np.abs(self.standardization.mean) / deviation
        # A constant feature has a deviation of 1, and becomes 0 without any error.
        sizes[[j for j in np.flatnonzero(deviation == 1) if not self.x[:, j].any()]] = 0.0
        return sizes

    def at(self, rows: Ints | slice) -> Samples:
        return self.standardization.mapped_samples(self.given.at(rows), self.x[rows])


def deviations(x: Floats) -> Floats:
    """Each column's standard deviation, (n,). It is exactly 0 for a constant column."""
    if not len(x):
        return np.zeros(x.shape[1])
    return np.where((x != x[0]).any(axis=0), x.std(axis=0), 0.0)


def shortened(values: Floats, size: Floats) -> Floats:
    """2.9999999999999996 as 3: the short decimal, where one lies within rounding error.

    `size` is that of the terms from which each value was computed.
    """
    decimals = 13 - np.floor(np.log10(np.maximum(size, 1e-290)))
    # Powers of ten are exact as floats and their reciprocals are not.
    up, down = 10 ** np.maximum(decimals, 0), 10 ** np.maximum(-decimals, 0)
    short = np.rint(values * up / down) * down / up + 0.0
    return np.where(np.abs(short - values) <= ROUNDING * size, short, values)
