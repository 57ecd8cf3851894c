"""Text with cells between commas, semicolons, tabs, bars or spaces."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from hyperplane_gui.files.numerals import DecimalMark
from hyperplane_gui.files.tables.blocks import TextBlock
from hyperplane_gui.files.tables.cells import CellReader, is_comment, is_number
from hyperplane_gui.files.tables.grid import Grid, Row
from hyperplane_gui.files.tables.layout import HEAD_ROWS, find_layout, read_rows, transposed
from hyperplane_gui.files.tables.messages import format_rows
from hyperplane_gui.files.tables.separators import (
    SPACES,
    find_separator,
    split_block,
    split_line,
)

_Converters = dict[int | str, Callable[[str], float]]

_LIKELY_MARKS: dict[str, DecimalMark] = {",": ".", ";": ","}
"""Spreadsheets separate cells with semicolons in countries that write a decimal comma."""
_MAYBE_COMMENT = re.compile(r"\n[ \t]*[#%/]")


def read_delimited(head: TextBlock, sample: Sequence[str], blocks: Iterable[TextBlock]) -> Grid:
    """Read `blocks`, of which `head` is the first with cells and `sample` some of its lines."""
    separator = find_separator(sample)
    rows = list(islice(split_block(head, separator), HEAD_ROWS))
    comment = _last_comment(head, rows[0].line, separator)
    layout = find_layout(rows, comment, keeps_gaps=separator != SPACES)
    grid = layout.grid(_LIKELY_MARKS.get(separator))
    # The first rows go cell by cell, which shows the readers what their columns hold.
    grid.add_rows(layout.data_rows(rows[:-1]))
    resume = max(rows[-1].line, layout.first_line)
    commented: list[int] = []
    for block in blocks:
        commented += _rows_in_comments(block, separator, len(layout.names))
        if block.first_line < resume:
            block = block.from_line(resume)
        if not _add_regular(grid, block, separator):
            grid.add_rows(layout.data_rows(split_block(block, separator)))
    if commented:
        grid.notes.append(f"Passed over as comments: {format_rows(commented)}.")
    return grid


def read_transposed(sample: Sequence[str], blocks: Iterable[TextBlock]) -> Grid:
    """Read text that has a column for each sample."""
    separator = find_separator(sample)
    rows = (row for block in blocks for row in split_block(block, separator))
    return read_rows(transposed(rows), _LIKELY_MARKS.get(separator))


def _rows_in_comments(block: TextBlock, separator: str, width: int) -> Iterator[int]:
    """The comments that look like data. Their # or % may be part of a class's name."""
    if not _has_comment_marks(block):
        return
    for number, line in block.numbered():
        if is_comment(line):
            texts = split_line(line, separator)
            if len(texts) == width and 2 * sum(map(is_number, texts)) >= width - 1:
                yield number


def _has_comment_marks(block: TextBlock) -> bool:
    # Looking for single characters is many times as quick as the pattern.
    text = block.text
    return any(mark in text for mark in "#%/") and bool(_MAYBE_COMMENT.search("\n" + text))


def _last_comment(head: TextBlock, line: int, separator: str) -> Row | None:
    """The comment just above `line`, which is where `numpy.savetxt` puts a header."""
    above = head.lines[line - head.first_line - 1] if line > head.first_line else ""
    if not is_comment(above):
        return None
    return Row(line - 1, split_line(above.lstrip().lstrip("#%/"), separator))


def _add_regular(grid: Grid, block: TextBlock, separator: str) -> bool:
    """Add a block at numpy's speed, or return False if a line must be read cell by cell.

    At least one column must be plain numbers, so that numpy fails on any line that is not data.
    """
    lines, converters = _for_numpy(grid, block, separator)
    if len(converters) == len(grid.readers) or not block.text or block.text.isspace():
        return False
    if 0 in converters and _has_comment_marks(block):
        return False
    try:
        cells = np.loadtxt(
            lines,
            delimiter=None if separator == SPACES else separator,
            converters=converters,
            comments=None,
            quotechar='"',
            ndmin=2,
        )
    except ValueError:
        return False
    rows = np.arange(len(block.lines))
    if len(cells) < len(rows):
        rows = np.flatnonzero(list(map(bool, block.lines)))
    if cells.shape != (len(rows), len(grid.readers)):
        return False
    grid.add(cells, block.first_line + rows)
    return True


def _for_numpy(grid: Grid, block: TextBlock, separator: str) -> tuple[list[str], _Converters]:
    """The lines to parse, and a converter for each column that numpy cannot read by itself."""
    readers = dict(enumerate(grid.readers))
    if separator != "," and "." not in block.text and all(r.mark == "," for r in grid.readers):
        # With no point in the text, decimal commas can be swapped for points and back.
        def restoring(reader: CellReader) -> Callable[[str], float]:
            return lambda text: reader[text.replace(".", ",")]

        lines = TextBlock(block.first_line, block.text.replace(",", ".")).lines
        return lines, {j: restoring(r) for j, r in readers.items() if not r.is_plain}
    return block.lines, {
        j: r.__getitem__ for j, r in readers.items() if not r.is_plain or r.mark == ","
    }
