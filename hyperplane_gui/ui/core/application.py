"""The Qt application, with a display or without."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import (
    QHashSeed,
    QLibraryInfo,
    QMessageLogContext,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.ui.core.style import load_fonts

_NONE_NEEDED = "but inspect, train and render need none"
_OFFSCREEN = ["-platform", "offscreen", "-platformtheme", "generic"]
"""The desktop's own theme, such as GTK's, would open the display."""


def application(headless: bool = False) -> QApplication:
    """The running application, or a new one. A `headless` one needs no display."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not headless:
            _require_display()
        # A PDF lists its fonts in hash order, and the same picture is to give the same bytes.
        QHashSeed.setDeterministicGlobalSeed()
        with _plain_failure():
            app = QApplication(["hyperplane", *(_OFFSCREEN * headless)])
        app.setApplicationName("Hyperplane")
        app.setDesktopFileName("hyperplane")
        app.setStyle("Fusion")
    load_fonts()
    return app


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
