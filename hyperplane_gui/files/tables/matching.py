"""A table of test samples, read in the columns and classes of the training data."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.tables import suggestion
from hyperplane_gui.files.tables.cells import normalize_name
from hyperplane_gui.files.tables.extraction import check_magnitudes
from hyperplane_gui.files.tables.formats import read_table
from hyperplane_gui.files.tables.messages import format_list, skipped_note
from hyperplane_gui.files.tables.table import Column, Table
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.held_out import TestRows

_NO_CLASS = -1


def read_test(
    path: Path,
    names: Names,
    progress: Progress = no_progress,
    *,
    labels: Path | None = None,
) -> TestRows:
    transpose = bool(names.origin and names.origin.transposed)
    table = read_table(path, progress, labels=labels, transpose=transpose)
    try:
        return _matched(table, names, path.name)
    except InputError as error:
        raise InputError(f"Cannot take test samples from {path}. {error}") from error


def _matched(table: Table, names: Names, source: str) -> TestRows:
    """The rows of `table` in the features and classes of `names`.

    Columns are found by name. Where either table has no names they are found by place, which is
    that in the training data's table, if they came from one.
    """
    label, features, notes = _columns(table, names)
    words = names.origin.words if names.origin else (None,) * len(features)
    x = np.column_stack([_values(*pair) for pair in zip(features, words, strict=True)])
    labels, others = _labels(label, names)
    is_whole = label.is_labelled() & ~np.isnan(x).any(axis=1)
    is_kept = is_whole & (labels != _NO_CLASS)
    if not is_kept.any():
        raise InputError("No row has a class and a number in each of the training data's columns.")
    x = x[is_kept]
    for column, values in zip(features, x.T, strict=True):
        check_magnitudes(column, values, table.lines[is_kept])
    if len(skipped := table.lines[~is_whole]):
        notes.append(skipped_note(skipped, "test row"))
    if others:
        rows = count(sum(label.classes[name] for name in others), "test row")
        notes.append(f"Left out {rows} of {format_list(others)}, which the training data lack.")
    notes += [column.number_note for column in features if column.number_note][:3]
    return TestRows(x, labels[is_kept], source, (*notes, *table.notes))


def _columns(table: Table, names: Names) -> tuple[Column, list[Column], list[str]]:
    """The label's column, those of the features, and what to say of how they were found."""
    named = {normalize_name(c.name): j for j, c in enumerate(table.columns) if c.is_named}
    named |= {column.name: j for j, column in enumerate(table.columns) if column.is_named}

    def find(name: str) -> int | None:
        return named.get(name, named.get(normalize_name(name)))

    label, found = find(names.label), [find(name) for name in names.features]
    features = [j for j in found if j is not None]
    notes = []
    if len(features) < len(found) and named and not names.are_plain:
        missing = [name for name, j in zip(names.features, found, strict=True) if j is None]
        raise InputError(f"It has no column {format_list(missing)}. {_listed(table)}")
    if len(features) < len(found):
        label, features = _by_place(table, names)
        if named or not names.are_plain:
            notes.append("Only one table names its columns, so they are matched by their order.")
    elif label is None:
        label = table.label
    if label is None:
        raise InputError(f"It has no column {names.label} for the classes. {_listed(table)}")
    return suggestion.label_column(table, label), [table.columns[j] for j in features], notes


def _by_place(table: Table, names: Names) -> tuple[int, list[int]]:
    width, wanted, origin = len(table.columns), len(names.features), names.origin
    if origin and origin.width == width:
        return origin.label, list(origin.features)
    label = suggestion.likely_labels(table, range(width))[0][0]
    features = suggestion.likely_features(table, label)
    if origin and len(features) != wanted:
        raise InputError(f"It has {count(width, 'column')}, but the first has {origin.width:,}.")
    if len(features) != wanted:
        raise InputError(
            f"It has {count(len(features), 'feature')}, but the training data have {wanted:,}, "
            "and there are no names to match them by."
        )
    return label, list(features)


def _listed(table: Table) -> str:
    return f"Its columns are {format_list([column.name for column in table.columns], limit=40)}."


def _values(column: Column, words: tuple[str, str] | None) -> Floats:
    """A few test rows may show only one of a feature's two `words`."""
    if column.error:
        raise InputError(column.error)
    if words:
        one, zero = (column.is_class(column.find_class(word) or "") for word in words)
        if not (one | zero).any():
            raise InputError(f"Its {column.name} has neither {words[0]} nor {words[1]}.")
        return np.select([one, zero], [1.0, 0.0], np.nan)
    if not column.can_be_feature:
        raise InputError(f"There are no numbers in its {column.name}.")
    return column.feature_values()


def _labels(column: Column, names: Names) -> tuple[NDArray[np.int8], list[str]]:
    """Each row's index into `names.classes`, and the table's classes that are none of them."""
    found = [column.find_class(name) for name in names.classes]
    others = [name for name in column.classes if name not in found]
    labels = np.full(len(column.cells), _NO_CLASS, dtype=np.int8)
    if found[0] and names.classes[1:] == (f"not {names.positive}",) and not found[1]:
        labels[:], others = 1, []
    # Such as 0 and 1 against −1 and 1. To take the class that matches alone would mislead.
    if others and None in found:
        raise InputError(
            f"Its classes are {format_list(column.classes)}, "
            f"but those of the training data are {format_list(names.classes)}."
        )
    for index, name in enumerate(found):
        if name is not None:
            labels[column.is_class(name)] = index
    return labels, others
