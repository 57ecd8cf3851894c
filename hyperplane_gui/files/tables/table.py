"""A table as it was read, and a choice of the columns and classes to take from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hyperplane_gui.files.numerals import parse_numeral, shortest_text
from hyperplane_gui.files.tables.cells import normalize_name, word_codes
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.model.datasets.classes import positive_class

Kind = Literal["numeric", "boolean", "id", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """The header's name for it, or else "column 3"."""
    kind: Kind
    classes: Mapping[str, int]
    """The rows of each class, in sort order. Empty unless the column could be a label."""
    cells: Floats
    """NaN wherever there is no number."""
    words: tuple[str, ...]
    numbers: int
    """How many of the cells are numbers."""
    is_named: bool
    spelling_note: str | None = None
    """Which spellings were merged into one class. It is shown if this column is the label."""
    number_note: str | None = None
    """How a number that could be misread was read. It is shown if this column is a feature."""
    error: str | None = None
    """Why the column cannot be a feature, though it holds numbers."""

    @property
    def binary_words(self) -> tuple[str, str] | None:
        """In a column of exactly two words, the one that stands for 1 and the one for 0."""
        if self.numbers or len(self.classes) != 2:
            return None
        first, second = self.classes
        return (first, second) if positive_class([first, second]) == first else (second, first)

    @property
    def can_be_feature(self) -> bool:
        return bool(self.numbers or self.binary_words)

    def feature_values(self) -> Floats:
        """The values (m,) of this column as a feature. A missing one is NaN."""
        if words := self.binary_words:
            return np.select([self.is_class(word) for word in words], [1.0, 0.0], np.nan)
        return self.cells

    def texts(self, rows: int) -> list[str]:
        cells = self.cells[:rows]
        words = ("", *self.words)
        return [
            words[code] if np.isnan(cell) else shortest_text(cell)
            for cell, code in zip(cells, word_codes(cells), strict=True)
        ]

    def find_class(self, value: str) -> str | None:
        """The class that `value` means: the same number, or the same word in any letter case."""
        if value in self.classes:
            return value
        spellings = {normalize_name(value), *map(shortest_text, parse_numeral(value).values())}
        return next((name for name in self.classes if normalize_name(name) in spellings), None)

    def is_labelled(self) -> Bools:
        """Which rows are of any class."""
        codes = [code for code, word in enumerate(self.words, 1) if word in self.classes]
        return np.isin(word_codes(self.cells), codes, kind="sort") | np.isfinite(self.cells)

    def is_class(self, name: str) -> Bools:
        """Which rows are of the class `name`."""
        if name not in self.classes:
            return np.zeros(len(self.cells), dtype=bool)
        if name in self.words:
            return np.equal(word_codes(self.cells), self.words.index(name) + 1)
        return np.equal(self.cells, float(name))


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    columns: tuple[Column, ...]
    lines: Ints
    """The line of the file, from 1, that each row came from."""
    label: int | None = None
    """The label's column, where the format fixes it."""
    derived: tuple[int, ...] = ()
    """The columns that an export added, which are results and not data."""
    notes: tuple[str, ...] = ()
    can_transpose: bool = True
    """False if the format itself says which values belong to one sample."""
    transposed: bool = False

    @property
    def rows(self) -> int:
        return len(self.lines)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows as they were understood. A missing value is empty."""
        texts = [column.texts(rows) for column in self.columns]
        return [list(row) for row in zip(*texts, strict=True)]


@dataclass(frozen=True)
class ColumnChoice:
    """Columns count from 0. Where all rows are of class −1, `positive` is no class of the table."""

    label: int
    positive: str
    negative: str | None
    """None is all the other classes."""
    features: tuple[int, ...]
    every_class: bool = False
    """Whether it takes all of three to ten classes, and not `positive` and `negative`."""
