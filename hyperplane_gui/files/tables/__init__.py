"""Data tables in: read a file into a `Table`, make a `Choice` of its columns, `extract` samples."""

from hyperplane_gui.files.tables.extraction import Reading, extract
from hyperplane_gui.files.tables.flags import choose
from hyperplane_gui.files.tables.formats import parse_table, read_table
from hyperplane_gui.files.tables.labels_file import features_then_labels
from hyperplane_gui.files.tables.suggestion import Suggestion, suggest
from hyperplane_gui.files.tables.table import Choice, Column, Table

__all__ = [
    "Choice",
    "Column",
    "Reading",
    "Suggestion",
    "Table",
    "choose",
    "extract",
    "features_then_labels",
    "parse_table",
    "read_table",
    "suggest",
]
