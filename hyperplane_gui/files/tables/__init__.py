"""Importing tables: read a `Table`, make a `ColumnChoice` from it, and `extract` the samples."""

from hyperplane_gui.files.tables.extraction import ImportResult, extract
from hyperplane_gui.files.tables.flags import choose
from hyperplane_gui.files.tables.formats import parse_table, read_table
from hyperplane_gui.files.tables.labels_file import features_then_labels
from hyperplane_gui.files.tables.suggestion import SAMPLES_IN_COLUMNS, Suggestion, suggest
from hyperplane_gui.files.tables.table import Column, ColumnChoice, Table

__all__ = [
    "SAMPLES_IN_COLUMNS",
    "Column",
    "ColumnChoice",
    "ImportResult",
    "Suggestion",
    "Table",
    "choose",
    "extract",
    "features_then_labels",
    "parse_table",
    "read_table",
    "suggest",
]
