"""The feature map whose features are a list of terms, standardised or not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import (
    CurvedMap,
    Identity,
    MappedSamples,
    Units,
    shortened,
)
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, MAX_VALUES, Samples
from hyperplane_gui.maths.notation import count, number, vector
from hyperplane_gui.maths.terms.parser import parse_terms
from hyperplane_gui.maths.terms.term import Term, divisors, evaluate, size
from hyperplane_gui.maths.terms.writing import PRINTED, as_factor, written

_BLOCK_VALUES = 1 << 17
"""Terms are evaluated on this many values at a time, which stay in the processor's cache."""
_MOST_TIDIED = 20_000
"""Beyond this many, values are not rounded to short decimals: nobody checks them by hand."""


@dataclass(frozen=True)
class TermMap(CurvedMap):
    text: str
    """The terms as they are typed and saved, such as "x1, x2, x1*x2" or "poly3"."""
    inputs: int
    terms: tuple[Term, ...] = field(compare=False)
    scaling: Units = field(default_factory=Identity)
    """Terms see the values as given, and this follows them."""

    @classmethod
    def parse(cls, text: str, names: Sequence[str]) -> "TermMap":
        """Raises `InputError`, naming the term, unless all are terms in inputs of these names."""
        terms, spelling = parse_terms(text, names)
        return cls(spelling, len(names), terms)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(written(term, PRINTED) for term in self.terms)

    @cached_property
    def factors(self) -> tuple[str, ...]:
        """The names, with brackets where they need them after a weight."""
        return tuple(as_factor(term, PRINTED) for term in self.terms)

    @property
    def units(self) -> Units:
        return self.scaling

    def with_units(self, units: Units) -> "TermMap":
        return replace(self, scaling=units)

    def __call__(self, x: Floats) -> Floats:
        values = self._values(x.reshape(-1, self.inputs))
        values[~(np.abs(values) <= MAX_MAGNITUDE)] = np.nan
        return self.scaling(values.reshape(*x.shape[:-1], len(self.terms)))

    def mapped_samples(self, given: Samples, z: Floats | None = None) -> Samples:
        if len(given) * len(self.terms) > MAX_VALUES:
            raise InputError(
                f"{count(len(self.terms), 'term')} of {count(len(given), 'sample')} are more "
                f"than the {MAX_VALUES:,} values that a scene holds."
            )
        values = self._sample_values(given, slice(0, len(given)))
        return self.scaling.mapped_samples(MappedSamples(values, given.y, given))

    def with_row(self, old: Samples, given: Samples, row: int) -> Samples:
        values = old.as_given.x.copy()
        values[row] = self._sample_values(given, slice(row, row + 1))[0]
        z = None
        if old.is_standardized:
            z = old.x.copy()
            z[row] = self.scaling(values[row])
        return self.scaling.mapped_samples(MappedSamples(values, given.y, given), z)

    def grid_scores(self, u: Floats, v: Floats, weights: Weights) -> Floats:
        """A factor in one input is evaluated once for a whole row or column."""
        *w, b = self.original_weights(weights).values
        scores = np.full((len(v), len(u)), b)
        with np.errstate(all="ignore"):
            for weight, term in zip(w, self.terms, strict=True):
                scores += weight * evaluate(term, (u, v[:, None]))
        scores[np.isinf(scores)] = np.nan
        return scores

    def poles(self, weights: Weights) -> list[Callable[[Floats], Floats]]:
        used = [some for w, some in zip(weights.values, self._divisors, strict=False) if w]
        return [partial(_value, divisor) for divisor in set().union(*used)]

    @cached_property
    def _divisors(self) -> list[set[Term]]:
        with np.errstate(all="ignore"):
            return [divisors(term) for term in self.terms]

    def _values(self, x: Floats) -> Floats:
        values = np.empty((len(x), len(self.terms)))
        step = max(_BLOCK_VALUES // len(self.terms), 1024)
        with np.errstate(all="ignore"):
            for first in range(0, len(x), step):
                columns = list(np.ascontiguousarray(x[first : first + step].T))
                block = np.array([evaluate(term, columns) for term in self.terms])
                values[first : first + step] = block.T
        return values

    def _sample_values(self, given: Samples, rows: slice) -> Floats:
        """The terms of some samples as they are by hand: 0.6² + 0.8² is 1, and no more."""
        x = given.x[rows]
        values = self._values(x)
        low, high = values.min(initial=0.0), values.max(initial=0.0)
        if not -MAX_MAGNITUDE <= low <= high <= MAX_MAGNITUDE:
            row, column = np.argwhere(~(np.abs(values) <= MAX_MAGNITUDE))[0].tolist()
            is_huge = np.isfinite(values[row, column]) or self.terms[column].kind == "exp"
            fault = f"beyond ±{number(MAX_MAGNITUDE)}" if is_huge else "undefined"
            raise InputError(
                f"The term {self.names[column]} is {fault} at sample {rows.start + row + 1:,}, "
                f"{vector(x[row])}."
            )
        if len(given) * len(self.terms) > _MOST_TIDIED:
            return values
        columns = list(x.T)
        with np.errstate(all="ignore"):
            sizes = np.array([size(term, columns) for term in self.terms]).T
        return shortened(values, np.minimum(sizes, MAX_MAGNITUDE))


def _value(term: Term, x: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return evaluate(term, list(np.moveaxis(x, -1, 0)))
