"""Where the header and the data lie among the first rows of a sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.numerals import Mark, decimal_mark
from hyperplane_gui.files.tables.cells import CellReader, folded, is_number, is_word, tidy
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape

HEAD_ROWS = 100
"""How many rows decide the layout."""

ROW_NAMES = "row name"
"""What the first column is called when the header leaves it out, as R and pandas do."""

_BEYOND_CHANCE = 10
"""How many rows or columns it takes to show that a row of numbers is a header."""


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    first_line: int
    """Where the data start."""
    marks: tuple[Mark | None, ...]
    keeps_gaps: bool
    """Whether an empty cell holds its place, which it cannot between spaces."""
    header: Sequence[str] | None = None

    def grid(self, guess: Mark | None = None) -> Grid:
        """An empty grid, which falls back on `guess` where no decimal mark is proven."""
        grid = Grid(self.names, [CellReader(mark, guess) for mark in self.marks])
        if self.header and any(map(is_number, self.header)):
            grid.notes.append("The numbers in the first row are taken as column names.")
        return grid

    def fitted(self, rows: Iterable[Row]) -> list[Row]:
        """The data among `rows`, each as wide as the table."""
        width = len(self.names)
        return [
            row if len(row.texts) == width else Row(row.line, self._resized(row.texts))
            for row in rows
            if row.line >= self.first_line and row.texts != self.header
        ]

    def _resized(self, texts: Sequence[str]) -> list[str]:
        width = len(self.names)
        # With a cell too many or too few, there is no telling which value is in which column.
        is_shifted = _extent(texts) > width or not self.keeps_gaps
        return _padded([] if is_shifted else texts, width)


def find_layout(
    head: Sequence[Row], comment: Row | None = None, *, keeps_gaps: bool = True
) -> Layout:
    """The layout of a table that starts with `head`. The `comment` above may be its header."""
    check_shape(0, max((_extent(row.texts) for row in head), default=0))
    body = _Body([row.texts for row in head if any(map(is_number, row.texts))], keeps_gaps)
    start = next((i for i, row in enumerate(head) if body.is_typical(row.texts)), 0)
    headers = [row for row in reversed(head[:start]) if body.is_header(row.texts)]
    # Of several, the fullest: a row of units or of group titles has gaps and repeats.
    header = max(headers, key=lambda row: len(set(filter(None, row.texts))), default=None)
    if header is None:
        while start and body.is_damaged(head[start - 1].texts):
            start -= 1
        if _is_numeric_header(head[start].texts, [row.texts for row in head[start + 1 :]]):
            header = head[start]
        elif comment and body.is_header(comment.texts):
            header = comment

    first_line = head[start].line
    if header:
        below = next((row for row in head if row.line > header.line), header)
        first_line = (below if body.is_units(below.texts) else header).line + 1
    names = body.names(header.texts) if header else [""] * body.width
    rows = [_padded(row.texts, len(names)) for row in head if row.line >= first_line]
    common = decimal_mark(text for row in rows for text in row)
    marks = tuple(decimal_mark(row[j] for row in rows) or common for j in range(len(names)))
    return Layout(tuple(names), first_line, marks, keeps_gaps, header.texts if header else None)


class _Body:
    """What most of the rows that hold a number look like."""

    def __init__(self, rows: Sequence[Sequence[str]], keeps_gaps: bool) -> None:
        if not rows:
            raise InputError("No numbers were found. A table needs a column of them and a label.")
        self.keeps_gaps = keeps_gaps
        self.width = _commonest(map(len, rows))
        self.extent = _commonest(map(_extent, rows))
        self.filled = _commonest(map(_filled, rows))
        columns = list(zip(*(_padded(row, self.width) for row in rows), strict=True))
        self.numeric = [j for j, column in enumerate(columns) if _surplus_of_numbers(column) > 0]
        first = [row[0] for row in rows if row[0]]
        self.has_row_names = 0 < len(set(first)) == len(first) and all(
            text.isdecimal() or is_word(text) for text in first
        )

    def is_typical(self, texts: Sequence[str]) -> bool:
        measured = self._measured(texts)
        return (
            self.filled <= _filled(texts)
            and _extent(texts) <= self.width
            and any(map(is_number, measured))
            and not any(map(is_word, measured))
        )

    def is_damaged(self, texts: Sequence[str]) -> bool:
        """Whether this is data with a gap or a stray word, and no title."""
        surplus = _surplus_of_numbers(self._measured(texts))
        return surplus > 0 or (surplus == 0 and _filled(texts) == self.filled)

    def is_header(self, texts: Sequence[str]) -> bool:
        spans = len(texts) >= self.extent if self.keeps_gaps else len(texts) == self.width
        return (
            (spans or self._lacks_first_name(texts))
            and 2 * _filled(texts) > self.filled
            and _surplus_of_numbers(self._measured(texts)) < 0
        )

    def is_units(self, texts: Sequence[str]) -> bool:
        """Whether this is a row like cm, kg. One word alone may be a stray in the data."""
        return not any(map(is_number, texts)) and sum(map(is_word, self._measured(texts))) > 1

    def names(self, header: Sequence[str]) -> list[str]:
        names = [""] * self._lacks_first_name(header) + [tidy(text) for text in header]
        if self.has_row_names and not names[0]:
            names[0] = ROW_NAMES
        return _padded(names, max(self.width, _extent(names)))

    def _lacks_first_name(self, header: Sequence[str]) -> bool:
        return self.has_row_names and len(header) == self.extent - 1

    def _measured(self, texts: Sequence[str]) -> list[str]:
        return [texts[j] for j in self.numeric if j < len(texts)]


def _is_numeric_header(texts: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether these are names like 0,1,2 or 2019,2020,class: rising, and alien to the label."""
    numbers = [int(text.strip()) for text in texts if text.strip().isdecimal() and len(text) < 10]
    words = [j for j, text in enumerate(texts) if is_word(text)]
    if len(numbers) + len(words) < _filled(texts):
        return False
    counts_columns = len(numbers) > 2 and numbers == list(range(len(numbers)))
    if counts_columns and len(numbers) >= _BEYOND_CHANCE:
        return True
    if not (counts_columns or (words and len(below) >= _BEYOND_CHANCE)):
        return False
    columns = {
        j: {folded(row[j]) for row in below if j < len(row)} for j in words or [_extent(texts) - 1]
    }
    return numbers == sorted(set(numbers)) and any(
        folded(texts[j]) not in values and 2 * len(values) < len(below)
        for j, values in columns.items()
    )


def _surplus_of_numbers(texts: Sequence[str]) -> int:
    return sum(map(is_number, texts)) - sum(map(is_word, texts))


def _commonest(sizes: Iterable[int]) -> int:
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size))


def _filled(texts: Sequence[str]) -> int:
    return sum(bool(text.strip()) for text in texts)


def _extent(texts: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return max((j + 1 for j, text in enumerate(texts) if text.strip()), default=0)


def _padded(texts: Sequence[str], width: int) -> list[str]:
    return [*texts[:width], *[""] * (width - len(texts))]
