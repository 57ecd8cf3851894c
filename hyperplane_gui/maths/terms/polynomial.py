"""Polynomials in the inputs, so that scalers and polynomial features can be multiplied out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES

Monomial = tuple[int, ...]
"""Its factors in rising order, as inputs from 0: x₁²x₂ is (0, 0, 1), and 1 is ()."""
Polynomial = dict[Monomial, float]


def combination(weights: Iterable[float], parts: Iterable[Polynomial], offset: float) -> Polynomial:
    """Σ weight·part + offset. A monomial stays even where its coefficient is 0."""
    total: Polynomial = defaultdict(float, {(): float(offset)} if offset else {})
    for weight, part in zip(weights, parts, strict=True):
        for monomial, coefficient in part.items():
            total[monomial] += float(weight) * coefficient
    return dict(total)


def product(factors: Iterable[Polynomial]) -> Polynomial:
    return reduce(_times, factors, {(): 1.0})


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    total: Polynomial = defaultdict(float)
    for one, a in left.items():
        for other, b in right.items():
            total[tuple(sorted(one + other))] += a * b
        if len(total) > MAX_FEATURES + 1:
            raise InputError(f"It has more than the {MAX_FEATURES:,} terms that a map takes.")
    return dict(total)


def typed(monomial: Monomial, centre: Sequence[float]) -> str:
    """As a term of a map, in which each input is taken from its `centre`: (x1 - 3)^2*x2."""
    factors = []
    for j, same in groupby(monomial):
        x, power = f"x{j + 1}", len(list(same))
        x = f"({x} {'-' if centre[j] > 0 else '+'} {abs(centre[j])!r})" if centre[j] else x
        factors.append(f"{x}^{power}" if power > 1 else x)
    return "*".join(factors)
