"""A table as it was read, and a choice of what to take from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hyperplane_gui.files.numerals import readings, spell
from hyperplane_gui.files.tables.cells import TRUTHS, folded, word_codes
from hyperplane_gui.maths.arrays import Bools, Floats, Ints

Kind = Literal["numeric", "truth", "id", "text"]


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
    note: str | None = None
    refusal: str | None = None
    """What to say when the column is used, and why it cannot be."""

    def texts(self, rows: int) -> list[str]:
        cells = self.cells[:rows]
        words = ("", *self.words)
        return [
            words[code] if np.isnan(cell) else spell(cell)
            for cell, code in zip(cells, word_codes(cells), strict=True)
        ]

    def find_class(self, value: str) -> str | None:
        """The class that `value` means: the same number, or the same word in any letter case."""
        spellings = {folded(value), *map(spell, readings(value).values())}
        return next((name for name in self.classes if folded(name) in spellings), None)

    def is_labelled(self) -> Bools:
        """Which rows are of any class."""
        codes = [code for code, word in enumerate(self.words, 1) if word in self.classes]
        return np.isin(word_codes(self.cells), codes, kind="sort") | np.isfinite(self.cells)

    def holds(self, name: str) -> Bools:
        """Which rows are of the class `name`."""
        if name not in self.classes:
            return np.zeros(len(self.cells), dtype=bool)
        if self.kind == "truth":
            return np.equal(self.cells, TRUTHS[folded(name)])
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

    @property
    def rows(self) -> int:
        return len(self.lines)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows as they were understood. A missing value is empty."""
        texts = [column.texts(rows) for column in self.columns]
        return [list(row) for row in zip(*texts, strict=True)]


@dataclass(frozen=True)
class Choice:
    """Columns count from 0. Where all rows are of class −1, `positive` is no class of the table."""

    label: int
    positive: str
    negative: str | None
    """None is all the other classes."""
    features: tuple[int, ...]
