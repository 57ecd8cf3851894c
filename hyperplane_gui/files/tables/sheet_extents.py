"""How far a workbook's sheets extend, found without loading them.

calamine allocates the whole rectangle around a sheet's cells, so one stray cell in a far corner
makes a file of a few kilobytes take gigabytes.
"""

import re
import struct
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.tables.grid import check_bytes

CellRange = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of the first cell and of the last."""

_FREE_CELLS = 4_000_000
"""calamine takes up to 64 bytes a cell, so any workbook may cost 256 MB."""
_MIN_BYTES_PER_CELL = 6
"""No format stores a filled cell in less, so a file's size bounds its number of filled cells."""
_CHUNK_BYTES = 1 << 18
_XLSX_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^>]*+(?<!/)>')
_XLS_DIMENSIONS = re.compile(rb"\0\x02\x0e\0..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)


def measure_sheets(file: IO[bytes], progress: Progress) -> dict[str, list[CellRange]]:
    """Refuse a workbook that is nearly all empty cells.

    For ods, this returns the merged cells of each sheet, which calamine does not report.
    """
    ods = _OdsScanner()
    file.seek(0)
    if file.read(2) == b"PK":
        with ZipFile(file) as archive:
            check_bytes(size := sum(member.file_size for member in archive.infolist()))
            extents = ods.extents
            for name in archive.namelist():
                if name == "content.xml":
                    ods.scan(_chunks(archive, name, progress))
                elif re.fullmatch(r"xl/worksheets/[^/]+", name):
                    extents.append(_xlsx_extent(_chunks(archive, name, progress)))
    else:
        size = len(content := file.read())
        records = _XLS_DIMENSIONS.findall(content)
        extents = [struct.unpack("<IH", rows + columns) for rows, columns in records]
    if sum(rows * columns for rows, columns in extents) > _FREE_CELLS + size / _MIN_BYTES_PER_CELL:
        rows, columns = max(extents, key=lambda extent: extent[0] * extent[1])
        raise InputError(
            f"A sheet reaches to row {rows:,} and column {columns:,}, but is nearly all empty. "
            "Delete the stray cells beyond the table: Ctrl+End goes to the last one."
        )
    return ods.merges


def _chunks(archive: ZipFile, name: str, progress: Progress) -> Iterator[bytes]:
    with archive.open(name) as member:
        while chunk := member.read(_CHUNK_BYTES):
            progress(0.0)
            yield chunk


def _xlsx_extent(chunks: Iterator[bytes]) -> tuple[int, int]:
    height = width = 0
    overlap = b""  # A cell's tag may span two chunks.
    for chunk in chunks:
        cells = _XLSX_FILLED_CELL.findall(overlap + chunk)
        overlap = chunk[-200:]
        # Rows come in order, so only the last row of each column is kept.
        for letters, row in dict(cells).items():
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            height, width = max(height, int(row)), max(width, column)
    return height, width


class _OdsScanner:
    """Follows the rows and cells of an ods file, each of which may be repeated many times."""

    def __init__(self) -> None:
        self.extents: list[tuple[int, int]] = []
        self.merges: dict[str, list[CellRange]] = {}
        self._sheet = ""
        self._rows = self._columns = 0

    def scan(self, chunks: Iterator[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start_element
        for chunk in chunks:
            parser.Parse(chunk)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet, self._rows = attributes.get("table:name", ""), 0
            self.merges[self._sheet] = []
            self.extents.append((0, 0))
        elif tag == "table:table-row":
            self._rows += int(attributes.get("table:number-rows-repeated", 1))
            self._columns = 0
        elif tag in ("table:table-cell", "table:covered-table-cell") and self.extents:
            top, left = self._rows - 1, self._columns
            self._columns += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self.extents[-1] = self._rows, max(self.extents[-1][1], self._columns)
            bottom = top + int(attributes.get("table:number-rows-spanned", 1)) - 1
            right = left + int(attributes.get("table:number-columns-spanned", 1)) - 1
            if (bottom, right) != (top, left):
                self.merges[self._sheet].append(((top, left), (bottom, right)))
