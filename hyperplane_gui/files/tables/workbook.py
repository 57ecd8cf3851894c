"""Spreadsheets: xlsx, xls and ods."""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING
from zipfile import ZipFile

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.tables.cells import Cell, cell_text, is_comment
from hyperplane_gui.files.tables.grid import Grid, Row, check_shape
from hyperplane_gui.files.tables.layout import read_rows, transposed
from hyperplane_gui.files.tables.sheet_extents import CellRange, measure_sheets

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_workbook(archive: ZipFile) -> bool:
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def read_workbook(file: IO[bytes], transpose: bool, progress: Progress) -> Grid:
    """Read the visible sheet with the most rows: any others tend to hold notes or summaries."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    ods_merges = measure_sheets(file, progress)
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(n, load_merged_cells=not ods_merges) for n in visible)
        sheet = max(sheets, key=lambda sheet: sheet.height, default=None)
    except CalamineError as error:
        raise InputError(f"This is not a spreadsheet that can be read: {error}.") from error
    if sheet is None or not sheet.height:
        raise InputError("The spreadsheet is empty.")
    height, width = (sheet.width, sheet.height) if transpose else (sheet.height, sheet.width)
    check_shape(height - 1, width)

    merges = ods_merges.get(sheet.name, []) if ods_merges else sheet.merged_cell_ranges
    rows = _rows(sheet, merges, transpose, progress)
    grid = read_rows(transposed(rows) if transpose else rows)
    grid.is_spreadsheet = True
    if len(visible) > 1:
        grid.notes.append(f"Of {len(visible)} sheets, the longest is read: {sheet.name}.")
    return grid


def _rows(
    sheet: "CalamineSheet", merges: list[CellRange], transpose: bool, progress: Progress
) -> Iterator[Row]:
    """The rows that are not blank. A merged cell's value is given to each sample that it spans."""
    first_column = sheet.start[1] if sheet.start else 0
    waiting = sorted(merges, reverse=True)
    spanning: list[tuple[int, int, Cell]] = []  # The last row, the column and the value.
    for i, values in enumerate(sheet.iter_rows()):
        if i % 100 == 0:
            progress(min(i / sheet.height, 1.0))
        if values.count("") == len(values):
            continue
        cells: list[Cell] = [v if isinstance(v, float) else str(v) for v in values]
        filled = [cell for cell in cells if isinstance(cell, float) or cell.strip()]
        spanning = [merge for merge in spanning if merge[0] >= i]
        for _, j, value in spanning:
            cells[j] = value
        while waiting and waiting[-1][0][0] <= i:
            (top, left), (bottom, right) = waiting.pop()
            j, end = left - first_column, min(right - first_column + 1, len(cells))
            if top == i and 0 <= j < end and not transpose:
                spanning.append((bottom, j, cells[j]))
            elif top == i and 0 <= j < end and len(filled) > 1:
                cells[j:end] = [cells[j]] * (end - j)
        if filled and not (len(filled) == 1 and is_comment(cell_text(filled[0]))):
            yield Row(i + 1, cells)
