"""The window under test, and a hand that works it with real mouse and key events."""

import os
import shutil

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest

from tests.command_line import RESOURCES, CommandLine
from tests.hand import Hand
from tests.painted import record_painting


def pytest_configure(config):
    # scikit-learn 1.10 warns of these. Python 3.11 gets 1.9, so the tests must serve both.
    for start in "'C' was deprecated", "The default value of `strategy`":
        config.addinivalue_line("filterwarnings", f"ignore:{start}:FutureWarning")


@pytest.fixture(scope="session")
def qapp():
    from hyperplane_gui.ui.core.application import application

    return application()


@pytest.fixture(scope="session")
def recorded_painting():
    with pytest.MonkeyPatch.context() as monkeypatch:
        record_painting(monkeypatch)
        yield


@pytest.fixture
def open_window(qtbot, recorded_painting, tmp_path, monkeypatch):
    """Opens windows whose preferences and recovery files are the test's own."""
    from PySide6.QtCore import QEvent, QSettings
    from PySide6.QtWidgets import QApplication

    from hyperplane_gui.model.datasets.examples import first_scene
    from hyperplane_gui.model.document import Slide
    from hyperplane_gui.model.view.fitting import state_of
    from hyperplane_gui.ui.window import Window

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "home"))
    for variable in "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(variable, str(tmp_path / "state"))
    windows = []

    def open_one(scene=None, size=(1280, 720), **display):
        from hyperplane_gui.model.view.display import Display

        window = Window(state_of(Slide(scene or first_scene(), Display(**display))))
        windows.append(window)
        window.resize(*size)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        hand = Hand(window, qtbot)
        hand.settle()
        return hand

    yield open_one
    for window in windows:
        monkeypatch.setattr(window.file_menu, "may_close", lambda: True)
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def hand(open_window):
    """A hand on a window with the first scene."""
    return open_window()


@pytest.fixture
def hyperplane(capsys, tmp_path, monkeypatch):
    """The command line, in a folder that holds copies of the example tables and scenes."""
    for folder in "tables", "scenes":
        shutil.copytree(RESOURCES / folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return CommandLine(capsys)
