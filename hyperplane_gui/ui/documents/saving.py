"""Saving scenes and samples, and making sure of unsaved work before it is dropped."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hyperplane_gui.files.export.sample_table import save_samples
from hyperplane_gui.files.scenes.scene_file import SUFFIX, is_scene, save_scene
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.documents.queue import Queue
from hyperplane_gui.ui.documents.recent import remember_file
from hyperplane_gui.ui.documents.tracker import DocumentTracker

_LONGEST_STEM = 60


class Saving:
    def __init__(self, context: AppContext, work: DocumentTracker) -> None:
        self._context, self._work = context, work
        self._scenes = Queue(context.task("save", "Saving"))
        self._tables = Queue(context.task("export_samples", "Exporting the samples"))
        self.count = 0
        """How many scenes have been written."""

    def save(self, ask: bool = False) -> None:
        self._context.leave_lesson.emit()
        self._save(self._context.state.scene, ask)

    def export_samples(self) -> None:
        context, scene = self._context, self._context.state.scene
        suggestion = self._suggestion(scene, " samples.csv")
        if path := prompts.file_to_write(context, "Export the samples", suggestion, "CSV tables"):
            news = f"Exported {count(len(scene.problem), 'sample')} to {path.name}."
            self._tables.add(partial(save_samples, path, scene), partial(context.notify, news))

    def may_drop(self, retry: Callable[[], object]) -> bool:
        """Whether the work may be dropped now. If a save has to finish first, `retry` follows."""
        if not self._scenes.busy:
            self._context.store.end()
            scene = self._work.unsaved
            if scene is None:
                return True
            fate = prompts.fate_of_work(self._context, self._work.title(scene))
            if fate != "save":
                return fate == "discard"
            self._context.leave_lesson.emit()
            self._save(self._work.unsaved or scene)
        if self._scenes.busy:
            self._scenes.afterwards(retry)
        return False

    def _save(self, scene: Scene, ask: bool = False) -> None:
        context, path = self._context, self._work.path(scene)
        context.store.set(playing=False, glide=None)
        context.store.seal()
        slide = self._work.slide(scene)
        if ask or not (path and is_scene(path)):
            suggestion = self._suggestion(scene, SUFFIX)
            path = prompts.file_to_write(context, "Save the scene", suggestion, "Hyperplane scenes")
        if path:
            write = partial(save_scene, path, slide)
            self._scenes.add(write, partial(self._finish, scene, path.absolute()))

    def _finish(self, scene: Scene, path: Path) -> None:
        self.count += 1
        self._work.saved(scene, path)
        remember_file(self._context.preferences, path)
        self._context.notify(f"Saved {path.name}.")

    def _suggestion(self, scene: Scene, ending: str) -> Path:
        if path := self._work.path(scene):
            return path.with_name(path.stem + ending)
        words = " ".join(re.findall(r"[\w-]+", scene.names.title))
        return Path((words[:_LONGEST_STEM] or "Untitled") + ending)
