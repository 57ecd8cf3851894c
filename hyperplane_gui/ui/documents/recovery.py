"""Keeps a copy of unsaved work, and offers it back after a crash."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents.opening import Opening
from hyperplane_gui.ui.documents.recovery_folders import RecoveryFolder, orphans
from hyperplane_gui.ui.documents.tracker import DocumentTracker

_DELAY_MS = 500
_VALUES_PER_MS = 2000
"""Large samples are copied less often, so that the disk is idle most of the time."""
_MOST_OFFERED = 3


class Recovery(QObject):
    def __init__(self, context: AppContext, work: DocumentTracker, opening: Opening) -> None:
        super().__init__(context)
        self._context, self._work, self._opening = context, work, opening
        self._root = Path(context.preferences.fileName()).with_name("recovery")
        self._slot = RecoveryFolder.new(self._root)
        self._recovered: list[RecoveryFolder] = []
        """These stay until this window's own slot has taken over their work."""
        self._copied: Scene | None = None
        self._job = Job(self)
        self._job.failed.connect(self._warn)
        self._job.settled.connect(self._schedule)
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._copy)
        work.changed.connect(self._schedule)
        QTimer.singleShot(0, self, self.offer)

    def offer(self) -> bool:
        """Offer the work of windows that did not close properly. Returns whether there is any."""
        found = orphans(self._root)
        for place, (slot, title, written) in enumerate(found[:_MOST_OFFERED], 1):
            which = f" ({place} of {len(found)})" if len(found) > 1 else ""
            recover = partial(self._opening.read_scene, slot.scene_file, partial(self._take, slot))
            self._context.notify(
                f"Unsaved changes to “{title}” were kept at {written:%H:%M on %d %b}{which}.",
                Offer("Recover", recover),
                Offer("Discard", partial(_discard, slot)),
            )
        return bool(found)

    def close(self, keep: bool = False) -> None:
        """Stop copying. To `keep` unsaved work, bring the copy up to date for the next launch."""
        self._job.close()
        self._timer.stop()
        with suppress(InputError):
            self._mirror(self._snapshot() if keep else None, no_progress)
            self._drop_recovered(self._recovered)
        self._slot.release()

    def _take(self, slot: RecoveryFolder, state: State) -> None:
        self._work.begin(state, None, recovered=True)
        if slot.claim():
            self._recovered.append(slot)

    def _schedule(self) -> None:
        scene = self._work.unsaved
        if scene is not self._copied and not (self._timer.isActive() or self._job.busy):
            self._timer.start(_DELAY_MS + (scene.problem.x.size if scene else 0) // _VALUES_PER_MS)

    def _copy(self) -> None:
        scene, last = self._work.unsaved, self._copied
        replaying = self._work.state.playing and scene and last and scene.problem is last.problem
        if replaying or self._context.store.dragging:
            # Each update of a run would write all the samples again, and a drag would stutter.
            self._schedule()
            return
        self._copied = scene
        recovered = list(self._recovered)
        self._job.start(
            partial(self._mirror, self._snapshot()), lambda _: self._drop_recovered(recovered)
        )

    def _snapshot(self) -> tuple[str, Slide] | None:
        scene = self._work.unsaved
        return (self._work.title(scene), self._work.slide(scene)) if scene else None

    def _mirror(self, snapshot: tuple[str, Slide] | None, progress: Progress) -> None:
        if snapshot:
            self._slot.write(*snapshot, progress)
        else:
            self._slot.remove()

    def _drop_recovered(self, slots: list[RecoveryFolder]) -> None:
        for slot in slots:
            slot.remove()
        self._recovered = [slot for slot in self._recovered if slot not in slots]

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._warned = True
            self._context.notify_error(
                f"No copy of unsaved changes is kept in case of a crash. {cause}"
            )


def _discard(slot: RecoveryFolder) -> None:
    if slot.claim():
        slot.remove()
