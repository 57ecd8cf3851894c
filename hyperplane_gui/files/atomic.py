"""Writing files all at once or not at all.

A write goes to `.partial-ID-N.SUFFIX` beside its target, and is then renamed. While it runs, its
process holds `.partial-ID.lock`. The system releases that lock however the process ends, so the
files that a killed write left can be told from those of a live one, and deleted.
"""

import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from hyperplane_gui.errors import InputError

if sys.platform != "win32":
    import fcntl

_BUFFER_BYTES = 1 << 20
"""Large, because a worker must wait for the GIL again after each write to the disk."""
_PARTIAL = re.compile(r"(\.partial-[0-9a-f]{12})(-\d+)?(\.[^.]+)?")


class Stamp(NamedTuple):
    """Changes whenever a file is written or replaced."""

    modified_ns: int
    size: int
    inode: int


def stamp_of(path: Path) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` if the block ends without error.

    It has the suffix of `path`, for writers that choose their format by it.
    """
    with replacing_all([path]) as (temporary,):
        yield temporary


@contextmanager
def replacing_all(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """`replacing` for several files. None takes its place until all have been written."""
    with ExitStack() as cleanup:
        prefixes: dict[Path, str] = {}
        targets: dict[Path, Path] = {}
        for index, path in enumerate(paths):
            with _naming_in_errors(path):
                target = Path(os.path.realpath(path))
                mode, folder = _mode_to_keep(target), target.parent
                if folder not in prefixes:
                    remove_abandoned(folder)
                    prefixes[folder] = cleanup.enter_context(_locked_prefix(folder))
                temporary = folder / f"{prefixes[folder]}-{index}{path.suffix}"
                temporary.touch(exist_ok=False)
                cleanup.callback(temporary.unlink, missing_ok=True)
                if mode is not None:
                    temporary.chmod(mode)
                targets[temporary] = target
        with _naming_in_errors(paths[0]):
            yield list(targets)
            for temporary in targets:
                with temporary.open("rb+") as written:
                    os.fsync(written.fileno())
            for temporary, target in targets.items():
                _replace(temporary, target)


def _replace(temporary: Path, target: Path) -> None:
    try:
        temporary.replace(target)
    except PermissionError as error:
        # The folder and the file are known to be writable, and Windows says "access is denied".
        if sys.platform == "win32":
            raise OSError("it is open in another program. Close it there and try again") from error
        raise


@contextmanager
def replacing_text(path: Path) -> Iterator[TextIO]:
    """`replacing`, opened for UTF-8 text whose line ends are written as given."""
    with (
        replacing(path) as temporary,
        temporary.open("w", _BUFFER_BYTES, encoding="utf-8", errors="replace", newline="") as file,
    ):
        yield file


def remove_abandoned(folder: Path) -> None:
    """Delete the temporary files of writes whose process has gone."""
    with suppress(OSError):
        for path in folder.glob(".partial-*"):
            if name := _PARTIAL.fullmatch(path.name):
                with suppress(OSError):
                    _remove_lock(folder / f"{name[1]}.lock")
                    path.unlink()


def _remove_lock(path: Path) -> None:
    """Raises OSError if a live write holds the lock."""
    with suppress(FileNotFoundError):
        if sys.platform == "win32":
            path.unlink()  # Windows refuses to delete a file that is open.
        else:
            with path.open("rb+") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()


@contextmanager
def _locked_prefix(folder: Path) -> Iterator[str]:
    """A new start for the names of temporary files, which `remove_abandoned` leaves alone."""
    while True:
        path = folder / f".partial-{os.urandom(6).hex()}.lock"
        try:
            with path.open("xb") as lock:
                _hold(lock)
                # Another process may have deleted the file just before it was locked.
                if path.exists():
                    yield path.stem
                    return
        finally:
            with suppress(OSError):
                path.unlink()


def _hold(lock: BinaryIO) -> None:
    if sys.platform != "win32":
        # Where the file system has no locks, `_remove_lock` fails too, so nothing is deleted.
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX)


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise InputError(f"Cannot write {path}: {cause[:1].lower()}{cause[1:]}.") from error


def _mode_to_keep(target: Path) -> int | None:
    """The permissions of the file to be replaced, or None where there is none yet."""
    if not target.parent.is_dir():
        raise OSError("its folder does not exist")
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    # A rename asks only for the folder's permission, so the file's own must be checked here.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError("it is read-only")
    return stat.S_IMODE(mode)


def is_same_file(one: Path, other: Path) -> bool:
    """Whether writing to one would replace the other, whatever links lead there."""
    return all(map(os.path.exists, (one, other))) and one.samefile(other)
