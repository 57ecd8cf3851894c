"""Trackpads, touch screens, other systems' keys, and the files that macOS asks for."""

import sys
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import (
    QFileOpenEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.ui.widgets.commands import commands_in
from tests.command_line import RESOURCES

AT = np.array([200.0, 150.0])
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture(params=["data_pane", "weight_pane"])
def pane(hand, request):
    return hand.find(request.param)


def scroll(pane, angle, pixels=(0, 0), modifier=PLAIN):
    phase = Qt.ScrollPhase.ScrollUpdate if any(pixels) else Qt.ScrollPhase.NoScrollPhase
    places = QPointF(*AT), pane.mapToGlobal(QPointF(*AT))
    deltas = QPoint(*pixels), QPoint(*angle)
    event = QWheelEvent(*places, *deltas, Qt.MouseButton.NoButton, modifier, phase, False)
    QApplication.sendEvent(pane.viewport(), event)


def pinch(pane, value):
    at, kind = QPointF(*AT), Qt.NativeGestureType.ZoomNativeGesture
    places = at, pane.mapTo(pane.window(), at), pane.mapToGlobal(at)
    device = QPointingDevice.primaryPointingDevice()
    event = QNativeGestureEvent(kind, device, 2, *places, value, QPointF())
    QApplication.sendEvent(pane.viewport(), event)


def motion(pane, act):
    """How far `act` moves the point under the pointer, and how much it magnifies."""
    before = pane.current_viewport
    act()
    after = pane.current_viewport
    return [*(after.pixels(before.points(AT)) - AT), before.resolution / after.resolution]


def test_two_fingers_and_a_tilted_wheel_pan(pane):
    assert motion(pane, lambda: scroll(pane, (24, -60), (12, -30))) == pytest.approx([12, -30, 1])
    assert motion(pane, lambda: scroll(pane, (120, 0))) == pytest.approx([40, 0, 1], abs=1e-9)


def test_a_pinch_and_two_fingers_with_ctrl_zoom_at_the_pointer(pane):
    assert motion(pane, lambda: pinch(pane, 0.25)) == pytest.approx([0, 0, 1.25], abs=1e-9)
    zoomed = motion(pane, lambda: scroll(pane, (0, -120), (0, -60), CTRL))
    assert zoomed == pytest.approx([0, 0, 0.85], abs=1e-9)


def test_a_pinch_zooms_the_globe(hand):
    hand.key("G")
    hand.settle()
    pane = hand.find("weight_pane")
    assert motion(pane, lambda: pinch(pane, 0.5))[2] == pytest.approx(1.5)


def test_a_finger_drags_a_sample_from_further_off_than_a_mouse(hand):
    pane, screen = hand.find("data_pane"), QTest.createTouchDevice()
    before = hand.scene.dataset.x
    top = int(before[:, 1].argmax())
    start = pane.mapTo(hand.window, hand.pixel(pane, before[top]) - QPoint(0, 15))
    window = hand.window.windowHandle()
    QTest.touchEvent(window, screen).press(0, start).commit()
    for step in 10, 20, 30:
        QTest.touchEvent(window, screen).move(0, start + QPoint(step, 0)).commit()
    QTest.touchEvent(window, screen).release(0, start + QPoint(30, 0)).commit()
    moved = (hand.scene.dataset.x - before) / pane.current_viewport.per_pixel
    assert np.flatnonzero(moved.any(axis=1)).tolist() == [top]
    assert moved[top] == pytest.approx([30, 0], abs=2)
    hand.do("undo")
    assert np.array_equal(hand.scene.dataset.x, before)


def test_every_command_has_a_key_of_its_own_that_each_keyboard_can_press(hand):
    needs_alt_gr, taken_by_macos = [*"[]{}\\|@~"], ["Ctrl+M", "Ctrl+H", "Ctrl+Space", "F11"]
    commands = [one for menu in hand.window.commands.table for one in commands_in(menu) if one.keys]
    assert not {one.keys.split()[0] for one in commands} & {*needs_alt_gr, *taken_by_macos}
    uses = Counter(keys.toString() for one in commands for keys in one.shortcuts)
    # Lessons and slides share the keys that turn the page.
    assert {keys for keys, count in uses.items() if count > 1} <= {"PgDown", "PgUp"}
    hand.key("J")
    hand.key("J")
    hand.key("K")
    assert hand.state.selected == 0


def test_the_systems_key_closes_the_window(hand):
    hand.key(QKeySequence.keyBindings(QKeySequence.StandardKey.Close)[0])
    assert not hand.window.isVisible()


def test_macos_opens_a_file_but_not_the_arguments_that_it_repeats(hand, qapp):
    qapp.file_opened.connect(hand.window.file_menu.open_file)
    QApplication.sendEvent(qapp, QFileOpenEvent(sys.orig_argv[0]))
    hand.settle()
    assert not hand.notices
    QApplication.sendEvent(qapp, QFileOpenEvent(str(RESOURCES / "tables" / "homework.csv")))
    hand.settle()
    assert hand.scene.dataset.x.tolist() == [[3, 3], [4, 3], [1, 1]]
