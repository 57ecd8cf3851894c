"""The cells of a file, gathered block by block within the limits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hyperplane_gui.files.tables.cells import CellReader
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.model.datasets.limits import check_size

_SPARE_COLUMNS = 5
"""Room beside the features for a label, an id and the columns that an export adds."""


class Row(NamedTuple):
    line: int
    texts: Sequence[str]


def check_shape(rows: int, columns: int) -> None:
    """Check a table before it is known which of its columns are features."""
    check_size("The table", rows, columns - _SPARE_COLUMNS)


class Grid:
    """What every format is read into. A column without a name has an empty one."""

    def __init__(self, names: Sequence[str], readers: Sequence[CellReader]) -> None:
        check_shape(0, len(names))
        self.names = names
        self.readers = readers
        self.label: int | None = None
        """The label's column, where the format fixes it."""
        self.notes: list[str] = []
        self._rows = 0
        self._cells: list[Floats] = [np.empty((0, len(names)))]
        self._lines: list[Ints] = [np.empty(0, np.int64)]

    def add(self, cells: Floats, lines: Ints) -> None:
        self._rows += len(lines)
        check_shape(self._rows, len(self.names))
        self._cells.append(cells)
        self._lines.append(lines)

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Add rows of text. Each must have one text for each column."""
        if not rows:
            return
        cells = np.empty((len(rows), len(self.names)))
        for j, texts in enumerate(zip(*(row.texts for row in rows), strict=True)):
            cells[:, j] = list(map(self.readers[j].__getitem__, texts))
        self.add(cells, np.array([row.line for row in rows]))

    def gathered(self) -> tuple[Floats, Ints]:
        """The cells (m, n), stored by column, and the line (m,) that each row came from."""
        cells = np.empty((self._rows, len(self.names)), order="F")
        return np.concatenate(self._cells, out=cells), np.concatenate(self._lines)
