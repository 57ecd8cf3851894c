"""Labels that come in a file of their own, one for each row of the features."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.columns import with_unique_names
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.maths.notation import count

_LABELS_NAME = re.compile(r"label|target|class(?!if)|(?<![a-z])y(?![a-z])|^yt|^y$", re.I)


def features_then_labels(one: Path, other: Path) -> tuple[Path, Path]:
    """Of two files, the labels are in the one that is named so, or else in the smaller."""

    def likelihood(path: Path) -> tuple[bool, int]:
        return bool(_LABELS_NAME.search(path.stem)), -path.stat().st_size if path.exists() else 0

    return (other, one) if likelihood(one) > likelihood(other) else (one, other)


def with_labels(table: Table, labels: Table) -> Table:
    """`table` with the last column of `labels` as its label. An id may stand before that column."""
    if labels.rows != table.rows or not labels.columns:
        found, needed = count(labels.rows, "label"), count(table.rows, "row")
        raise InputError(f"It has {found}, but the features have {needed}.")
    *ids, label = labels.columns
    if len(ids) > 1 or any(len(set(one.texts(100))) < min(labels.rows, 100) for one in ids):
        raise InputError(f"It has {len(labels.columns)} columns, but labels need just one.")
    for one in ids:
        twin = next((c for c in table.columns if c.name == one.name and c.is_named), None)
        # Words are equal if they came in the same order, since that gives them the same codes.
        if twin and not (twin.words == one.words and np.array_equal(twin.cells, one.cells, True)):
            raise InputError(f"Its {one.name} differs from the features'. Sort both files alike.")
    label = label if label.is_named else replace(label, name=f"column {len(table.columns) + 1}")
    columns = with_unique_names([*table.columns, label])
    notes = (*table.notes, *labels.notes)
    return replace(table, columns=columns, label=len(table.columns), derived=(), notes=notes)
