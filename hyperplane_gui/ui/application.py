"""The Qt application, with a display or without."""

import os
import sys

from PySide6.QtWidgets import QApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.ui.style import load_fonts


def application(headless: bool = False) -> QApplication:
    """The running application, or a new one. A `headless` one needs no display."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not headless:
            _require_display()
        app = QApplication(["hyperplane", *(["-platform", "offscreen"] * headless)])
        app.setApplicationName("Hyperplane")
        app.setDesktopFileName("hyperplane")
        app.setStyle("Fusion")
    load_fonts()
    return app


def _require_display() -> None:
    """Qt would abort, with advice to reinstall."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform == "linux" and not named:
        raise InputError(
            "There is no display to open a window on, but inspect, train and render need none."
        )
