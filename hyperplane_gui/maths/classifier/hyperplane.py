"""One hyperplane: its weights, scores, mistakes and the projection onto it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.samples import Samples

Ties = Literal["positive", "mistake", "negative"]
"""What a score of exactly 0 means: predict +1, always a mistake, or predict −1."""
TIE_LABELS: dict[Ties, int] = {"positive": 1, "negative": -1, "mistake": 0}
"""The label that a score of 0 predicts, as the compiled loops take it."""

ROUNDING = 4 * float(np.finfo(np.float64).eps)
"""The share of its terms' size below which a score is taken to be exactly 0."""


@dataclass(frozen=True)
class Weights:
    """The values (w₁, …, wₙ, b). Weights compare and hash by value."""

    values: tuple[float, ...]

    @classmethod
    def of(cls, w: ArrayLike, b: float) -> "Weights":
        return cls.from_vector(np.append(np.asarray(w, dtype=np.float64), b))

    @classmethod
    def from_vector(cls, vector: ArrayLike) -> "Weights":
        # Adding 0.0 turns −0.0 into 0.0.
        return cls(tuple((np.asarray(vector, dtype=np.float64) + 0.0).tolist()))

    @classmethod
    def zero(cls, features: int) -> "Weights":
        return cls((0.0,) * (features + 1))

    @cached_property
    def vector(self) -> Floats:
        """(w, b) as one read-only array, (n + 1,)."""
        vector = np.array(self.values, dtype=np.float64)
        vector.flags.writeable = False
        return vector

    @property
    def w(self) -> Floats:
        return self.vector[:-1]

    @property
    def b(self) -> float:
        return self.values[-1]

    @cached_property
    def norm(self) -> float:
        """‖w‖, without b. At 0 there is no boundary."""
        return math.hypot(*self.values[:-1])

    def scaled(self, beta: float) -> "Weights":
        return Weights.from_vector(beta * self.vector)

    def replaced(self, changes: dict[int, float]) -> "Weights":
        """These weights with some values changed. Index n is b."""
        values = list(self.values)
        for index, value in changes.items():
            values[index] = float(value) + 0.0
        return Weights(tuple(values))


def scores(samples: Samples, weights: Weights) -> Floats:
    """s = w·x + b for each sample, (m,). A score that is 0 by hand is exactly 0 here."""
    s = samples.products(weights.w)
    s += weights.b
    size = np.abs(weights.w)
    shared = samples.centring_error_scale @ size + abs(weights.b)
    ceiling = ROUNDING * (samples.largest_value * size.sum() + shared)
    small = (s <= ceiling) & (s >= -ceiling)
    if not small.any():
        return s
    near = np.flatnonzero(small & (s != 0))
    noise = ROUNDING * (np.abs(samples.rows(near)) @ size + shared)
    s[near[np.abs(s[near]) <= noise]] = 0.0
    return s


def score(x: Floats, weights: Weights) -> float:
    """The score of the one point `x` (n,)."""
    return float(scores(Samples.of([x], [1]), weights)[0])


def predictions(s: Floats, ties: Ties) -> Ints:
    """The class, ±1, of each score. Under the rule `mistake` a score of 0 has neither, and is 0."""
    positive = s >= 0 if ties == "positive" else s > 0
    negative = s <= 0 if ties == "negative" else s < 0
    return positive.view(np.int8) - negative.view(np.int8)


def is_mistake(s: Floats, y: Ints, ties: Ties) -> Bools:
    """Which of the scores `s` get their labels `y` wrong."""
    if ties == "positive":
        return np.not_equal(s >= 0, y > 0)
    if ties == "negative":
        return np.not_equal(s > 0, y > 0)
    return s * y <= 0


@dataclass(frozen=True, eq=False)
class Projection:
    """A point x dropped onto the boundary: x = foot + d, with d = αw."""

    score: float
    alpha: float
    d: Floats
    foot: Floats
    distance: float


def project(x: Floats, weights: Weights) -> Projection | None:
    """α = s(x)/(w·w) and ‖d‖ = |s(x)|/‖w‖. None where w = 0."""
    if weights.norm == 0:
        return None
    s = score(x, weights)
    alpha = s / weights.norm / weights.norm
    d = alpha * weights.w
    foot = x - d
    foot[np.abs(foot) <= ROUNDING * np.abs(x)] = 0.0
    return Projection(s, alpha, d, foot, abs(s) / weights.norm)
