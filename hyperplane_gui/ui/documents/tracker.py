"""The user's work: which file each data set belongs to, and what no file holds yet."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.undo import UndoHistory
from hyperplane_gui.ui.core.context import AppContext

_PLAYING = ("training", "restart", "new random start")
"""Edits that a key press makes again, so that nothing is lost with them."""


class _Home(NamedTuple):
    """Where one data set came from, or was last saved."""

    dataset_id: object
    path: Path | None
    scene: Scene | None
    """What the file gives. None for recovered work, which is unsaved from the start."""


class DocumentTracker(QObject):
    """Follows the store, or what a lesson has set aside, and keeps the window's title."""

    changed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._homes: list[_Home] = []
        self.unsaved: Scene | None = None
        """The latest scene with edits that no file holds. An example may have been put over it."""
        context.store.changed.connect(self._follow)
        self._follow()

    @property
    def state(self) -> State:
        return self._own[0]

    def slide(self, scene: Scene) -> Slide:
        """`scene` as it is shown, or would be after an Undo."""
        state = self.state
        if scene == state.scene:
            return state.slide
        return Slide(scene, replace(state.display, data_range=None, weight_range=None))

    def path(self, scene: Scene) -> Path | None:
        """The scene file or table of this scene's data set."""
        home = self._home(scene)
        return home.path if home else None

    def title(self, scene: Scene) -> str:
        path = self.path(scene)
        return path.name if path else scene.names.title or "Untitled"

    def begin(self, state: State, path: Path | None, recovered: bool = False) -> None:
        """Drop the work there is for this."""
        self._context.leave_lesson.emit()
        self._homes = [_Home(state.scene.dataset.id, path, None if recovered else state.scene)]
        self._context.table = path if path and not is_scene(path) else None
        self._context.store.open(state)

    def saved(self, scene: Scene, path: Path) -> None:
        """The file at `path` now holds `scene`, and no longer any other data set."""
        others = [h for h in self._homes if h.dataset_id is not scene.dataset.id and h.path != path]
        self._homes = [*others, _Home(scene.dataset.id, path, scene)]
        self._follow()

    @property
    def _own(self) -> tuple[State, UndoHistory]:
        return self._context.aside or (self._context.state, self._context.store.history)

    def _home(self, scene: Scene) -> _Home | None:
        return next((home for home in self._homes if home.dataset_id is scene.dataset.id), None)

    def _is_filed(self, scene: Scene) -> bool:
        home = self._home(scene)
        return home is not None and home.scene == scene

    def _find_unsaved(self, history: UndoHistory) -> Scene | None:
        """Go back in time, to a hand edit or else to a scene that a file holds."""
        latest = scene = history.present
        for label, before in reversed(history.past):
            if self._is_filed(scene):
                return None
            if before.dataset.id is not scene.dataset.id:
                if self._home(scene):
                    break
                latest = before
            elif label not in _PLAYING:
                return latest
            scene = before
        # At its very start, a data set is work only if its file says otherwise.
        return latest if self._home(scene) and not self._is_filed(scene) else None

    def _follow(self) -> None:
        (state, history), window = self._own, self._context.window
        last, self.unsaved = self.unsaved, self._find_unsaved(history)
        # Qt puts the modified mark at a lone [*], and shows a doubled one as it is.
        window.setWindowTitle(self.title(state.scene).replace("[*]", "[*][*]") + "[*] — Hyperplane")
        # Qt sends the title to the window manager even if the mark is unchanged: 1 ms a frame.
        if window.isWindowModified() != (self.unsaved is not None):
            window.setWindowModified(self.unsaved is not None)
        if self.unsaved is not last:
            self.changed.emit()
