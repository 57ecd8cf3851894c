"""In motion the panes follow at once, and the panels soon after."""

import gc

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hyperplane_gui.ui.plots.engine.crash_guards import collect_garbage_on_gui_thread
from tests.hand import LEFT, PLAIN


def test_the_panels_catch_up_with_a_drag_that_is_held_still(hand, qtbot):
    field, pane = hand.find("w1"), hand.weight
    before, start = field.value(), hand.pixel(pane, hand.scene.weights.w)
    QTest.mousePress(pane.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(pane.viewport(), start + QPoint(30, 0))
    assert field.value() == before != hand.scene.weights.w[0]
    hand._assert_weight_point_drawn()
    qtbot.waitUntil(lambda: np.isclose(field.value(), hand.scene.weights.w[0]))
    QTest.mouseMove(pane.viewport(), start + QPoint(60, 0))
    QTest.mouseRelease(pane.viewport(), LEFT, PLAIN, start + QPoint(60, 0))
    assert np.isclose(field.value(), hand.scene.weights.w[0])


def test_every_slot_has_a_turn_after_the_last_change_and_then_all_is_quiet(hand, qtbot):
    seen = [None] * 20
    for index in range(len(seen)):
        hand.store.panels.add(lambda index=index: seen.__setitem__(index, hand.state.hover.hint))
    for hint in "abc":
        hand.store.set(hover=hand.state.hover._replace(hint=hint))
        qtbot.waitUntil(lambda hint=hint: hint in seen)
    qtbot.waitUntil(lambda: not hand.timers_due())
    assert seen == ["c"] * len(seen)


def test_a_change_that_is_no_motion_reaches_the_panels_at_once(hand):
    button = hand.find("shading_button")
    hand.store.show(data_shading="none")
    assert button.text() == "Shading: none"


def test_garbage_is_collected_only_once_a_drag_has_ended(hand, monkeypatch):
    collector, collected = collect_garbage_on_gui_thread(), []
    monkeypatch.setattr(collector, "threshold", (-1, np.inf, np.inf))
    monkeypatch.setattr(gc, "collect", collected.append)
    window = hand.window.windowHandle()
    start = hand.weight.mapTo(hand.window, hand.pixel(hand.weight, hand.scene.weights.w))
    QTest.mousePress(window, LEFT, PLAIN, start)
    collected.clear()
    collector.timer.timeout.emit()
    assert collected == []
    QTest.mouseRelease(window, LEFT, PLAIN, start)
    collector.timer.timeout.emit()
    assert set(collected) == {0}
