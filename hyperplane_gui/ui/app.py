"""Open the window."""

from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QThread
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files.scenes import is_scene
from hyperplane_gui.model.document import Document
from hyperplane_gui.model.examples import first_scene
from hyperplane_gui.model.framing import state_of
from hyperplane_gui.ui import interpreter
from hyperplane_gui.ui.application import application
from hyperplane_gui.ui.crashes import reporting_errors, tracing_faults
from hyperplane_gui.ui.filing.news import introduce
from hyperplane_gui.ui.help.hints import show_hints
from hyperplane_gui.ui.window import Window

_windows: set[Window] = set()
"""The open windows. Nothing else may refer to one that does not block."""
_borrowed = ExitStack()
"""Gives the process its settings back when the last window has gone."""


def open_window(
    source: Document | Path | None = None,
    *,
    notes: tuple[str, ...] = (),
    path: Path | None = None,
) -> Window | None:
    """Show a document, a file or the first scene. `path` is the file that a document came from.

    This blocks until the window is closed. If another runs Qt's event loop, it returns the window.
    """
    app = application()
    blocks = not (interpreter.runs_qt_at_its_prompt() or QThread.currentThread().loopLevel())
    document = source if isinstance(source, Document) else Document(first_scene())
    window = _new_window(document)
    if isinstance(source, Path):
        window.filing.opening.open(source)
    elif source:
        window.filing.opening.begin(window.desk.state, path and path.absolute())
        if not (path and is_scene(path)):
            introduce(window.desk, notes)
    window.show()
    show_hints(window.desk)
    if blocks:
        _run(app, window)
        return None
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return window


def _new_window(document: Document) -> Window:
    with ExitStack() as borrowed:
        if not _windows:
            borrowed.enter_context(tracing_faults())
            borrowed.enter_context(interpreter.tuned_for_frames())
        window = Window(state_of(document))
        if not _windows:
            borrowed.enter_context(interpreter.start_up_frozen())
        _borrowed.push(borrowed.pop_all())
    _windows.add(window)
    window.destroyed.connect(lambda: _forget(window))
    return window


def _forget(window: Window) -> None:
    _windows.remove(window)
    if not _windows:
        _borrowed.close()


def _run(app: QApplication, window: Window) -> None:
    try:
        with reporting_errors(window.desk), interpreter.interruptible(app.exit):
            app.exec()
    finally:
        if window.isVisible():
            window.filing.abandon()
        # Now and on this thread, not whenever the user's program next collects garbage.
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
