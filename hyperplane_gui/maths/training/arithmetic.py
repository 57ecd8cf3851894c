"""Arithmetic that equals the hand calculation.

Where the samples, the start and η are short decimals, so is every weight of the run. The weights
are then *scaled* to whole numbers of their last decimal place, which floats add without error.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Ties, Weights, is_mistake
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.engine import Loop
from hyperplane_gui.maths.training.loop import LOOP
from hyperplane_gui.maths.training.settings import DEFAULT_RATE, Settings

_MOST_PLACES = 12
_LARGEST = 1e14
"""The largest whole number to start from or add: floats are exact to 90 times this."""
_CHUNK = 1 << 15


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """Scaled weights are `scale` · (w, b), and an update adds `gain` · y · (x, 1) to them."""

    loop: ClassVar[Loop] = LOOP

    samples: Samples
    bias: bool
    gain: float
    scale: float = 1.0
    places: int | None = None
    """The samples' decimal places. None where the run is in plain floats."""
    dual: bool = False
    """With a kernel an update adds y to the sample's own weight, so scaled weights are αᵢyᵢ."""

    @classmethod
    def of(cls, samples: Samples, settings: Settings, start: Weights) -> "Arithmetic":
        rate, bias = float(settings.rate or DEFAULT_RATE), bool(settings.bias)
        if settings.kernel:
            return cls(samples, bias, 1.0, 1 / rate, dual=True)
        if not (samples.x.flags.c_contiguous and samples.y.flags.c_contiguous):
            samples = samples.at(np.arange(len(samples)))  # the compiled loop reads whole rows
        plain = cls(samples, bias, rate)
        of_start = decimal_places(start.vector)
        if of_start is None or (of_samples := decimal_places(samples.x)) is None:
            return plain
        if (of_rate := decimal_places(np.array([rate]))) is not None:
            scale = 10.0 ** max(of_samples + of_rate, of_start)
            gain = float(np.rint(rate * scale))
        elif not start.vector.any() and 1e-100 < rate < 1e100:
            # From zero η only scales the run, so even η = ⅓ can be taken out of the sums.
            gain = 10.0**of_samples
            scale = gain / rate
        else:
            return plain
        largest = max(
            gain * max(samples.largest_value, 1.0), scale * float(np.abs(start.vector).max())
        )
        return cls(samples, bias, gain, scale, of_samples) if largest <= _LARGEST else plain

    @property
    def exact(self) -> bool:
        return self.places is not None

    @property
    def labels(self) -> Ints:
        """As the loop reads them."""
        return self.samples.y

    def entries(self, scaled: Floats, rows: Ints) -> Ints:
        """What the log keeps of updates on each of `rows` in turn, from the `scaled` weights."""
        return rows

    def samples_of(self, entries: Ints) -> Ints:
        """The sample that each entry's update was made on."""
        return entries

    def are_mistakes(self, scaled: Floats, rows: Ints, ties: Ties) -> Bools:
        return is_mistake(self.scores(scaled, rows), self.samples.y[rows], ties)

    def scaled(self, weights: Weights) -> Floats:
        return self._whole(weights.vector * self.scale)

    def increments(self, entries: Ints) -> Floats:
        """What the update of each of these entries adds to the scaled weights, (k, n + 1)."""
        rows = self.samples_of(entries)
        increments = np.empty((len(rows), self.samples.features + 1))
        if self.dual:
            increments[:, :-1] = rows[:, None] == np.arange(len(self.samples))
        else:
            increments[:, :-1] = self.samples.x[rows]
        increments[:, -1] = self.bias
        increments *= (self.gain * self.samples.y[rows])[:, None]
        return self._whole(increments)

    def walk(self, scaled: Floats, entries: Ints) -> Floats:
        """`scaled`, then its value after the update of each of `entries` in turn, (k + 1, n + 1).

        A running sum adds in the loop's order, so it finds the loop's weights to the last bit.
        """
        return np.concatenate([scaled[None], self.increments(entries)]).cumsum(axis=0)

    def scores(self, scaled: Floats, rows: Ints) -> Floats:
        """The score of each of `rows` (k,) under its own scaled weights (k, n + 1)."""
        shift = 10.0 ** (self.places or 0)
        terms = scaled[:, :-1] * self._whole(self.samples.x[rows] * shift)
        b = scaled[:, -1] * shift
        s = terms.sum(axis=1) + b
        shared = np.abs(scaled[:, :-1]) @ self.samples.centring_error_scale * shift + np.abs(b)
        tied = np.abs(s) <= ROUNDING * (np.abs(terms).sum(axis=1) + shared)
        return np.where(tied, 0.0, s / (self.scale * shift))

    def _whole(self, values: Floats) -> Floats:
        return np.rint(values) if self.exact else values


def decimal_places(values: Floats) -> int | None:
    """The fewest decimal places that write all the values. None if they are no short decimals."""
    flat, places = values.ravel(), 0
    # The first few values are enough to turn most data away.
    for end in range(16, len(flat) + _CHUNK, _CHUNK):
        chunk = flat[max(end - _CHUNK, 0) : end]
        if np.abs(chunk).max(initial=0.0) > _LARGEST:
            return None
        while (np.round(chunk, places) != chunk).any():
            places += 1
            if places > _MOST_PLACES:
                return None
    return places
