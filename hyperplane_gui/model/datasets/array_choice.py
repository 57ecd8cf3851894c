"""Which columns and classes to take from a Python caller's arrays, and to take alike from more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.dataset import Dataset, Names
from hyperplane_gui.model.datasets.arrays import (
    as_labels,
    as_table,
    column_names,
    from_arrays,
    label_name,
)
from hyperplane_gui.model.held_out import TestRows

_LEFT_OUT = -1


@dataclass(frozen=True)
class ArrayChoice:
    """The keywords that choose from X and y, as the flags of these names choose from a table."""

    positive: Any = None
    negative: Any = None
    features: str | Sequence[str | int] | None = None
    """A data frame's names, or places from 0."""
    transpose: bool = False

    def read(self, X: ArrayLike, y: ArrayLike) -> tuple[Samples, Names, "ArrayReader"]:
        table = self.columns_of(X)
        if self.positive is None and self.negative is None:
            samples, names = from_arrays(table, y)
            own = _own_labels(Dataset.of(samples, names), np.asarray(y).ravel())
            indices = {label: k for k, label in enumerate(own)}
        else:
            samples, names = from_arrays(table, np.ones(len(as_table(table))))
            labels = as_labels(y, len(samples))
            own, indices = self._classes(np.unique(labels).tolist())
            found = _indices(labels, indices)
            kept = found != _LEFT_OUT
            samples = Samples.of(samples.x[kept], 1 - 2 * found[kept])
            names = replace(names, label=label_name(y), classes=tuple(map(str, own)))
        return samples, names, ArrayReader(self, names.features, own, indices)

    def feature_names(self, X: ArrayLike) -> tuple[str, ...]:
        table = self.columns_of(X)
        return column_names(table, as_table(table).shape[1])

    def columns_of(self, X: Any) -> Any:
        """X with a sample in each row, and only the chosen features."""
        if self.transpose:
            X = X.T if hasattr(X, "T") else as_table(X).T
        if self.features is None:
            return X
        wanted = self.features.split(",") if isinstance(self.features, str) else self.features
        is_frame = hasattr(X, "iloc")
        table: Any = X if is_frame else as_table(X)
        names = list(X.columns) if is_frame else []
        places = [_place(feature, names, table.shape[1]) for feature in wanted]
        if len(set(places)) < len(places):
            raise InputError("features names a column twice.")
        return table.iloc[:, places] if is_frame else table[:, places]

    def _classes(self, found: list[Any]) -> tuple[tuple[Any, ...], dict[Any, int]]:
        """The labels of +1 and −1, and the class index of each label that was `found`."""
        positive, negative = self.positive, self.negative
        for keyword, value in (("positive", positive), ("negative", negative)):
            if value is not None and value not in found:
                raise InputError(f"{keyword}={value!r} is not in y, which has {_listed(found)}.")
        if positive == negative:
            raise InputError(f"positive and negative are the same class, {positive!r}.")
        rest = [label for label in found if label not in (positive, negative)]
        if positive is None and len(rest) != 1:
            raise InputError(f"Give positive too: y has {_listed(found)}.")
        positive = rest.pop() if positive is None else found[found.index(positive)]
        if negative is not None:
            negative = found[found.index(negative)]
            return (positive, negative), dict.fromkeys(rest, _LEFT_OUT) | {positive: 0, negative: 1}
        negative = rest[0] if len(rest) == 1 else f"not {positive}"
        return (positive, negative), dict.fromkeys(rest, 1) | {positive: 0}


@dataclass(frozen=True)
class ArrayReader:
    """Reads further arrays as the training arrays were read."""

    choice: ArrayChoice
    features: tuple[str, ...]
    labels: tuple[Any, ...]
    """The caller's own label for each class of the data set."""
    indices: Mapping[Any, int]
    """The class of each of the caller's labels."""

    def values(self, X: ArrayLike) -> Floats:
        """A data frame's columns are matched by name, if the training data's had names."""
        table = self.choice.columns_of(X)
        columns = list(getattr(table, "columns", ()))
        is_named = not Names(self.features).are_plain
        if is_named and columns and all(isinstance(column, str) for column in columns):
            if missing := [name for name in self.features if name not in columns]:
                raise InputError(f"X has no column {_listed(missing)}.")
            table = table[list(self.features)]
        x = as_table(table)
        if x.shape[1] != len(self.features):
            raise InputError(
                f"X has {count(x.shape[1], 'feature')}, but the training samples have "
                f"{len(self.features):,}. Give a row for each sample."
            )
        return x

    def samples(self, X: ArrayLike, y: ArrayLike) -> tuple[Samples, Names]:
        """In the same classes, even if `y` lacks some of them."""
        x, classes = self.values(X), tuple(map(str, self.labels))
        found = _indices(as_labels(y, len(x)), self.indices)
        x, found = x[found != _LEFT_OUT], found[found != _LEFT_OUT]
        names = Names(self.features, label_name(y), classes)
        if len(classes) > 2:
            return ClassSamples.labelled(x, found, classes), names
        return Samples.of(x, 1 - 2 * found), names

    def test_rows(self, test: Any) -> TestRows:
        if not (isinstance(test, tuple | list) and len(test) == 2):
            raise InputError("test must be a pair (X, y) of further samples and their labels.")
        try:
            x = self.values(test[0])
            found = _indices(as_labels(test[1], len(x)), self.indices)
        except InputError as error:
            raise InputError(f"In test: {error}") from None
        if not (kept := found != _LEFT_OUT).any():
            raise InputError("test has no samples of the classes in use.")
        return TestRows(x[kept], found[kept], "the test arrays")


def _own_labels(dataset: Dataset, y: NDArray[Any]) -> tuple[Any, ...]:
    """A class that has no samples has only its name."""
    own = []
    for k, name in enumerate(dataset.names.classes):
        is_class = dataset.labels == k
        own.append(y[[is_class.argmax()]].tolist()[0] if is_class.any() else name)
    return tuple(own)


def _indices(labels: NDArray[Any], known: Mapping[Any, int]) -> NDArray[np.int8]:
    values, places = np.unique(labels, return_inverse=True)
    # Labels that came as objects are read as text.
    by_text = {str(label): k for label, k in known.items()} | dict(known)
    if unknown := [value for value in values.tolist() if value not in by_text]:
        raise InputError(f"y has {_listed(unknown)}, but the classes are {_listed(list(known))}.")
    return np.array([by_text[value] for value in values.tolist()], dtype=np.int8)[places]


def _place(feature: object, names: list[Any], width: int) -> int:
    if isinstance(feature, Integral) and 0 <= int(feature) < width:
        return int(feature)
    if isinstance(feature, str) and feature.strip() in names:
        return names.index(feature.strip())
    choices = f"places from 0 to {width - 1}" + (f", or {_listed(names)}" if names else "")
    raise InputError(f"X has no column {feature!r}. features takes {choices}.")


def _listed(values: list[Any]) -> str:
    return ", ".join(map(repr, values[:6])) + (", …" if len(values) > 6 else "")
