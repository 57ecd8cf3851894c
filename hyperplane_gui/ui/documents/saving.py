"""Saving scenes and samples, and asking about unsaved work before it is closed."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hyperplane_gui.errors import Progress
from hyperplane_gui.files.atomic import Stamp, stamp_of
from hyperplane_gui.files.export.sample_table import save_samples
from hyperplane_gui.files.scenes.scene_file import SUFFIX, is_scene, save_slides
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.open_document import OpenDocument, Work
from hyperplane_gui.ui.core.context import AppContext, Offer
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.documents.job_queue import JobQueue
from hyperplane_gui.ui.documents.recent import remember_file

_LONGEST_STEM = 60


class Saving:
    def __init__(self, context: AppContext) -> None:
        self._context, self._documents = context, context.documents
        self._scenes = JobQueue(context.task("save", "Saving"))
        self._tables = JobQueue(context.task("export_samples", "Exporting the samples"))
        self._last_path: Path | None = None
        """The file of the latest save, which may still be under way."""
        self._discarded: set[object] = set()
        """During a retry, the revisions that the user has already agreed to discard."""

    def save(self, ask: bool = False) -> None:
        """Write what is on screen, or in a talk the slides as they were prepared."""
        self._finish_editing()
        self._save(self._documents.to_save.work, ask)

    def export_samples(self) -> None:
        context, work = self._context, self._documents.current.work
        scene, suggestion = work.slide.scene, _suggested_name(work, " samples.csv")
        if path := prompts.file_to_write(context, "Export the samples", suggestion, "CSV tables"):
            message = f"Exported {count(len(scene.problem), 'sample')} to {path.name}."
            self._tables.add(partial(save_samples, path, scene), lambda _: context.notify(message))

    def may_close(self, retry: Callable[[], object], lesson_only: bool = False) -> bool:
        """Ask about each piece of unsaved work, and return whether the documents may close now.

        If a save has to finish first, this returns False, and `retry` is called after the save.
        """
        discarded, self._discarded = self._discarded, set()
        self._context.commit_typing()
        while not self._scenes.busy:
            unsaved = [
                work
                for work in self._documents.unsaved
                if work.snapshot.revision not in discarded
                and not (lesson_only and work.owner is self._documents.own)
            ]
            if not unsaved:
                return True
            self._finish_editing()
            work = unsaved[0]
            answer = prompts.ask_to_save(self._context, work)
            if answer == "discard":
                discarded.add(work.snapshot.revision)
            elif answer != "save" or not self._save(work):
                return False
        self._scenes.when_done(partial(self._retry, retry, discarded))
        return False

    def _retry(self, retry: Callable[[], object], discarded: set[object]) -> None:
        self._discarded = discarded
        try:
            retry()
        finally:
            self._discarded = set()

    def _finish_editing(self) -> None:
        """Stop the scene from changing, and let Undo come back to exactly this scene."""
        store = self._context.store
        store.pause()
        store.close_undo_entry()

    def _save(
        self, work: Work, ask: bool = False, updated_talk: OpenDocument | None = None
    ) -> bool:
        """Start the save. Returns False if the user cancels it.

        `updated_talk` is the talk whose changes have just been put in `work`, if any.
        """
        path = self._destination(work, ask)
        if path is None:
            return False

        def write(progress: Progress) -> Stamp | None:
            save_slides(path, work.document, progress)
            return stamp_of(path)

        self._last_path = path
        self._scenes.add(write, partial(self._on_saved, work, path, updated_talk))
        return True

    def _destination(self, work: Work, ask: bool) -> Path | None:
        context, path = self._context, work.path
        if path and is_scene(path) and not ask:
            answer = prompts.ask_to_overwrite(context, path) if self._is_stale(work) else "replace"
            if answer != "save_as":
                return path if answer == "replace" else None
        suggestion = _suggested_name(work, SUFFIX)
        path = prompts.file_to_write(context, "Save the scene", suggestion, "Hyperplane scenes")
        return path and path.absolute()

    def _is_stale(self, work: Work) -> bool:
        """Whether something else has written the file since this window read or wrote it."""
        source = work.source
        if not (source and source.path) or (self._scenes.busy and source.path == self._last_path):
            return False
        return stamp_of(source.path) not in (None, source.stamp)

    def _on_saved(
        self, work: Work, path: Path, updated_talk: OpenDocument | None, stamp: Stamp | None
    ) -> None:
        for document in self._documents.all:
            document.forget_file(path)
        work.owner.mark_saved(work, path, stamp)
        self._documents.changed.emit()
        remember_file(self._context.preferences, path)
        other = next((one for one in self._documents.unsaved if one.id is not work.id), None)
        reminder = f" Your changes to “{other.title}” are still unsaved." if other else ""
        text, talk = f"Saved {path.name}.", self._documents.talk
        if talk is None or talk is updated_talk:
            self._context.notify(text + reminder)
            return
        text = f"{text} It holds the slides as prepared.{reminder}"
        offer = Offer("Update this slide", self._update_slide)
        self._context.notify(text, offer, holds=lambda _: self._documents.talk is talk)

    def _update_slide(self) -> None:
        self._documents.update_slide()
        self._finish_editing()
        self._save(self._documents.own.work, updated_talk=self._documents.talk)


def _suggested_name(work: Work, ending: str) -> Path:
    if work.path:
        return work.path.with_name(work.path.stem + ending)
    words = " ".join(re.findall(r"[\w-]+", work.title))
    return Path((words[:_LONGEST_STEM] or "Untitled") + ending)
