"""Where each window keeps its unsaved work: a private folder, locked while the window lives."""

import secrets
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.scenes.scene_file import SUFFIX, save_scene
from hyperplane_gui.model.document import Slide


class RecoveryFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.scene_file = folder / f"unsaved{SUFFIX}"
        self._title_file = folder / "title.txt"
        self._lock = QLockFile(f"{folder}.lock")
        # A lock is stale when its process has gone, and never by age.
        self._lock.setStaleLockTime(0)

    @classmethod
    def new(cls, root: Path) -> "RecoveryFolder":
        return cls(root / secrets.token_hex(8))

    def claim(self) -> bool:
        """Make the slot this window's, unless it is a live window's."""
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, title: str, slide: Slide, progress: Progress) -> None:
        try:
            self._folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self.claim():
                raise InputError(f"Cannot write in {self._folder.parent}.")
            self._folder.mkdir(0o700, exist_ok=True)
            save_scene(self.scene_file, slide, progress)
            with replacing_text(self._title_file) as file:
                file.write(title)
            for written in (self.scene_file, self._title_file):
                written.chmod(0o600)
        except OSError as error:
            raise InputError(f"Cannot write in {self._folder.parent}: {error.strerror}.") from error

    def remove(self) -> None:
        """Delete the work, if the slot has been claimed."""
        if self._lock.isLocked():
            shutil.rmtree(self._folder, ignore_errors=True)
            self.release()

    def as_orphan(self) -> "Orphan | None":
        """The work in the slot, if its window has gone."""
        if not self.claim():
            return None
        title = "Untitled"
        with suppress(OSError):
            title = self._title_file.read_text("utf-8", errors="replace")
        try:
            return Orphan(self, title, datetime.fromtimestamp(self.scene_file.stat().st_mtime))
        except FileNotFoundError:
            # Its window was killed during the first write.
            self.remove()
            return None
        finally:
            self.release()


class Orphan(NamedTuple):
    slot: RecoveryFolder
    title: str
    written: datetime


def orphans(root: Path) -> list[Orphan]:
    """The work of windows that did not close properly, the newest first."""
    found = (RecoveryFolder(folder).as_orphan() for folder in root.glob("*/"))
    return sorted(filter(None, found), key=lambda orphan: orphan.written, reverse=True)
