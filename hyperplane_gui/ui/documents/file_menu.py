"""The File menu, the window's title, and files that are dropped on the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence

from hyperplane_gui.files.documents import is_document
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.commands.conditions import has_samples
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.documents.opening import Opening
from hyperplane_gui.ui.documents.recent import fill_recent
from hyperplane_gui.ui.documents.recovery import Recovery
from hyperplane_gui.ui.documents.saving import Saving
from hyperplane_gui.ui.widgets.commands import Command, Menu


class FileMenu(QObject):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._context = context
        self._abandoned = False
        self.saving = Saving(context)
        self.opening = Opening(context, self.saving)
        self._recovery = Recovery(context, self.opening)
        context.documents.changed.connect(self._update_title)
        self._update_title()
        context.window.setAcceptDrops(True)
        context.window.installEventFilter(self)

    def menu(self, export: Menu) -> Menu:
        context, opening, saving = self._context, self.opening, self.saving
        recent = partial(fill_recent, context.preferences, opening.open)
        return Menu(
            "file_menu",
            "&File",
            [
                Command("new", "New", self._new, "Ctrl+N", "Start on a blank canvas"),
                Command("open", "Open…", self._open, "Ctrl+O", "Open a table, a scene or a lesson"),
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
                Command(
                    "quit",
                    "Quit",
                    context.window.close,
                    "Ctrl+Q",
                    standard=QKeySequence.StandardKey.Close,
                ),
            ],
        )

    def export_samples(self) -> Command:
        return Command(
            "export_samples",
            "Samples as CSV…",
            self.saving.export_samples,
            tip="Each sample with its score, distance and probability",
            enabled=has_samples,
        )

    def open_file(self, path: Path) -> None:
        """Open a file as if it had been dropped on the window."""
        self._take([path])

    def may_close(self) -> bool:
        """If a save has to finish first, the window is closed again after it."""
        if not (self._abandoned or self.saving.may_close(self._context.window.close)):
            return False
        self._recovery.close(keep=self._abandoned)
        return True

    def abandon(self) -> None:
        """Close the window with no questions. Unsaved work is offered at the next launch."""
        self._abandoned = True
        self._context.commit_typing()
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

    def _update_title(self) -> None:
        documents, window = self._context.documents, self._context.window
        # Qt puts the modified mark at a lone [*], and shows a doubled one as it is.
        title = documents.to_save.work.title.replace("[*]", "[*][*]")
        window.setWindowTitle(f"{title}[*] — Hyperplane")
        # Qt sends the title to the window manager even if the mark is unchanged: 1 ms a frame.
        if window.isWindowModified() != (modified := bool(documents.unsaved)):
            window.setWindowModified(modified)

    def _new(self) -> None:
        if self.saving.may_close(self._new):
            self.opening.cancel()
            blank = state_of(Slide(EXAMPLES["Blank canvas"]()))
            self._context.documents.replace_all(OpenDocument.of(blank))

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
        elif len(content) == 2 and not any(map(is_document, content)):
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
