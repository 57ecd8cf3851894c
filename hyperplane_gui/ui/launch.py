"""Open the window."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

# PySide reads the source of every module that is imported after it, so these come first.
from hyperplane_gui.files.atomic import stamp_of
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.fitting import state_of

# isort: split
from PySide6.QtCore import QEvent, QEventLoop, Qt, QThread
from PySide6.QtWidgets import QApplication, QMessageBox

from hyperplane_gui.ui.core import interpreter
from hyperplane_gui.ui.core.application import Application, application
from hyperplane_gui.ui.core.crashes import reporting_crashes, tracing_faults
from hyperplane_gui.ui.core.style import app_icon
from hyperplane_gui.ui.documents.opening import show_summary
from hyperplane_gui.ui.help.hints import show_hints
from hyperplane_gui.ui.window import Window

_windows: set[Window] = set()
"""The open windows. This keeps a window alive when `open_window` returns without blocking."""
_process_settings = ExitStack()
"""Restores the interpreter's settings when the last window has closed."""


def open_window(
    source: Slide | Path | None = None,
    *,
    notes: tuple[str, ...] = (),
    path: Path | None = None,
    labels: Path | None = None,
    test_files: tuple[Path, ...] = (),
    standardize: bool | None = None,
    on_open: Callable[[Window], None] = lambda window: None,
) -> Window | None:
    """Show a slide, a file or the first scene.

    `path` is the file that a slide came from, and `labels` the file of its classes.
    Its held-out samples came from `test_files`. No output may replace any of these tables.
    `standardize` applies to a file that is a table, as in `opening_slide`.

    This blocks until the window is closed. If Qt's event loop is already running, as in
    IPython, it returns the window at once.
    """
    app = application()
    blocks = not (interpreter.runs_qt_at_its_prompt() or QThread.currentThread().loopLevel())
    slide = source if isinstance(source, Slide) else Slide(first_scene())
    window = _new_window(slide)
    if isinstance(source, Path):
        window.file_menu.opening.open(source, standardize)
    elif source:
        path, labels = path and path.absolute(), labels and labels.absolute()
        stamp = stamp_of(path) if path else None
        window.file_menu.opening.show(window.context.state, path, stamp, labels)
        window.context.documents.own.tables += tuple(map(Path.absolute, test_files))
        if len(slide.scene.dataset) and not (path and is_scene(path)):
            show_summary(window.context, notes)
    if isinstance(app, Application):
        app.file_opened.connect(window.file_menu.open_file)
    on_open(window)
    window.show()
    show_hints(window.context)
    if blocks:
        _run(app, window)
        return None
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return window


def show_edit(window: Window, scene: Scene) -> None:
    """Make an edit from outside the window. It is drawn at once, so that a loop can animate it."""
    window.context.store.edit(scene, "set the weights", merge_id="python", by_hand=False)
    window.context.playback.keep_in_sight()
    if not QThread.currentThread().loopLevel():
        application().processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def show_error(text: str) -> None:
    """For an error that comes before any window, where there is no console to print it on."""
    application().setWindowIcon(app_icon())
    box = QMessageBox(QMessageBox.Icon.Warning, "Hyperplane", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def _new_window(slide: Slide) -> Window:
    with ExitStack() as changes:
        if not _windows:
            changes.enter_context(tracing_faults())
            changes.enter_context(interpreter.tuned_for_drawing())
        window = Window(state_of(slide))
        if not _windows:
            changes.enter_context(interpreter.gc_skipping_startup_objects())
        _process_settings.push(changes.pop_all())
    _windows.add(window)
    window.destroyed.connect(lambda: _forget(window))
    return window


def _forget(window: Window) -> None:
    _windows.remove(window)
    if not _windows:
        _process_settings.close()


def _run(app: QApplication, window: Window) -> None:
    try:
        with reporting_crashes(window.context), interpreter.interruptible(app.exit):
            app.exec()
    finally:
        if window.isVisible():
            window.file_menu.abandon()
        # Qt objects must be deleted on this thread, and the garbage collector may run on any.
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
