"""Work outlives a crash, and the window is a good guest in its process."""

import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.ui.core.crashes import reporting_crashes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and XDG folders")

PRELUDE = """
import gc, signal, sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from hyperplane_gui.ui.launch import open_window
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.window import Window

signal.signal(signal.SIGINT, signal.default_int_handler)
app = application()

def soon(act):
    QTimer.singleShot(0, lambda: act(next(w for w in app.topLevelWidgets() if type(w) is Window)))

def do(window, *names):
    for name in names:
        window.commands.actions[name].trigger()
"""


@pytest.fixture
def launch(tmp_path):
    """Runs a script in a process that shares its preferences with the test's windows."""
    processes = []

    def start(script, **variables):
        environment = {
            "XDG_CONFIG_HOME": str(tmp_path / "home"),
            "XDG_STATE_HOME": str(tmp_path / "state"),
            "QT_QPA_PLATFORM": "offscreen",
        }
        process = subprocess.Popen(
            [sys.executable, "-u", "-c", script],
            env=os.environ | environment | variables,
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process:
            process.kill()


def with_window(script):
    return PRELUDE + textwrap.dedent(script)


def copies(tmp_path):
    return list(tmp_path.glob("state/hyperplane/recovery/*/unsaved.hyperplane"))


def test_a_kill_during_a_save_keeps_the_old_file_and_the_edits(
    launch, open_window, qtbot, tmp_path
):
    path = tmp_path / "talk.hyperplane"
    save_scene(path, Slide(first_scene()))
    old = path.read_bytes()
    script = f"""
        from hyperplane_gui.files.scenes.scene_file import load_scene, save_slides
        from hyperplane_gui.ui.documents import saving

        def stall(fraction):
            if fraction == 1:
                print("writing")
                time.sleep(60)

        saving.save_slides = lambda path, slide, _: save_slides(path, slide, stall)
        soon(lambda window: do(window, "next_sample", "delete", "save"))
        path = Path({str(path)!r})
        open_window(load_scene(path), path=path)
    """
    process = launch(with_window(script))
    assert process.stdout.readline() == "writing\n"
    qtbot.waitUntil(lambda: bool(list(tmp_path.glob("state/**/title.txt"))), timeout=30_000)
    assert not open_window().notices, "a live window's work is not offered"
    assert list(tmp_path.glob(".partial*.hyperplane")), "a live save's file is left alone"

    process.kill()
    process.wait()
    assert path.read_bytes() == old
    (copy,) = copies(tmp_path)
    assert not copy.parent.stat().st_mode & 0o077

    dismissing = open_window()
    assert not list(tmp_path.glob(".partial*"))
    dismissing.push("dismiss")
    dismissing.window.close()
    hand = open_window()
    assert "talk.hyperplane" in hand.notices
    hand.push("offer_0")
    hand.settle()
    assert len(hand.scene.problem) == 13
    assert hand.window.isWindowModified()
    assert not open_window().notices, "recovered work belongs to its new window"
    assert [len(load_scene(one).scene.problem) for one in copies(tmp_path)] == [13]


def test_ctrl_c_ends_the_window_and_keeps_the_edits(launch, open_window, tmp_path):
    script = """
        soon(lambda window: (do(window, "next_sample", "delete"), print("edited")))
        try:
            open_window()
        except KeyboardInterrupt:
            sys.exit(130)
    """
    process = launch(with_window(script))
    assert process.stdout.readline() == "edited\n"
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert len(copies(tmp_path)) == 1
    open_window().push("offer_1")
    assert not copies(tmp_path)


def test_the_copy_follows_the_work_of_each_window(open_window, qtbot, tmp_path):
    first, second = open_window(), open_window()
    for hand in (first, second):
        hand.do("next_sample", "delete")
    qtbot.waitUntil(lambda: len(copies(tmp_path)) == 2)
    second.do("undo")
    qtbot.waitUntil(lambda: len(copies(tmp_path)) == 1)
    second.do("recover")
    assert "no unsaved work" in second.notices
    assert not any(timer.isActive() for timer in first.window.findChildren(QTimer))

    QTimer.singleShot(0, lambda: first.push("prompt_discard"))
    first.window.close()
    assert not list(tmp_path.glob("state/hyperplane/recovery/*"))


def test_windows_close_while_busy_and_leave_the_process_as_it_was(launch, tmp_path):
    (tmp_path / "long.csv").write_text("1.5,2.5,1\n2.5,1.5,0\n" * 200_000)
    script = f"""
        import faulthandler, threading
        from types import SimpleNamespace
        from hyperplane_gui import show
        from hyperplane_gui.ui.documents import prompts

        def settings():
            gc.collect()
            return (
                sys.excepthook, sys.getswitchinterval(), gc.isenabled(), gc.get_freeze_count(),
                faulthandler.is_enabled(), signal.getsignal(signal.SIGINT),
                threading.active_count(), len(app.topLevelWidgets()),
            )

        def busy(window):
            assert not gc.isenabled()
            window.file_menu.opening.open(Path({str(tmp_path / "long.csv")!r}))
            do(window, "play", "export_samples", "quit")

        prompts.file_to_write = lambda *_: Path({str(tmp_path / "out.csv")!r})
        before = settings()
        for _ in range(2):
            soon(busy)
            assert len(show([[0, 1], [1, 0]], [0, 1]).X) >= 2
            assert settings() == before, (settings(), before)

        shell = SimpleNamespace(active_eventloop="qt6")
        sys.modules["IPython"] = SimpleNamespace(get_ipython=lambda: shell)
        show([[0, 1], [1, 0]], [0, 1])
        soon(Window.close)
        app.exec()
        assert settings() == before, (settings(), before)
    """
    process = launch(with_window(script))
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    assert "Traceback" not in errors


def test_a_display_that_does_not_answer_gets_one_sentence(launch, tmp_path):
    script = "from hyperplane_gui.cli import main; main([])"
    process = launch(script, QT_QPA_PLATFORM="xcb", DISPLAY=str(tmp_path / "no-server"))
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 2
    assert errors.startswith("hyperplane: ")
    assert errors.count("\n") == 1


def test_an_unexpected_error_is_told_and_logged_once(hand, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    with reporting_crashes(hand.context):
        for _ in range(3):
            QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(lambda: "ZeroDivisionError" in hand.notices)
    log = tmp_path / "state" / "hyperplane" / "log" / "errors.log"
    assert str(log) in hand.notices
    assert log.read_text().count("Traceback") == 1
