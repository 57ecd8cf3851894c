"""The cells of a file, gathered block by block within the limits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.tables.cells import Cell, CellReader
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.model.datasets.limits import check_size

MAX_BYTES = 2_000_000_000
"""About what the largest table that is allowed takes in the most verbose format."""

_SPARE_COLUMNS = 5
"""Room beside the features for a label, an id and the columns that an export adds."""


class Row(NamedTuple):
    line: int
    cells: Sequence[Cell]


def check_shape(rows: int, columns: int) -> None:
    """Check a table before it is known which of its columns are features."""
    check_size("The table", rows, columns - _SPARE_COLUMNS)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"It holds or unpacks to over {MAX_BYTES / 1e9:g} GB, which is the limit.")


class Grid:
    """What every format is read into. A column without a name has an empty one."""

    def __init__(self, names: Sequence[str], readers: Sequence[CellReader]) -> None:
        check_shape(0, len(names))
        self.names = list(names)
        self.readers = list(readers)
        self.label: int | None = None
        """The label's column, where the format fixes it."""
        self.is_spreadsheet = False
        self.can_transpose = True
        self.notes: list[str] = []
        self.rows = 0
        self._blocks: list[tuple[Floats, Ints]] = []

    def add(self, cells: Floats, lines: Ints) -> None:
        self.rows += len(lines)
        check_shape(self.rows, len(self.names))
        self._blocks.append((cells, lines))

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Convert and add rows. Each must have one cell for each column."""
        if not rows:
            return
        cells = np.empty((len(rows), len(self.names)))
        for j, column in enumerate(zip(*(row.cells for row in rows), strict=True)):
            cells[:, j] = list(map(self.readers[j].__getitem__, column))
        self.add(cells, np.array([row.line for row in rows]))

    def to_arrays(self) -> tuple[Floats, Ints]:
        """The cells (m, n), stored by column, and the line (m,) that each row came from."""
        cells = np.empty((self.rows, len(self.names)), order="F")
        lines = np.empty(self.rows, np.int64)
        start = 0
        for block, block_lines in self._blocks:
            rows, width = slice(start, start + len(block)), block.shape[1]
            cells[rows, :width], lines[rows] = block, block_lines
            # A column may have been added after this block, by a JSON record with a new key.
            cells[rows, width:] = np.nan
            start = rows.stop
        return cells, lines
