"""From a file or pasted text to a table. The content tells the format, whatever the name says."""

import csv
import io
import os
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.tables.arff import is_arff, read_arff
from hyperplane_gui.files.tables.blocks import Block, blocks
from hyperplane_gui.files.tables.columns import describe
from hyperplane_gui.files.tables.delimited import read_delimited
from hyperplane_gui.files.tables.grid import Grid
from hyperplane_gui.files.tables.libsvm import is_libsvm, read_libsvm
from hyperplane_gui.files.tables.points import is_points, read_points
from hyperplane_gui.files.tables.separators import holds_cells
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.files.tables.workbook import SIGNATURES, read_workbook

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
"""A table has too few letters to tell one code page from many, so the field is kept small."""
_STRETCH_BYTES = 100_000
_SAMPLE_LINES = 40


def read_table(path: str | os.PathLike[str], progress: Progress = no_progress) -> Table:
    path = Path(path)
    try:
        if path.is_dir():
            raise InputError("This is a folder, not a file.")
        with path.open("rb") as file:
            return describe(_read_file(file, progress), path.stem, progress)
    except OSError as error:
        raise InputError(f"Cannot read {path}. {error.strerror or error}.") from error
    except InputError as error:
        raise InputError(f"Cannot read {path}. {error}") from error


def parse_table(text: str, progress: Progress = no_progress) -> Table:
    stream = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    grid = _read_text(blocks(stream, lambda: progress(stream.tell() / len(text))))
    return describe(grid, "Pasted data", progress)


def _read_file(file: io.BufferedReader, progress: Progress) -> Grid:
    import chardet

    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    evidence = _first_beyond_ascii(file)
    file.seek(0)
    if file.peek().startswith(SIGNATURES):
        return read_workbook(file, progress)
    encoding = chardet.detect(evidence, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("It holds binary data, not text or a spreadsheet.")
    with io.TextIOWrapper(file, encoding, errors="replace") as stream:
        return _read_text(blocks(stream, lambda: progress(file.tell() / max(size, file.tell()))))


def _first_beyond_ascii(file: io.BufferedReader) -> bytes:
    """Bytes that tell the encoding: around the first letter beyond ASCII, or else the first."""
    for stretch in iter(partial(file.read, _STRETCH_BYTES), b""):
        if not stretch.isascii():
            return stretch + file.read(_STRETCH_BYTES)
    file.seek(0)
    return file.read(_STRETCH_BYTES)


def _read_text(rest: Iterator[Block]) -> Grid:
    for head in rest:
        if sample := list(islice(filter(holds_cells, head.lines), _SAMPLE_LINES)):
            break
    else:
        raise InputError("It is empty: there are no rows of data.")
    whole = chain([head], rest)
    if is_arff(sample):
        return read_arff(whole)
    if is_libsvm(sample):
        return read_libsvm(whole)
    if is_points(sample):
        return read_points(sample, whole)
    try:
        return read_delimited(head, sample, whole)
    except csv.Error as error:
        raise InputError(f"The text cannot be split into cells: {error}.") from error
