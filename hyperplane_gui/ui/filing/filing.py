"""The File menu, and the other ways in which a file reaches the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication

from hyperplane_gui.model.document import Document
from hyperplane_gui.model.examples import EXAMPLES
from hyperplane_gui.model.framing import state_of
from hyperplane_gui.ui.commands.table import Command, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.filing import prompts
from hyperplane_gui.ui.filing.opening import Opening
from hyperplane_gui.ui.filing.recent import fill_recent
from hyperplane_gui.ui.filing.recovery import Recovery
from hyperplane_gui.ui.filing.saving import Saving
from hyperplane_gui.ui.filing.work import Work


class Filing(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._abandoned = False
        work = Work(desk)
        self._saving = Saving(desk, work)
        self.opening = Opening(desk, work, self._saving)
        self._recovery = Recovery(desk, work, self.opening)
        desk.window.setAcceptDrops(True)
        desk.window.installEventFilter(self)

    def menu(self, export: Menu) -> Menu:
        desk, opening, saving = self._desk, self.opening, self._saving
        recent = partial(fill_recent, desk.preferences, opening.open)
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
                Command("quit", "Quit", desk.window.close, "Ctrl+Q"),
            ],
        )

    def export_samples(self) -> Command:
        return Command(
            "export_samples",
            "Samples as CSV…",
            self._saving.export_samples,
            tip="Each sample with its score, distance and probability",
            enabled=lambda s: len(s.scene.samples) > 0,
        )

    def may_close(self) -> bool:
        """If a save has to finish first, the window is closed again after it."""
        if not (self._abandoned or self._saving.may_drop(self._desk.window.close)):
            return False
        self._recovery.close(keep=self._abandoned)
        return True

    def abandon(self) -> None:
        """Close the window with no questions. Unsaved work is offered at the next launch."""
        self._abandoned = True
        self._desk.window.close()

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
            self._desk.task("Opening").cancel()
            self.opening.begin(state_of(Document(EXAMPLES["Blank canvas"]())), None)

    def _open(self) -> None:
        if path := prompts.file_to_open(self._desk):
            self.opening.open(path)

    def _paste(self) -> None:
        if content := _content(QGuiApplication.clipboard().mimeData()):
            self._take(content)
        else:
            self._desk.refuse("There is nothing to paste. Copy a table's cells, or its file.")

    def _take(self, content: Path | str) -> None:
        if isinstance(content, Path):
            self.opening.open(content)
        else:
            self.opening.paste(content)

    def _recover(self) -> None:
        if not self._recovery.offer():
            self._desk.tell("There is no unsaved work from a window that did not close properly.")


def _content(data: QMimeData | None) -> Path | str | None:
    """The first file that was dropped or copied, or else the text."""
    if data is None:
        return None
    files = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next(files, data.text() if data.text().strip() else None)
