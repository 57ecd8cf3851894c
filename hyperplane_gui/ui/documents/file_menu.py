"""The File menu, and the other ways in which a file reaches the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication

from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.documents.opening import Opening
from hyperplane_gui.ui.documents.recent import fill_recent
from hyperplane_gui.ui.documents.recovery import Recovery
from hyperplane_gui.ui.documents.saving import Saving
from hyperplane_gui.ui.documents.tracker import DocumentTracker
from hyperplane_gui.ui.widgets.commands import Command, Menu


class FileMenu(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._abandoned = False
        work = DocumentTracker(context)
        self._saving = Saving(context, work)
        self.opening = Opening(context, work, self._saving)
        self._recovery = Recovery(context, work, self.opening)
        context.window.setAcceptDrops(True)
        context.window.installEventFilter(self)

    def menu(self, export: Menu) -> Menu:
        context, opening, saving = self._context, self.opening, self._saving
        recent = partial(fill_recent, context.preferences, opening.open)
        return Menu(
            "file_menu",
            "&File",
            [
                Command("new", "New", self._new, "Ctrl+N", "Start on a blank canvas"),
                Command("open", "Open…", self._open, "Ctrl+O", "Open a data table or a scene"),
                Menu("recent", "Recent", fill=recent),
                Command("paste", "Paste a table", self._paste, "Ctrl+V"),
                Command(
                    "choose_columns",
                    "Choose columns…",
                    opening.choose_again,
                    tip="Take other classes or features from the last table",
                    enabled=lambda _: opening.last_table is not None,
                ),
                Command("recover", "Recover unsaved work", self._recover),
                None,
                Command("save", "Save", saving.save, "Ctrl+S", "Save the scene"),
                Command("save_as", "Save as…", partial(saving.save, ask=True), "Ctrl+Shift+S"),
                None,
                export,
                None,
                Command("quit", "Quit", context.window.close, "Ctrl+Q"),
            ],
        )

    def export_samples(self) -> Command:
        return Command(
            "export_samples",
            "Samples as CSV…",
            self._saving.export_samples,
            tip="Each sample with its score, distance and probability",
            enabled=lambda s: len(s.scene.problem) > 0,
        )

    def may_close(self) -> bool:
        """If a save has to finish first, the window is closed again after it."""
        if not (self._abandoned or self._saving.may_drop(self._context.window.close)):
            return False
        self._recovery.close(keep=self._abandoned)
        return True

    def abandon(self) -> None:
        """Close the window with no questions. Unsaved work is offered at the next launch."""
        self._abandoned = True
        self._context.window.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        content = _content(event.mimeData())
        event.setAccepted(content is not None)
        if content is not None:
            # A file manager deletes a file that it takes to have been moved.
            event.setDropAction(Qt.DropAction.CopyAction)
            if event.type() == QEvent.Type.Drop:
                self._take(content)
        return True

    def _new(self) -> None:
        if self._saving.may_drop(self._new):
            self.opening.cancel()
            self.opening.begin(state_of(Slide(EXAMPLES["Blank canvas"]())), None)

    def _open(self) -> None:
        if path := prompts.file_to_open(self._context):
            self.opening.open(path)

    def _paste(self) -> None:
        if content := _content(QGuiApplication.clipboard().mimeData()):
            self._take(content)
        else:
            self._context.notify_error(
                "There is nothing to paste. Copy a table's cells, or its file."
            )

    def _take(self, content: list[Path] | str) -> None:
        if isinstance(content, str):
            self.opening.paste(content)
        elif len(content) == 1:
            self.opening.open(content[0])
        elif len(content) == 2 and not any(map(is_scene, content)):
            self.opening.open_pair(*content)
        else:
            self._context.notify_error("Open one file at a time, or a table and its labels.")

    def _recover(self) -> None:
        if not self._recovery.offer():
            self._context.notify(
                "There is no unsaved work from a window that did not close properly."
            )


def _content(data: QMimeData | None) -> list[Path] | str | None:
    """The files that were dropped or copied, or else the text."""
    if data is None:
        return None
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return files or (data.text() if data.text().strip() else None)
