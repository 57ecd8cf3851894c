"""Where the header and the data lie among the first rows of a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.numerals import DecimalMark, decimal_mark
from hyperplane_gui.files.tables.cells import (
    Cell,
    CellReader,
    cell_text,
    clean_text,
    is_number,
    is_word,
    normalize_name,
)
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape

HEAD_ROWS = 100
"""How many rows decide the layout."""

ROW_NAMES = "row name"
"""What the first column is called when the header leaves it out, as R and pandas do."""

_BLOCK_CELLS = 20_000
_MIN_EVIDENCE = 10
"""How many rows or columns it takes to show that a row of numbers is a header."""


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    first_line: int
    """Where the data start."""
    marks: tuple[DecimalMark | None, ...]
    keeps_gaps: bool
    """Whether an empty cell holds its place, which it cannot between spaces."""
    header: Sequence[str] | None = None

    def grid(self, guess: DecimalMark | None = None) -> Grid:
        """An empty grid, which falls back on `guess` where the values show no decimal mark."""
        grid = Grid(self.names, [CellReader(mark, guess) for mark in self.marks])
        if self.header and any(map(is_number, self.header)):
            grid.notes.append("The numbers in the first row are taken as column names.")
        return grid

    def data_rows(self, rows: Iterable[Row]) -> list[Row]:
        """The data among `rows`, each as wide as the table."""
        width = len(self.names)
        return [
            row if len(row.cells) == width else Row(row.line, self._resized(row.cells))
            for row in rows
            if row.line >= self.first_line and row.cells != self.header
        ]

    def _resized(self, cells: Sequence[Cell]) -> list[str]:
        width, texts = len(self.names), _texts(cells)
        # With a cell too many or too few, there is no telling which value is in which column.
        is_shifted = _extent(texts) > width or not self.keeps_gaps
        return _padded([] if is_shifted else texts, width)


def read_rows(rows: Iterator[Row], guess: DecimalMark | None = None) -> Grid:
    """Read rows that are already split into cells. `guess` is the format's usual decimal mark."""
    head = list(islice(rows, HEAD_ROWS))
    layout = find_layout(head)
    grid = layout.grid(guess)
    rows = chain(head, rows)
    while block := list(islice(rows, _BLOCK_CELLS // (len(layout.names) + 1))):
        grid.add_rows(layout.data_rows(block))
    return grid


def transposed(rows: Iterable[Row]) -> Iterator[Row]:
    """The columns of `rows` as rows, numbered from 1. A row with a single cell is a title."""
    kept: list[Row] = []
    for count, row in enumerate(rows, 1):
        check_shape(len(row.cells) - 1, count)
        if sum(cell != "" for cell in row.cells) > 1:
            kept.append(row)
            if len(row.cells) != len(kept[0].cells):
                raise InputError(f"Rows {kept[0].line:,} and {row.line:,} differ in length.")
    for number, cells in enumerate(zip(*(row.cells for row in kept), strict=True), 1):
        if any(cell != "" for cell in cells):
            yield Row(number, cells)


def find_layout(
    head: Sequence[Row], comment: Row | None = None, *, keeps_gaps: bool = True
) -> Layout:
    """The layout of a table that starts with `head`. The `comment` above may be its header."""
    if not head:
        raise InputError("It is empty: there are no rows of data.")
    rows = [_texts(row.cells) for row in head]
    check_shape(0, max(map(_extent, rows)))
    with_numbers = [row for row in rows if any(map(is_number, row))]
    body = _Body(with_numbers or rows, keeps_gaps)
    start = next((i for i, row in enumerate(rows) if body.is_typical(row)), 0)
    headers = [i for i in reversed(range(start)) if body.is_header(rows[i])]
    # Of several, take the fullest: a row of units or of group titles has gaps and repeats.
    index = max(headers, key=lambda i: len(set(filter(None, rows[i]))), default=None)
    if index is None:
        while start and body.is_damaged(rows[start - 1]):
            start -= 1
        is_header = _is_numeric_header if with_numbers else _is_header_of_words
        index = start if is_header(rows[start], rows[start + 1 :]) else None

    if index is not None:
        header = rows[index]
        has_units = index + 1 < len(rows) and body.is_units(rows[index + 1])
        first_line = head[index + has_units].line + 1
    elif comment and body.is_header(_texts(comment.cells)):
        header = _texts(comment.cells)
        first_line = head[0].line + body.is_units(rows[0])
    else:
        header, first_line = None, head[start].line
    names = body.names(header) if header else [""] * body.width
    marks = _decimal_marks([row.cells for row in head if row.line >= first_line], len(names))
    return Layout(tuple(names), first_line, marks, keeps_gaps, header)


def _decimal_marks(rows: Sequence[Sequence[Cell]], width: int) -> tuple[DecimalMark | None, ...]:
    """Each column's own mark, or else the table's. A stored number shows no mark."""
    texts = [_padded([c if isinstance(c, str) else "" for c in row], width) for row in rows]
    common = decimal_mark(chain.from_iterable(texts))
    return tuple(decimal_mark(row[j] for row in texts) or common for j in range(width))


class _Body:
    """What most of the rows that hold a number look like."""

    def __init__(self, rows: Sequence[Sequence[str]], keeps_gaps: bool) -> None:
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
        names = [clean_text(text) for text in header]
        if self._lacks_first_name(header):
            names.insert(0, "")
        if self.has_row_names and not names[0]:
            names[0] = ROW_NAMES
        return _padded(names, max(self.width, _extent(names)))

    def _lacks_first_name(self, header: Sequence[str]) -> bool:
        return self.has_row_names and len(header) == self.extent - 1

    def _measured(self, texts: Sequence[str]) -> list[str]:
        return [texts[j] for j in self.numeric if j < len(texts)]


def _is_numeric_header(texts: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether these are names like 0,1,2 or 2019,2020,class: rising, and no class of the label."""
    numbers = [int(text.strip()) for text in texts if text.strip().isdecimal() and len(text) < 10]
    words = [j for j, text in enumerate(texts) if is_word(text)]
    if len(numbers) + len(words) < _filled(texts):
        return False
    counts_columns = len(numbers) > 1 and numbers == list(range(len(numbers)))
    # pandas numbers the columns from 0, and writes every float with a point.
    are_floats = len(below) > 2 and all("." in text for row in below for text in row)
    if counts_columns and (are_floats or len(numbers) >= _MIN_EVIDENCE):
        return True
    counts_columns &= len(numbers) > 2
    if not (counts_columns or (words and len(below) >= _MIN_EVIDENCE)):
        return False
    columns = {
        j: {normalize_name(row[j]) for row in below if j < len(row)}
        for j in words or [_extent(texts) - 1]
    }
    return numbers == sorted(set(numbers)) and any(
        normalize_name(texts[j]) not in values and 2 * len(values) < len(below)
        for j, values in columns.items()
    )


def _is_header_of_words(texts: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """In a table without numbers, a name is a word that is not among its column's classes."""
    columns = [{row[j] for row in below if j < len(row)} for j in range(len(texts))]
    return all(
        len(words) > 1 and text not in words for text, words in zip(texts, columns, strict=True)
    )


def _texts(cells: Sequence[Cell]) -> list[str]:
    return list(map(cell_text, cells))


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
