"""Keeps a copy of all unsaved work, and offers it back after a crash."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.atomic import remove_abandoned
from hyperplane_gui.files.folders import recovery_folder
from hyperplane_gui.model.deck import Deck
from hyperplane_gui.model.open_document import OpenDocument, Source
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents.opening import Opening
from hyperplane_gui.ui.documents.recent import recent_folders
from hyperplane_gui.ui.documents.recovery_folders import Copy, RecoveryFolder, abandoned_copies

_DELAY_MS = 500
_VALUES_PER_MS = 2000
"""Large samples are copied less often, so that the disk is idle most of the time."""
_MOST_OFFERED = 3


class Recovery(QObject):
    """Each data set with unsaved work has a folder of its own, so no copy replaces another."""

    def __init__(self, context: AppContext, opening: Opening) -> None:
        super().__init__(context)
        self._context, self._opening = context, opening
        self._root = recovery_folder()
        self._first_release_root = Path(context.preferences.fileName()).with_name("recovery")
        self._folders: dict[object, RecoveryFolder] = {}
        """By the id of the data set."""
        self._copied: dict[object, object] = {}
        """The revision of each data set that was last sent to its folder."""
        self._job = Job(self)
        self._job.failed.connect(self._warn)
        self._job.settled.connect(self._schedule)
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._copy_in_background)
        context.documents.changed.connect(self._schedule)
        QTimer.singleShot(0, self, self._on_launch)

    def offer(self) -> bool:
        """Offer the work of windows that did not close properly. Returns whether there is any."""
        found = abandoned_copies({self._root, self._first_release_root})
        for number, (folder, title, written) in enumerate(found[:_MOST_OFFERED], 1):
            which = f" ({number} of {len(found)})" if len(found) > 1 else ""
            show = partial(self._show, folder)
            self._context.notify(
                f"Unsaved changes to “{title}” were kept at {written:%H:%M on %d %b}{which}.",
                Offer("Recover", partial(self._opening.read_scene, folder.scene_file, show)),
                Offer("Discard", partial(_discard, folder)),
            )
        return bool(found)

    def close(self, keep: bool = False) -> None:
        """Stop copying, and delete the copies, or `keep` them up to date for the next launch."""
        self._job.close()
        self._timer.stop()
        self._copied = {}
        with suppress(InputError):
            _write(self._changes() if keep else dict.fromkeys(self._folders.values()), no_progress)
        for folder in self._folders.values():
            folder.release()

    def _on_launch(self) -> None:
        self.offer()
        folders = recent_folders(self._context.preferences)
        Job(self).start(partial(_remove_killed_writes, folders), lambda _: None)

    def _show(self, folder: RecoveryFolder, deck: Deck, _stamp: object) -> None:
        document, dataset_id = OpenDocument.of_deck(deck), deck.id
        document.sources[dataset_id] = Source(None, None)
        document.tables = folder.tables()
        if folder.claim():
            self._folders[dataset_id] = folder
            self._copied[dataset_id] = document.history.present.revision
        self._context.documents.replace_all(document)

    def _schedule(self) -> None:
        if self._timer.isActive() or self._job.busy:
            return
        unsaved = self._context.documents.unsaved
        if {work.id: work.snapshot.revision for work in unsaved} != self._copied:
            slides = unsaved[0].document.slides if unsaved else ()
            size = sum({id(one.scene.dataset): one.scene.dataset.x.size for one in slides}.values())
            self._timer.start(_DELAY_MS + size // _VALUES_PER_MS)

    def _copy_in_background(self) -> None:
        if self._context.store.dragging:
            # A worker would make the drag stutter.
            self._schedule()
        else:
            self._job.start(partial(_write, self._changes()), lambda _: None)

    def _changes(self) -> dict[RecoveryFolder, Copy | None]:
        """What to write in each folder that is out of date. None deletes the folder."""
        documents = self._context.documents
        changes: dict[RecoveryFolder, Copy | None] = {}
        for work in documents.unsaved:
            if work.id not in self._folders:
                self._folders[work.id] = RecoveryFolder.new(self._root)
            if self._copied.get(work.id) is not work.snapshot.revision:
                changes[self._folders[work.id]] = Copy(work.document, work.title, work.owner.tables)
        self._copied = {work.id: work.snapshot.revision for work in documents.unsaved}
        for dataset_id in self._folders.keys() - self._copied.keys():
            changes[self._folders[dataset_id]] = None
        return changes

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._warned = True
            self._context.notify_error(
                f"No copy of unsaved changes is kept in case of a crash. {cause}"
            )


def _write(changes: dict[RecoveryFolder, Copy | None], progress: Progress) -> None:
    for folder, copy in changes.items():
        if copy:
            folder.write(copy, progress)
        else:
            folder.remove()


def _remove_killed_writes(folders: set[Path], progress: Progress) -> None:
    for index, folder in enumerate(folders):
        progress(index / len(folders))
        remove_abandoned(folder)


def _discard(folder: RecoveryFolder) -> None:
    if folder.claim():
        folder.remove()
