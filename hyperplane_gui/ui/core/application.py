"""The Qt application, with a display or without."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QHashSeed,
    QLibraryInfo,
    QMessageLogContext,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.ui.core.style import load_fonts

_NONE_NEEDED = "but inspect, train and render need none"
_OFFSCREEN = ["-platform", "offscreen", "-platformtheme", "generic"]
"""The desktop's own theme, such as GTK's, would open the display."""
_WINDOWS_ID = "Hyperplane.App"
"""The installer gives its shortcut the same one."""


class Application(QApplication):
    file_opened = Signal(object)
    """A `Path` that macOS has asked for, as when a file is dropped on the Dock's icon."""

    def __init__(self, headless: bool) -> None:
        super().__init__(["hyperplane", *(_OFFSCREEN * headless)])
        self._arguments = {Path(argument).absolute() for argument in sys.orig_argv}
        """At launch macOS sends these as files too, even the script that Python is running."""

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        if (path := Path(event.file()).absolute()) in self._arguments:
            self._arguments.remove(path)
        else:
            self.file_opened.emit(path)
        return True


def application(headless: bool = False) -> QApplication:
    """The running application, or a new one. A `headless` one needs no display."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not headless:
            _require_display()
        # A PDF lists its fonts in hash order, and the same picture is to give the same bytes.
        QHashSeed.setDeterministicGlobalSeed()
        _prepare_windows()
        with _plain_failure():
            app = Application(headless)
        app.setApplicationName("Hyperplane")
        app.setDesktopFileName("hyperplane")
        app.setStyle("Fusion")
    load_fonts()
    return app


def _prepare_windows() -> None:
    if sys.platform == "win32":
        # Offscreen, Qt would have no font for the scripts that Inter lacks.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
        # Else the taskbar takes the window for Python's, and shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(_WINDOWS_ID)


def _require_display() -> None:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and not named:
        raise InputError(f"There is no display to open a window on, {_NONE_NEEDED}.")


@contextmanager
def _plain_failure() -> Iterator[None]:
    """Replace Qt's abort and its advice to reinstall with a message that names the cause."""
    messages: list[str] = []

    def record(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"hyperplane: {_cause(messages)}", file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, so no exception would get out.
            sys.stdout.flush()
            os._exit(2)

    previous = qInstallMessageHandler(record)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)
    for message in messages:
        print(message, file=sys.stderr)


def _cause(messages: list[str]) -> str:
    if any("could not connect to display" in message for message in messages):
        return f"The display “{os.environ.get('DISPLAY', '')}” does not answer, {_NONE_NEEDED}."
    if any("xcb" in message for message in messages[:-1]):
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            # Qt's own message blames one and the same library, whichever is missing.
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return f"A window needs a system library that cannot be loaded ({error})."
    return f"Qt cannot open a window ({messages[0].splitlines()[0].rstrip('.')})."
