"""What start-up leaves out is there, and in its place, when it is wanted."""

import gc
import subprocess
import sys

from PySide6.QtWidgets import QApplication, QWidget

from hyperplane_gui.cli import main


def test_the_third_pane_is_built_when_it_opens_and_tab_reaches_it_in_turn(open_window):
    hand = open_window()
    assert hand.window.findChild(QWidget, "third_pane") is None
    hand.do("show_losses_pane")
    hand.settle()
    assert hand.find("third_pane").height() == hand.data.height()
    hand.data.setFocus()
    reached = []
    for _ in range(4):
        hand.key("Tab")
        reached.append(hand.window.focusWidget().objectName())
    assert reached == ["third_view", "third_pane", "weight_view", "weight_pane"]


def test_the_theme_styles_the_window_and_its_dialogs_and_no_other(open_window):
    hand = open_window()
    hand.do("theme_dark", "shortcuts")
    assert not QApplication.instance().styleSheet()
    button = hand.find("close_shortcuts_sheet").grab().toImage()
    assert button.pixelColor(button.width() // 2, 0) == hand.store.theme.colours.weights


def test_lecture_mode_ends_full_screen_and_painted_however_quickly_it_is_switched(open_window):
    hand = open_window()
    for presses, lecture in (3, True), (2, True), (1, False):
        hand.do(*["lecture"] * presses)
        hand.settle()
        assert hand.window.isFullScreen() == lecture
        hand.assert_freshly_drawn()


def test_a_command_leaves_garbage_collection_on():
    was_on = gc.isenabled()
    gc.enable()
    try:
        assert main(["--version"]) == 0
        assert main(["--no-such-flag"]) == 2
        assert gc.isenabled()
    finally:
        if not was_on:
            gc.disable()


def test_start_up_imports_nothing_that_it_has_no_use_for():
    program = """
import sys
import hyperplane_gui.cli.arguments, hyperplane_gui.cli.window
from hyperplane_gui.ui import launch
launch.state_of(launch.Slide(launch.first_scene()))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "hyperplane_gui.ui.window" in loaded
    unused = "numpy.random", "hashlib", "scipy", "numba", "exercises.trace", "lessons.grading"
    assert not [name for name in loaded if name.endswith(unused)]
