"""A term as a tree, and its value. Nothing that a user types is ever executed."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats

FUNCTIONS: dict[str, Callable[..., Floats]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
}
_OPERATIONS = FUNCTIONS | {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
}
_MOST_FACTORS = 12


class Term(NamedTuple):
    kind: str
    """One of "x", "number", "negate", the signs + - * / ^ and the `FUNCTIONS`."""
    parts: tuple["Term", ...] = ()
    value: float = 0.0
    """The number, or which input an "x" is, from 0."""

    @property
    def inputs(self) -> set[int]:
        """The inputs that it reads, from 0."""
        if self.kind == "x":
            return {int(self.value)}
        return set().union(*(part.inputs for part in self.parts))

    @property
    def whole_exponent(self) -> int | None:
        """For a power such as x₁³, the 3."""
        exponent = self.parts[1] if self.kind == "^" else self
        is_whole = self.kind == "^" and exponent.kind == "number" and exponent.value.is_integer()
        return int(exponent.value) if is_whole and 1 <= exponent.value <= _MOST_FACTORS else None


def variable(index: int) -> Term:
    return Term("x", value=float(index))


def evaluate(term: Term, columns: Sequence[Floats]) -> Floats:
    """Its values, given an array for each input. The arrays need only broadcast together."""
    if term.kind == "x":
        return columns[int(term.value)]
    if term.kind == "number":
        return np.array(term.value)
    if times := term.whole_exponent:
        # This is many times as quick as np.power.
        return reduce(np.multiply, [evaluate(term.parts[0], columns)] * times)
    return _OPERATIONS[term.kind](*(evaluate(part, columns) for part in term.parts))


def size(term: Term, columns: Sequence[Floats]) -> Floats:
    """What its rounding error is in proportion to: its value, if nothing in it cancelled."""
    if term.kind in ("+", "-", "negate"):
        return reduce(np.add, [size(part, columns) for part in term.parts])
    if term.kind == "*":
        return size(term.parts[0], columns) * size(term.parts[1], columns)
    return np.abs(evaluate(term, columns))


def divisors(term: Term) -> set[Term]:
    """The parts that it divides by. It has a pole wherever one of them is 0."""
    found = set().union(*map(divisors, term.parts))
    if term.kind == "/":
        found.add(term.parts[1])
    if term.kind == "^" and not term.parts[1].inputs and evaluate(term.parts[1], ()) < 0:
        found.add(term.parts[0])
    return {one for one in found if one.inputs}


def monomial_count(inputs: int, degree: int) -> int:
    return math.comb(inputs + degree, degree) - 1


def monomials(inputs: int, degree: int) -> list[Term]:
    """Every monomial of degree 1 to `degree`, in scikit-learn's order: x₁, x₂, x₁², x₁x₂, x₂², …"""
    return [
        reduce(lambda left, right: Term("*", (left, right)), _powers(factors))
        for order in range(1, degree + 1)
        for factors in combinations_with_replacement(range(inputs), order)
    ]


def _powers(factors: tuple[int, ...]) -> list[Term]:
    counted = [(variable(index), len(list(same))) for index, same in groupby(factors)]
    return [Term("^", (x, Term("number", value=float(k)))) if k > 1 else x for x, k in counted]
