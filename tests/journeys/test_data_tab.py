"""The table of samples."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from tests.scenes import with_data

SCENE = opening_scene(
    Samples.of([(3, 4), (1, 0), (-1, 2)], [1, -1, -1]),
    Names(("x<y", "b"), classes=("spam", "ham")),
    Weights.of([3, 4], -5),
)


@pytest.fixture
def hand(open_window):
    hand = open_window(SCENE)
    hand.context.open_tab("data")
    hand.settle()
    return hand


def press(hand, *keys):
    """Through the window, as from a keyboard, so that the shortcuts get their chance."""
    for key in keys:
        QTest.keySequence(hand.window.windowHandle(), QKeySequence(key))


def write(hand, text):
    for character in text:
        if character in "\t\n":
            press(hand, "Tab" if character == "\t" else "Return")
        else:
            QTest.keyClick(hand.window.windowHandle(), character)


def cells(hand, row):
    rows = hand.find("samples").rows
    return [rows.index(row, column).data() for column in range(rows.columnCount())]


def click(hand, row, column):
    grid = hand.find("samples")
    middle = grid.visualRect(grid.rows.index(row, column)).center()
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def test_the_numbers_are_those_got_by_hand(hand):
    assert cells(hand, 0) == ["3", "4", "+1", "20", "4", "1.000"]
    assert cells(hand, 1) == ["1", "0", "−1", "−2", "0.4", "0.119"]
    assert hand.text("data_positives") == "1 of class +1 (“spam”)"
    hand.drag(hand.weight, (3, 4), (0, 0))
    assert cells(hand, 1)[3] != "−2"


def test_an_exercise_is_typed_in_by_keyboard_alone(open_window):
    hand = open_window()
    press(hand, "Ctrl+N", "T")
    write(hand, "2\t2\t-1\n1\t-2\t1\n-.5\t1/4\t \t-1\t12\t+\n")
    assert hand.scene.problem.x.tolist() == [[2, 2], [1, -2], [-0.5, 0.25], [-1, 12]]
    assert hand.scene.problem.y.tolist() == [-1, 1, -1, 1]
    assert (hand.state.tool, hand.state.speed, hand.state.playhead) == ("move", 2, None)
    assert hand.data.current_viewport.box.holds(hand.scene.problem.x).all()

    press(hand, "Up", "Up", "Del")
    assert hand.scene.problem.x.tolist() == [[2, 2], [1, -2], [-1, 12]]
    assert hand.state.selected == 2
    while hand.store.history.past:
        press(hand, "Ctrl+Z")
    assert not len(hand.scene.problem)
    press(hand, "Esc", "1")
    assert hand.state.tool == "add"


def test_a_slip_is_named_and_can_be_typed_again(hand):
    click(hand, 0, 0)
    write(hand, "2x\t")
    assert "“2x” is not a number" in hand.notices
    assert hand.scene is SCENE
    write(hand, "7\t\tham\n")
    assert cells(hand, 0)[:3] == ["7", "4", "−1"]
    assert not hand.notices


def test_looking_at_a_cell_changes_nothing(hand):
    third = with_data(SCENE, samples=Samples.of([(1 / 3, 0)], [1]))
    hand.store.edit(third, "test")
    click(hand, 0, 0)
    press(hand, "Left", "Up", "Return", "Return")
    write(hand, "9")
    press(hand, "Esc")
    assert hand.scene is third


def test_clicking_away_keeps_what_was_typed(hand):
    click(hand, 3, 1)
    write(hand, "5")
    click(hand, 0, 0)
    assert hand.scene.problem.x[3].tolist() == [0, 5]
    assert hand.state.selected == 0


def test_tab_leaves_the_table_at_its_end(hand):
    click(hand, 3, 2)
    press(hand, "Tab")
    assert QApplication.focusWidget() is not hand.find("samples")


def test_the_selection_is_shared_with_the_panes(hand):
    click(hand, 1, 3)
    assert hand.state.selected == 1
    hand.click(hand.data, (-1, 2))
    hand.context.open_tab("data")
    assert hand.find("samples").currentIndex().row() == 2


def test_original_units_can_be_read_and_typed(hand):
    hand.find("standardise_box").click()
    assert hand.scene.problem.x[0, 0] == pytest.approx(1.225, abs=1e-3)
    assert cells(hand, 0)[:4] == ["3", "4", "+1", "20"]
    click(hand, 0, 0)
    write(hand, "5\n")
    hand.find("standardise_box").click()
    assert hand.scene.problem.x[0].tolist() == [5, 4]


def test_a_long_table_scrolls_to_the_selection(open_window):
    rng = np.random.default_rng(0)
    samples = Samples.of(rng.normal(size=(50_000, 2)), rng.choice([-1, 1], 50_000))
    hand = open_window(opening_scene(samples, Names.plain(2)))
    hand.context.open_tab("data")
    hand.do("last_sample")
    grid = hand.find("samples")
    assert grid.currentIndex().row() == 49_999
    assert grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()))
