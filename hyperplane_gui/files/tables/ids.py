"""Columns that only number or name the rows. As features, they can make data falsely separable."""

import re

import numpy as np

from hyperplane_gui.files.tables.cells import normalize_name
from hyperplane_gui.files.tables.table import Column

FEATURE_NAME = re.compile(r"(x|f|feature)[\W_]?\d*", re.I)

_SAMPLE_ROWS = 1000
_LONG_TABLE_ROWS = 20
"""In a shorter table, 1, 2, 3… may well be a feature that somebody typed."""
_ID_NAME = re.compile(r"(?i:(?:.*[\W_])?ids?|id[\W_].*|row.?names?|unnamed: 0.*)|.*[a-z]I[dD]")
_SERIAL_NAME = re.compile(
    r"#|n°|№|index|idx|key|(?:sample|row|obs|case|record|patient|subject|student|customer|user)(?:id)?"
    r"|(?:.*[\W_])?(?:no|nr|num|number|code)\.?|s\W?no\.?|rownumber|observation|serial"
    r"|i|point|example|instance",
    re.I,
)


def is_id(column: Column, is_first: bool) -> bool:
    """Whether the column's name or values show it to be an id, whatever the other columns hold."""
    values = column.cells[:_SAMPLE_ROWS]
    values = values[~np.isnan(values)]
    if column.kind == "boolean" or (values != np.floor(values)).any():
        return False
    if _ID_NAME.fullmatch(column.name):
        return True
    if column.kind != "numeric" or len(values) < 3 or not np.isfinite(values).all():
        return False
    are_distinct = len(np.unique(values)) >= 0.9 * len(values)
    if _SERIAL_NAME.fullmatch(column.name):
        # A count may start again in each group of rows.
        is_next = (np.diff(values) == 1) | ((values[1:] == values[0]) & (values[:-1] > values[0]))
        return are_distinct or bool(is_next.all())
    if not are_distinct or column.numbers < _LONG_TABLE_ROWS or _has_feature_name(column):
        return False
    # Prices and salaries are long too, but they end in zeros.
    are_serials = (
        not column.is_named and np.median(values) >= 1e5 and np.mean(values % 10 == 0) < 0.5
    )
    return counts_rows(column) or (is_first and bool(_is_dense(column) or are_serials))


def counts_rows(column: Column) -> bool:
    """Whether the column rises like 1, 2, 3…, with few gaps, and has no name like x1."""
    values = column.cells[:_SAMPLE_ROWS]
    values = values[np.isfinite(values)]
    if len(values) < 3 or values[0] < 0 or _has_feature_name(column):
        return False
    is_rising = (values[1:] > values[:-1]).all() and (values == np.floor(values)).all()
    return bool(is_rising) and _is_dense(column)


def _is_dense(column: Column) -> bool:
    """Whether the column has nearly as many numbers as there are integers in its range."""
    span = float(np.nanmax(column.cells)) - float(np.nanmin(column.cells)) + 1
    return span <= 1.15 * column.numbers


def _has_feature_name(column: Column) -> bool:
    return bool(FEATURE_NAME.fullmatch(normalize_name(column.name)))
