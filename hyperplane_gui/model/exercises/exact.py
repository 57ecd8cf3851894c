"""Exact numbers, how they are written, and random choices that are the same everywhere.

No float decides what an exercise says, so a seed gives the same one on every machine.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from typing import TypeVar

T = TypeVar("T")
Exact = int | Fraction
Pair = tuple[int, int]


@dataclass(frozen=True)
class Root:
    """The square root of a positive number."""

    square: Exact

    def __float__(self) -> float:
        return math.sqrt(self.square)

    def __str__(self) -> str:
        """In lowest terms, such as 3√2/2."""
        under = self.square.numerator * self.square.denominator
        out = max(k for k in range(1, math.isqrt(under) + 1) if under % (k * k) == 0)
        under, scale = under // (out * out), Fraction(out, self.square.denominator)
        if under == 1:
            return str(scale)
        top = f"{scale.numerator if scale.numerator > 1 else ''}√{under}"
        return f"{top}/{scale.denominator}" if scale.denominator > 1 else top


def written(*values: Exact | Root) -> str:
    """−7/5, or (1/2, 3)."""
    text = ", ".join(map(str, values)).replace("-", "−")
    return text if len(values) == 1 else f"({text})"


def factor(value: Exact) -> str:
    """As it is written in a product."""
    return f"({written(value)})" if value < 0 or value.denominator > 1 else written(value)


def quotient(top: int, bottom: int) -> str:
    """9/13, or 12/10 = 6/5."""
    plain, lowest = f"{written(top)}/{bottom}", written(Fraction(top, bottom))
    return plain if plain == lowest else f"{plain} = {lowest}"


def score(weights: Sequence[Exact], x: Sequence[Exact]) -> Exact:
    """`weights` are (w₁, …, wₙ, b)."""
    return sum(w * value for w, value in zip(weights, (*x, 1), strict=True))


def score_working(weights: Sequence[Exact], x: Sequence[Exact]) -> str:
    """3·(−1) + 4·2 − 2 = 3."""
    terms = [f"{factor(w)}·{factor(value)}" for w, value in zip(weights[:-1], x, strict=True)]
    total = " + ".join([*terms, written(weights[-1])]).replace("+ −", "− ")
    return f"{total} = {written(score(weights, x))}"


def grid(reach: int) -> list[Pair]:
    """The points with whole coordinates from −`reach` to `reach`, in order, but for the origin."""
    return [x for x in product(range(-reach, reach + 1), range(-reach, reach + 1)) if any(x)]


def pick(rng: Random, options: Sequence[T]) -> T:
    # Python promises the same numbers in every version for `random`, but not for `choice`.
    return options[int(rng.random() * len(options))]


def pick_several(rng: Random, options: Iterable[T], count: int) -> list[T]:
    """Without repeats, in random order."""
    left = list(options)
    return [left.pop(pick(rng, range(len(left)))) for _ in range(count)]
