"""Samples and weights from a Python caller's lists, arrays or data frames."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.samples import MAX_CLASSES, ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, Samples
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.classes import class_sign, positive_class
from hyperplane_gui.model.datasets.limits import check_size


def from_arrays(X: ArrayLike, y: ArrayLike) -> tuple[Samples, Names]:
    """Copy `X`, (m, n) or (m,) for one feature, with labels `y` (m,) of at most ten values."""
    x = as_table(X)
    labels = as_labels(y, len(x))
    names = Names(column_names(X, x.shape[1]), label_name(y))
    if classes := _several(labels):
        return ClassSamples.labelled(x, *classes), replace(names, classes=classes[1])
    signs, names = _signs(labels, names)
    return Samples(x, signs), names


def column_names(X: object, columns: int) -> tuple[str, ...]:
    """A data frame's own, or else x₁, x₂, …"""
    names = getattr(X, "columns", [getattr(X, "name", None)])
    is_named = len(names) == columns and all(isinstance(name, str) for name in names)
    return tuple(names) if is_named else Names.plain(columns).features


def label_name(y: object) -> str:
    return name if isinstance(name := getattr(y, "name", None), str) else Names.label


def label_array(labels: Sequence[Any]) -> NDArray[Any]:
    """Labels of different types stay as they are, where numpy would make them all text."""
    return np.array(labels, dtype=object if len(set(map(type, labels))) > 1 else None)


def as_weights(w: ArrayLike, b: ArrayLike) -> Weights:
    """Of several classes, stacked."""
    # Flattening lets scikit-learn's coef_ (1, n) and intercept_ (1,) in as they are.
    normal, offset = as_numbers(w, "w"), as_numbers(b, "b").ravel()
    rows = normal if normal.ndim == 2 and len(normal) > 2 else normal.reshape(1, -1)
    if rows.shape[1] == 1 and len(offset) == 1:  # A column is one class's weights.
        rows = rows.T
    if len(offset) not in (1, len(rows)):
        wanted = "one number" if len(rows) == 1 else "a number for each row of w"
        raise InputError(f"b must be {wanted}, not {len(offset)}.")
    weights = Weights.from_vector(np.column_stack([rows, np.resize(offset, len(rows))]).ravel())
    if not np.abs(weights.vector).max() <= MAX_MAGNITUDE:
        raise InputError(f"w and b must be finite and at most {MAX_MAGNITUDE:g} in size.")
    return weights


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """A copy of `values` as floats, or an InputError about the argument `name`."""
    if hasattr(values, "toarray"):
        raise InputError(f"{name} is sparse. Pass {name}.toarray().")
    try:
        given = np.asarray(values)
        # numpy.ma takes longer to import than a small run takes to train.
        is_masked = type(values) not in (list, tuple, np.ndarray) and np.ma.is_masked(values)
        if given.dtype.kind in "cmMV" or is_masked:
            raise TypeError("it has complex, time, record or masked values")
        return np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be real numbers, in rows of one length: {error}") from None


def as_table(X: ArrayLike) -> Floats:
    x = as_numbers(X, "X")
    if x.ndim == 1:
        x = x.reshape(-1, 1)
    if x.ndim != 2 or x.shape[1] == 0:
        raise InputError(f"X must have a row a sample and a column a feature, not shape {x.shape}.")
    check_size("X", *x.shape)
    _check_values(x)
    return x


def _check_values(x: Floats) -> None:
    # Ordinary data pass this one quick test. NaN fails every comparison, so it fails these too.
    # Not a dot product: its threads would go on spinning and slow the training that follows.
    with np.errstate(all="ignore"):
        if np.einsum("ij,ij", x, x) < MAX_MAGNITUDE**2:
            return
    usable = np.abs(x) <= MAX_MAGNITUDE
    if not usable.all():
        row, column = divmod(int(usable.argmin()), x.shape[1])
        raise InputError(
            f"X has {x[row, column]:g} in row {row + 1}, column {column + 1} (counting from 1). "
            f"Values must be finite and at most {MAX_MAGNITUDE:g} in size."
        )


def as_labels(y: ArrayLike, rows: int) -> NDArray[Any]:
    try:
        labels = np.asarray(y)
    except ValueError:
        raise InputError("y must be one label a sample, not rows of different lengths.") from None
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"X has {count(rows, 'row')}, so y needs {count(rows, 'label')}, "
            f"but its shape is {labels.shape}."
        )
    labels = labels.ravel()
    if labels.dtype.kind in "OSU":
        labels = labels.astype(str)
        missing = np.isin(labels, ["nan", "<NA>", "NaT", ""])
        missing |= [value is None for value in np.asarray(y).ravel().tolist()]
    else:
        missing = ~np.isfinite(labels)
    if missing.any():
        raise InputError(f"y has no usable label in row {missing.argmax() + 1} (counting from 1).")
    return labels


def _several(labels: NDArray[Any]) -> tuple[NDArray[np.int8], tuple[str, ...]] | None:
    """Each label's index among the sorted classes, and their names, if there are more than two."""
    found: list[Any] = []
    left = np.ones(len(labels), dtype=bool)
    # Comparing with each class in turn is several times as quick as sorting all the labels.
    while left.any() and len(found) <= MAX_CLASSES:
        found.append(labels[left.argmax()])
        left &= labels != found[-1]
    if len(found) > MAX_CLASSES:
        every = np.unique(labels)
        raise InputError(
            f"y has {len(every):,} classes ({', '.join(map(str, every[:4]))}, …), but at most "
            f"{MAX_CLASSES} can be used together. Pass the rows of some classes, or "
            "positive=VALUE for one against the rest."
        )
    if len(found) <= 2:
        return None
    found.sort()
    indices = np.zeros(len(labels), dtype=np.int8)
    for k, value in enumerate(found):
        indices += (labels == value) * np.int8(k)
    return indices, tuple(map(str, found))


def _signs(labels: NDArray[Any], names: Names) -> tuple[NDArray[np.int8], Names]:
    """The labels as ±1, and `names` with what each class was called."""
    if not len(labels):
        return np.zeros(0, dtype=np.int8), names
    is_first = labels == labels[0]
    other = labels[is_first.argmin()]
    first, second = str(labels[0]), str(other)
    if first == second:
        sign = class_sign(first)
        classes = (first, names.negative) if sign > 0 else (names.positive, first)
    else:
        sign = 1 if positive_class([first, second]) == first else -1
        classes = (first, second) if sign > 0 else (second, first)
    names = replace(names, classes=classes)
    return (is_first.view(np.int8) * np.int8(2 * sign) - np.int8(sign)), names
