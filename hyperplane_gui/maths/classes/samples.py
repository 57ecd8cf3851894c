"""Samples of three or more classes."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.samples import Samples

MAX_CLASSES = 10
_LONGEST_TITLE = 24


@lru_cache(maxsize=16)
def class_titles(classes: tuple[str, ...]) -> tuple[str, ...]:
    """The names as a sentence or a label has them. A bare number would read as a score."""
    titles = (name if any(map(str.isalpha, name)) else f"class {name}" for name in classes)
    half = _LONGEST_TITLE // 2
    return tuple(t if len(t) <= _LONGEST_TITLE else f"{t[: half - 1]}…{t[-half:]}" for t in titles)


@dataclass(frozen=True, eq=False)
class ClassSamples(Samples):
    """As plain `Samples`, they are the first class against the rest."""

    labels: NDArray[np.int8]
    """Each sample's class, as an index into `classes`, (m,)."""
    classes: tuple[str, ...]
    first: Samples
    """The first class against the rest, with whatever it knows of how `x` was rounded."""

    @classmethod
    def over(
        cls, first: Samples, labels: NDArray[np.int8], classes: tuple[str, ...]
    ) -> "ClassSamples":
        labels.flags.writeable = False
        return cls(first.x, first.y, labels, classes, first)

    @classmethod
    def labelled(cls, x: ArrayLike, labels: ArrayLike, classes: tuple[str, ...]) -> "ClassSamples":
        """Trusted values, which are shared if they are already arrays of the right kind."""
        indices = np.ascontiguousarray(labels, dtype=np.int8)
        first = Samples(np.ascontiguousarray(x, dtype=np.float64), signs(indices == 0))
        return cls.over(first, indices, classes)

    @property
    def titles(self) -> tuple[str, ...]:
        return class_titles(self.classes)

    @property
    def is_standardized(self) -> bool:
        return self.first.is_standardized

    @property
    def as_given(self) -> Samples:
        return self.first.as_given

    @property
    def inputs(self) -> Samples:
        return self.first.inputs

    @cached_property
    def centring_error_scale(self) -> Floats:
        return self.first.centring_error_scale

    @cached_property
    def sizes(self) -> Ints:
        """How many samples each class has, (K,)."""
        return np.bincount(self.labels, minlength=len(self.classes))

    @cached_property
    def columns(self) -> Floats:
        """(x, 1) with a row for each feature, (n + 1, m), so that a class's scores lie together."""
        return np.vstack([self.x.T, np.ones(len(self))]).copy(order="C")

    @cached_property
    def own(self) -> Ints:
        """Where each sample's own class is in a flattened table (K, m)."""
        return self.labels.astype(np.intp) * len(self) + np.arange(len(self))

    def at(self, rows: Ints | slice) -> "ClassSamples":
        return ClassSamples.over(self.first.at(rows), self.labels[rows], self.classes)

    def lead_vectors(self, rows: Ints, rivals: Ints, x: Floats) -> Floats:
        """Each of `x` (k, n + 1) in its sample's own class, and negated in its rival's.

        The result is (k, K, n + 1). Its dot product with the weights is the lead over that rival.
        """
        vectors, each = np.zeros((len(rows), len(self.classes), x.shape[1])), np.arange(len(rows))
        vectors[each, self.labels[rows]], vectors[each, rivals] = x, -x
        return vectors

    def against_rest(self, k: int) -> Samples:
        """Class k as +1, and all the others as −1."""
        return _relabelled(self.first, signs(self.labels == k))


def signs(is_positive: NDArray[np.bool_]) -> NDArray[np.int8]:
    return is_positive.view(np.int8) * np.int8(2) - np.int8(1)


def _relabelled(samples: Samples, y: NDArray[np.int8]) -> Samples:
    """Mapped samples keep those that they came from, which need the new labels too."""
    sources: dict[str, Any] = {
        name: _relabelled(value, y)
        for name in samples.__dataclass_fields__
        if isinstance(value := getattr(samples, name), Samples)
    }
    return replace(samples, y=y, **sources)
