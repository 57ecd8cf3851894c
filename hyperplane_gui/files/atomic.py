"""Writing a file all at once or not at all."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from hyperplane_gui.errors import InputError

_BUFFER_BYTES = 1 << 20
"""Large, because a worker must wait for the GIL again after each write to the disk."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` if the block ends without error.

    It has the suffix of `path`, for writers that choose their format by it.
    """
    try:
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        temporary = target.with_name(f".partial-{secrets.token_hex(6)}{path.suffix}")
        temporary.touch(exist_ok=False)
        try:
            if mode is not None:
                temporary.chmod(mode)
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or str(error)
        raise InputError(f"Cannot write {path}: {cause[:1].lower()}{cause[1:]}.") from error


@contextmanager
def replacing_text(path: Path) -> Iterator[TextIO]:
    """`replacing`, opened for UTF-8 text whose line ends are written as given."""
    with (
        replacing(path) as temporary,
        temporary.open("w", _BUFFER_BYTES, encoding="utf-8", errors="replace", newline="") as file,
    ):
        yield file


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
