"""Opening a file, a pipe or an archive as plain bytes that can be read more than once."""

import gzip
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, BinaryIO
from zipfile import ZipFile, ZipInfo

from hyperplane_gui.errors import Cancelled, InputError, Progress
from hyperplane_gui.files.table_formats import READABLE_FORMATS, TABLE_SUFFIXES
from hyperplane_gui.files.tables.arrays import is_npz
from hyperplane_gui.files.tables.grid import check_bytes
from hyperplane_gui.files.tables.messages import format_list
from hyperplane_gui.files.tables.workbook import is_workbook

ZIP_SIGNATURE = b"PK\x03\x04"

_GZIP_SIGNATURE = b"\x1f\x8b"
_CHUNK_BYTES = 1 << 20
_FAIR_SAMPLE_BYTES = 100_000_000
_NOT_DATA = re.compile(r"__MACOSX/.*|(.*/)?(\.|readme|licen[cs]e)[^/]*|.*/", re.I)


@contextmanager
def open_unpacked(path: Path, progress: Progress) -> Iterator[BinaryIO]:
    """The bytes of the table at `path`, where - is standard input."""
    if path.is_dir():
        raise InputError("This is a folder, not a file.")
    with ExitStack() as stack:

        def copied(
            stream: IO[bytes] | BufferedIOBase, whole_size: Callable[[int], int] = lambda done: done
        ) -> BinaryIO:
            copy = stack.enter_context(TemporaryFile())
            while chunk := stream.read(_CHUNK_BYTES):
                progress(0.0)
                check_bytes(whole_size(copy.tell() + len(chunk)))
                copy.write(chunk)
            return copy

        if str(path) == "-":
            file = copied(sys.stdin.buffer)
        else:
            file = stack.enter_context(path.open("rb"))
            file = file if path.is_file() else copied(file)
        signature = read_signature(file)
        with reporting_damage():
            if signature.startswith(_GZIP_SIGNATURE):
                whole_size = _gzip_size(file)
                file = copied(stack.enter_context(gzip.open(file)), whole_size)
            elif signature.startswith(ZIP_SIGNATURE):
                archive = stack.enter_context(ZipFile(file))
                if not (is_workbook(archive) or is_npz(archive)):
                    file = copied(stack.enter_context(archive.open(_table_in(archive))))
        yield file


@contextmanager
def reporting_damage() -> Iterator[None]:
    """zipfile, gzip, numpy and scipy raise a dozen kinds of exception on damaged bytes."""
    try:
        yield
    except (InputError, Cancelled):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise
        cause = str(error).rstrip(".") or type(error).__name__
        message = f"This is not a spreadsheet, archive or array file that can be read: {cause}."
        raise InputError(message) from error


def read_signature(file: IO[bytes]) -> bytes:
    """The first bytes, which tell the format. The file is left at its start."""
    file.seek(0)
    signature = file.read(16)
    file.seek(0)
    return signature


def _gzip_size(file: BinaryIO) -> Callable[[int], int]:
    """A function from the bytes unpacked so far to the likely size of the whole.

    Once there are enough, it assumes that the rest unpacks at the same ratio. The size that the
    file states can only lower that: it is of the last member alone, and modulo 4 GiB.
    """
    packed = file.seek(0, os.SEEK_END)
    file.seek(max(packed - 4, 0))
    stated = int.from_bytes(file.read(), "little")
    file.seek(0)

    def whole_size(done: int) -> int:
        if done < _FAIR_SAMPLE_BYTES:
            return done
        projected = done * packed // file.tell()
        return min(projected, stated) if stated >= done else projected

    return whole_size


def _table_in(archive: ZipFile) -> ZipInfo:
    files = [m for m in archive.infolist() if not _NOT_DATA.fullmatch(m.filename)]
    tables = [m for m in files if PurePosixPath(m.filename).suffix.lower() in TABLE_SUFFIXES]
    if len(tables) > 1:
        names = format_list([member.filename for member in tables])
        raise InputError(f"It holds several tables: {names}. Unpack it and open one.")
    if not tables and len(files) != 1:
        raise InputError(f"It holds no table. {READABLE_FORMATS}")
    member = (tables or files)[0]
    check_bytes(member.file_size)
    return member
