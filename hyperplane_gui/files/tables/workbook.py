"""Spreadsheets: xlsx, xls and ods."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.numerals import spell
from hyperplane_gui.files.tables.cells import is_comment
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape
from hyperplane_gui.files.tables.layout import HEAD_ROWS, find_layout

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLOCK_CELLS = 20_000
_MOST_BYTES = 2e9
"""About what the most values that a table may have take as XML."""


def read_workbook(file: BinaryIO, progress: Progress) -> Grid:
    """The visible sheet with the most rows: any others tend to hold notes or summaries."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _check_unpacked_size(file)
    try:
        book = CalamineWorkbook.from_filelike(file)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
        sheet = max(sheets, key=lambda sheet: sheet.height, default=None)
    except CalamineError as error:
        raise InputError(f"This is not a spreadsheet that can be read: {error}.") from error
    if sheet is None or not sheet.height:
        raise InputError("The spreadsheet is empty.")
    check_shape(sheet.height - 1, sheet.width)

    rows = _rows(sheet.iter_rows())
    head = list(islice(rows, HEAD_ROWS))
    layout = find_layout(head)
    grid = layout.grid()
    if len(visible) > 1:
        grid.notes.append(f"Of {len(visible)} sheets, the longest is read: {sheet.name}.")
    rows = chain(head, rows)
    while block := list(islice(rows, _BLOCK_CELLS // sheet.width)):
        progress(min(block[0].line / sheet.height, 1.0))
        grid.add_rows(layout.fitted(block))
    return grid


def _check_unpacked_size(file: BinaryIO) -> None:
    """A sheet's shape is known only once it is in memory, but the archive lists its length."""
    try:
        with ZipFile(file) as archive:
            size = max((part.file_size for part in archive.infolist()), default=0)
    except (BadZipFile, NotImplementedError, ValueError):
        size = 0  # An xls file is not packed, and calamine names any damage.
    file.seek(0)
    if size > _MOST_BYTES:
        raise InputError(f"A sheet unpacks to over {_MOST_BYTES / 1e9:g} GB. Save it as CSV.")


def _rows(sheet: Iterable[Iterable[object]]) -> Iterator[Row]:
    for line, values in enumerate(sheet, 1):
        texts = [spell(value) if isinstance(value, float) else str(value) for value in values]
        filled = [text for text in texts if text.strip()]
        if filled and not (len(filled) == 1 and is_comment(filled[0])):
            yield Row(line, texts)
