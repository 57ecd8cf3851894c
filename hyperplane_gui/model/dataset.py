"""A data set: the values as they were given, their classes and their names."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classes.samples import ClassSamples, class_titles
from hyperplane_gui.maths.classifier.feature_map import CurvedMap, FeatureMap, Identity
from hyperplane_gui.maths.classifier.kernel_map import KernelMap
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import subscript


class TableOrigin(NamedTuple):
    """How a data set was taken from a table, so that a table of test samples can be read alike."""

    width: int
    """How many columns the table has. They count from 0."""
    label: int
    features: tuple[int, ...]
    words: tuple[tuple[str, str] | None, ...]
    """For each feature that is two words, the one read as 1 and the one read as 0."""
    transposed: bool


@dataclass(frozen=True)
class Names:
    """What a data set calls itself, its columns and its classes. All of it is the user's text."""

    features: tuple[str, ...]
    label: str = "y"
    classes: tuple[str, ...] = ("+1", "−1")
    """Of two classes, the first is +1."""
    title: str = ""
    origin: TableOrigin | None = field(default=None, compare=False)

    @classmethod
    def plain(cls, features: int, title: str = "") -> "Names":
        return cls(tuple(f"x{subscript(i + 1)}" for i in range(features)), title=title)

    @property
    def are_plain(self) -> bool:
        """Whether the features are only numbered: x₁, x₂, …"""
        return self.features == Names.plain(len(self.features)).features

    @property
    def titles(self) -> tuple[str, ...]:
        return class_titles(self.classes)

    @property
    def positive(self) -> str:
        return self.classes[0]

    @property
    def negative(self) -> str:
        return self.classes[1]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Rows that are kept from training, in the same columns and classes as the training rows."""

    x: Floats
    labels: NDArray[np.int8]
    before: Ints
    """How many training rows come before each in the whole table, (k,), in rising order."""
    source: str = ""
    """The title of the table that they came from, if they were not drawn from the data set."""
    cache: Cache = field(default_factory=Cache, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.labels)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Data sets compare by identity. An edit makes a new one with the same `id`."""

    x: Floats
    """The values as given, (m, n). No feature map ever changes them."""
    labels: NDArray[np.int8]
    """Each row's class, as an index into `names.classes`, (m,)."""
    names: Names
    id: object = field(default_factory=object)
    held_out: HeldOut | None = None
    """They are no part of `x`, so nothing that learns from `x` can see them."""
    _problems: dict[tuple[FeatureMap, int], Samples] = field(
        default_factory=dict, init=False, repr=False
    )
    _classed: dict[FeatureMap, ClassSamples] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        self.x.flags.writeable = self.labels.flags.writeable = False

    @classmethod
    def of(cls, samples: Samples, names: Names) -> "Dataset":
        if isinstance(samples, ClassSamples):
            return cls(samples.x, samples.labels, replace(names, classes=samples.classes))
        dataset = cls(samples.x, class_indices(samples.y), names)
        dataset._problems[Identity(), 0] = samples
        return dataset

    def __len__(self) -> int:
        return len(self.labels)

    def problem(self, feature_map: FeatureMap, positive: int) -> Samples:
        """The rows in feature space, with class `positive` as +1 and every other class as −1.

        The same arguments always give the same object.
        """
        key = feature_map, positive
        if key not in self._problems:
            if isinstance(feature_map, Identity):
                y = (self.labels == positive).view(np.int8) * np.int8(2) - np.int8(1)
                samples = Samples(self.x, y)
            else:
                samples = feature_map.mapped_samples(self.problem(Identity(), positive))
            self._problems.setdefault(key, samples)
        return self._problems[key]

    def class_samples(self, feature_map: FeatureMap) -> ClassSamples:
        """The rows in feature space, each with its class. The same map gives the same object."""
        if feature_map not in self._classed:
            first = self.problem(feature_map, 0)
            self._classed.setdefault(
                feature_map, ClassSamples.over(first, self.labels, self.names.classes)
            )
        return self._classed[feature_map]

    def all_samples(self, feature_map: FeatureMap) -> Samples:
        """`class_samples`, or of two classes the first against the second."""
        several = len(self.names.classes) > 2
        return self.class_samples(feature_map) if several else self.problem(feature_map, 0)

    def test_set(self, feature_map: FeatureMap) -> "Dataset | None":
        """The held-out rows as a data set. It is kept while the feature map is in use."""
        held = self.held_out
        return held.cache.of(_test_set)(held, self.names, self.id, feature_map) if held else None

    def arrays(self) -> Iterator[NDArray[Any]]:
        """Every array that it keeps in memory. Edits of one data set share some of them."""
        yield from (self.x, self.labels)
        if self.held_out:
            yield self.held_out.x
        for (feature_map, _), samples in list(self._problems.items()):
            if not isinstance(feature_map, KernelMap):  # Its Gram matrix is not kept.
                yield from (samples.x, samples.y)

    def with_row(self, row: int, values: Floats, in_use: FeatureMap) -> "Dataset":
        """This data set with other `values` (n,) in one row, ready for the map that is `in_use`."""
        changed = replace(self, x=_with_row(self.x, row, values))
        # Copying is several times as quick as mapping every row again, which a drag needs.
        for (feature_map, positive), old in list(self._problems.items()):
            given = changed._problems.setdefault((Identity(), positive), Samples(changed.x, old.y))
            if feature_map != in_use or isinstance(feature_map, Identity | KernelMap):
                continue
            if isinstance(feature_map, CurvedMap):
                mapped = feature_map.with_row(old, given, row)
            else:
                mapped = feature_map.mapped_samples(
                    given, _with_row(old.x, row, feature_map(values))
                )
            changed._problems[feature_map, positive] = mapped
        return changed

    def with_label(self, row: int, label: int) -> "Dataset":
        labels = self.labels.copy()
        labels[row] = label
        return replace(self, labels=labels)

    def with_rows(self, x: Floats, label: int) -> "Dataset":
        """This data set with the rows `x` (k, n) of one class added at the end."""
        labels = np.append(self.labels, np.full(len(x), label, dtype=np.int8))
        return replace(self, x=np.vstack([self.x, x]), labels=labels)

    def with_names(self, names: Names) -> "Dataset":
        """It shares the samples, so that a run on them goes on."""
        renamed = replace(self, names=names)
        renamed._problems.update(self._problems)
        renamed._classed.update(self._classed if names.classes == self.names.classes else {})
        return renamed

    def with_held_out(self, held_out: HeldOut | None) -> "Dataset":
        """It shares the training samples, so that a run on them goes on."""
        changed = replace(self, held_out=held_out)
        changed._problems.update(self._problems)
        changed._classed.update(self._classed)
        return changed

    def without_rows(self, rows: Ints) -> "Dataset":
        x, labels, held = np.delete(self.x, rows, 0), np.delete(self.labels, rows), self.held_out
        if held:
            held = replace(held, before=held.before - np.searchsorted(np.unique(rows), held.before))
        return replace(self, x=x, labels=labels, held_out=held)


def _test_set(held: HeldOut, names: Names, id: object, cache_key: FeatureMap) -> Dataset:
    """A new one for each feature map, so that the features of an old map are freed."""
    return Dataset(held.x, held.labels, names, id)


def class_indices(y: NDArray[np.int8]) -> NDArray[np.int8]:
    """Labels of +1 and −1 as the class indices 0 and 1."""
    return (y < 0).view(np.int8)


def _with_row(x: Floats, row: int, values: Floats) -> Floats:
    x = x.copy()
    x[row] = values
    return x
