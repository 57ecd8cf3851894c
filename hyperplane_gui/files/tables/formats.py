"""From a file or pasted text to a table. The content tells the format, whatever the name says."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, TextIO
from zipfile import ZipFile

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.table_formats import READABLE_FORMATS
from hyperplane_gui.files.tables import arrays
from hyperplane_gui.files.tables.arff import is_arff, read_arff
from hyperplane_gui.files.tables.blocks import blocks
from hyperplane_gui.files.tables.columns import build_table
from hyperplane_gui.files.tables.delimited import read_delimited, read_transposed
from hyperplane_gui.files.tables.grid import Grid, check_bytes
from hyperplane_gui.files.tables.json_records import is_json, json_rows, read_json
from hyperplane_gui.files.tables.labels_file import with_labels
from hyperplane_gui.files.tables.layout import read_rows, transposed
from hyperplane_gui.files.tables.libsvm import is_libsvm, read_libsvm
from hyperplane_gui.files.tables.points import is_points, read_points
from hyperplane_gui.files.tables.separators import has_cells
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.files.tables.unpacking import (
    ZIP_SIGNATURE,
    open_unpacked,
    read_signature,
    reporting_damage,
)
from hyperplane_gui.files.tables.workbook import XLS_SIGNATURE, is_workbook, read_workbook

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp1250", "cp1254", "gb18030", "cp932", "euc-kr", "big5"),
)
"""A table has too few letters for chardet to choose among all the code pages that it knows.

Korean is listed as EUC-KR: its superset cp949 also fits Western text such as µm.
"""
_CHUNK_BYTES = 100_000
_SAMPLED_LINE = re.compile(rb"\A.*\n|^.*[\0\x80-\xff].*\n?", re.MULTILINE)
"""The first line, which may hold a format's signature, or one that is not plain ASCII."""
_SAMPLE_LINES = 40


def read_table(
    path: str | os.PathLike[str],
    progress: Progress = no_progress,
    *,
    labels: Path | None = None,
    transpose: bool = False,
) -> Table:
    """Read `path`, with its `labels` from another file. With `transpose`, a sample is a column."""
    path = Path(path)
    title = "Piped data" if str(path) == "-" else Path(path.name.removesuffix(".gz")).stem
    with _explaining_errors(f"Cannot read {path}. "), open_unpacked(path, progress) as file:
        table = build_table(_read_file(file, transpose, progress), title, progress)
        table = replace(table, transposed=transpose)
        if not labels:
            return _checked(table)
    with (
        _explaining_errors(f"Cannot take the labels from {labels}. "),
        open_unpacked(labels, progress) as file,
    ):
        # The labels may be written along a row, whichever way the features are.
        with suppress(InputError):
            return with_labels(table, build_table(_read_file(file, True, progress), "", progress))
        return with_labels(table, build_table(_read_file(file, False, progress), "", progress))


def parse_table(text: str, progress: Progress = no_progress, *, transpose: bool = False) -> Table:
    stream = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    with _explaining_errors(""):
        grid = _read_text(stream, transpose, lambda: progress(stream.tell() / len(text)))
    return _checked(build_table(grid, "Pasted data", progress))


@contextmanager
def _explaining_errors(prefix: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{prefix}{error}") from error
    except OSError as error:
        raise InputError(f"{prefix}{str(error.strerror or error).rstrip('.')}.") from error
    except csv.Error as error:
        raise InputError(f"{prefix}The text cannot be split into cells: {error}.") from error
    except RecursionError as error:
        raise InputError(f"{prefix}Its lists or objects are nested too deeply.") from error


def _checked(table: Table) -> Table:
    if not any(column.can_be_feature for column in table.columns):
        raise InputError("No numbers were found. A table needs a column of them and a label.")
    if len(table.columns) < 2:
        raise InputError("It has only one column. A table needs a feature and a label.")
    return table


def _read_file(file: BinaryIO, transpose: bool, progress: Progress) -> Grid:
    import chardet

    check_bytes(size := file.seek(0, os.SEEK_END))
    if grid := _read_binary(file, transpose, progress):
        return grid
    encoding = chardet.detect(_text_sample(file), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"It holds binary data of another kind. {READABLE_FORMATS}")
    file.seek(0)
    stream = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        return _read_text(stream, transpose, lambda: progress(min(file.tell() / size, 1.0)))
    finally:
        stream.detach()  # The caller may read the file again.


@reporting_damage()
def _read_binary(file: BinaryIO, transpose: bool, progress: Progress) -> Grid | None:
    """None if the file is in no binary format that is known."""
    signature = read_signature(file)
    if signature.startswith(arrays.NPY_SIGNATURE):
        return arrays.read_npy(file, transpose)
    if signature.startswith(arrays.MAT_SIGNATURES):
        return arrays.read_mat(file, transpose)
    if signature.startswith(XLS_SIGNATURE):
        return read_workbook(file, transpose, progress)
    if signature.startswith(ZIP_SIGNATURE):
        with ZipFile(file) as archive:
            if is_workbook(archive):
                return read_workbook(file, transpose, progress)
            if arrays.is_npz(archive):
                return arrays.read_npz(archive, transpose)
    return None


def _text_sample(file: BinaryIO) -> bytes:
    """The lines to give chardet. Rows of digits are left out, or they outweigh the letters."""
    file.seek(0)
    for chunk in iter(partial(file.read, _CHUNK_BYTES), b""):
        if not chunk.isascii():
            return b"".join(_SAMPLED_LINE.findall(chunk + file.read(_CHUNK_BYTES)))
    file.seek(0)
    return file.read(_CHUNK_BYTES)


def _read_text(stream: TextIO, transpose: bool, before_each: Callable[[], None]) -> Grid:
    start = stream.read(1000)
    stream.seek(0)
    if is_json(start):
        return _read_fixed_rows(partial(read_json, stream, before_each), transpose)
    if start.lstrip().startswith("[") and (rows := json_rows(stream)):
        return read_rows(transposed(rows) if transpose else rows, ".")
    stream.seek(0)
    rest = blocks(stream, before_each)
    for head in rest:
        if sample := list(islice(filter(has_cells, head.lines), _SAMPLE_LINES)):
            break
    else:
        raise InputError("It is empty: there are no rows of data.")
    whole = chain([head], rest)
    if start.startswith("# Created by Octave") and head.text.count("\n# name: ") > 1:
        raise InputError("Octave saved these arrays as text. Save them with the option -v7.")
    if is_arff(sample):
        return _read_fixed_rows(partial(read_arff, whole), transpose)
    if is_libsvm(sample):
        return _read_fixed_rows(partial(read_libsvm, whole), transpose)
    if is_points(sample):
        return _read_fixed_rows(partial(read_points, sample, whole), transpose)
    return read_transposed(sample, whole) if transpose else read_delimited(head, sample, whole)


def _read_fixed_rows(read: Callable[[], Grid], transpose: bool) -> Grid:
    """Call the reader of a format that by definition has a row for each sample."""
    if transpose:
        raise InputError("This format has a row for each sample, so it cannot be transposed.")
    grid = read()
    grid.can_transpose = False
    return grid
