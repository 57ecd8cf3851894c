"""Where a copy of unsaved work is kept: a private folder, locked while its window is open."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.files.scenes.scene_file import SUFFIX, save_slides
from hyperplane_gui.model.document import Document


class Copy(NamedTuple):
    document: Document
    title: str
    tables: tuple[Path, ...]
    """The files of the table that was opened, which no export of the recovered work may replace."""


class RecoveryFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.scene_file = folder / f"unsaved{SUFFIX}"
        self._title_file = folder / "title.txt"
        self._tables_file = folder / "tables.txt"
        self._lock = QLockFile(f"{folder}.lock")
        # A lock is stale when its process has gone, and never by age.
        self._lock.setStaleLockTime(0)

    @classmethod
    def new(cls, root: Path) -> "RecoveryFolder":
        return cls(root / os.urandom(8).hex())

    def claim(self) -> bool:
        """Lock the folder for this window. Returns False if an open window has locked it."""
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, copy: Copy, progress: Progress) -> None:
        try:
            self._folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self.claim():
                raise InputError(f"Cannot write in {self._folder.parent}.")
            self._folder.mkdir(0o700, exist_ok=True)
            # The scene comes last, since a folder without one is never offered.
            for path, content in (
                (self._title_file, copy.title.encode(errors="replace")),
                (self._tables_file, b"\0".join(map(os.fsencode, copy.tables))),
            ):
                with replacing(path) as temporary:
                    temporary.write_bytes(content)
            save_slides(self.scene_file, copy.document, progress)
            for written in (self.scene_file, self._title_file, self._tables_file):
                written.chmod(0o600)
        except OSError as error:
            raise InputError(f"Cannot write in {self._folder.parent}: {error.strerror}.") from error

    def tables(self) -> tuple[Path, ...]:
        try:
            names = self._tables_file.read_bytes().split(b"\0")
        except OSError:
            return ()
        return tuple(Path(os.fsdecode(name)) for name in names if name)

    def remove(self) -> None:
        """Delete the work, if this window has claimed the folder."""
        if self._lock.isLocked():
            shutil.rmtree(self._folder, ignore_errors=True)
            self.release()

    def if_abandoned(self) -> "AbandonedCopy | None":
        """The copy in the folder, if its window has gone."""
        if not self.claim():
            return None
        title = "Untitled"
        with suppress(OSError):
            title = self._title_file.read_text("utf-8", errors="replace")
        try:
            written = datetime.fromtimestamp(self.scene_file.stat().st_mtime)
            return AbandonedCopy(self, title, written)
        except FileNotFoundError:
            # Its window was killed during the first write.
            self.remove()
            return None
        finally:
            self.release()


class AbandonedCopy(NamedTuple):
    folder: RecoveryFolder
    title: str
    written: datetime


def abandoned_copies(roots: set[Path]) -> list[AbandonedCopy]:
    """The work of windows that did not close properly, the newest first."""
    found = (RecoveryFolder(folder).if_abandoned() for root in roots for folder in root.glob("*/"))
    return sorted(filter(None, found), key=lambda copy: copy.written, reverse=True)
