"""Gestures that are broken into, and errors that nobody expected."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files.folders import error_log
from hyperplane_gui.files.scenes.scene_file import load_scene
from hyperplane_gui.ui.core import playback
from hyperplane_gui.ui.core.crashes import reporting_crashes
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.panels.inspect import weights
from hyperplane_gui.ui.plots.data import boundary
from hyperplane_gui.ui.plots.engine import handles
from tests.hand import PLAIN


def move_with_no_button(hand):
    at, none = QPointF(90, 90), Qt.MouseButton.NoButton
    event = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN)
    QApplication.sendEvent(hand.weight.viewport(), event)


def drag_the_weights(hand, before_release=None):
    w = hand.scene.weights.w
    hand.drag(hand.weight, w, w + 40 * hand.weight.current_viewport.per_pixel, before_release)


@pytest.mark.parametrize("sign", [move_with_no_button, lambda hand: hand.weight.clearFocus()])
def test_a_drag_whose_release_is_lost_ends_where_it_was(hand, sign):
    def lose_it():
        scene = hand.scene
        sign(hand)
        assert not hand.store.dragging
        assert hand.scene == scene

    drag_the_weights(hand, lose_it)
    assert len(hand.store.history.past) == 1


@pytest.mark.parametrize("command", ["delete", "flip", "pick_selected"])
def test_a_key_does_nothing_once_a_drag_has_dropped_the_selection(hand, command):
    def press_it():
        scene = hand.scene
        assert hand.state.selected is None
        hand.do(command)
        assert hand.scene == scene

    hand.do("next_sample", "add_positive")
    hand.drag(hand.data, (0, 0), (1, 1), press_it)


def test_delete_takes_the_sample_that_is_being_dragged(hand):
    count, x = len(hand.scene.problem), hand.scene.problem.x[0]
    hand.drag(hand.data, x, x + 0.5, lambda: hand.do("delete"))
    assert len(hand.scene.problem) == count - 1


def test_typing_samples_in_mid_drag_starts_after_the_last_one(hand):
    hand.do("type_samples", "train_settings", "example_blank_canvas")
    hand.drag(hand.data, (3, 3), (4, 4), lambda: hand.do("type_samples"))
    assert hand.state.selected is None


def test_weights_show_in_full_and_stay_within_what_a_file_takes(hand):
    for _ in range(2):
        hand.type("beta", "1e100")
        hand.type("w2", "1")
    hand.assert_consistent()
    scene = hand.scene
    hand.type("beta", "1e100")
    assert hand.scene is scene
    assert "must stay within" in hand.notices


def test_the_probe_stays_within_what_a_file_takes(hand):
    hand.wheel(hand.data, (0, 0), -500)
    hand.do("measure")
    hand.click(hand.data, np.multiply(hand.data.current_viewport.box.size, (0.3, 0.2)))
    assert hand.scene.probe is None
    assert "within" in hand.notices


def fail(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("module", "name", "provoke"),
    [
        pytest.param(boundary, "draw_scaled_arrow", drag_the_weights, id="layer"),
        pytest.param(handles, "dragged_position", drag_the_weights, id="grip"),
        pytest.param(weights, "boundary_equation", drag_the_weights, id="panel"),
        pytest.param(playback, "extend", lambda hand: hand.do("play"), id="training"),
        pytest.param(playback, "eased", lambda hand: hand.do("step"), id="frame"),
        pytest.param(
            playback,
            "extend",
            lambda hand: hand.context.task("work", "Work").start(fail, fail),
            id="worker",
        ),
    ],
)
def test_an_error_is_told_comes_to_rest_and_leaves_the_scene_saveable(
    hand, qtbot, tmp_path, monkeypatch, module, name, provoke
):
    path = tmp_path / "rescued.hyperplane"
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    monkeypatch.setattr(prompts, "file_to_write", lambda *_: path)
    with reporting_crashes(hand.context), monkeypatch.context() as broken:
        broken.setattr(module, name, fail)
        provoke(hand)
        qtbot.waitUntil(lambda: "ZeroDivisionError" in hand.notices)
        qtbot.waitUntil(lambda: not hand.context.playback.findChild(QTimer).isActive())
        assert not hand.store.dragging
        hand.do("save")
        hand.settle()
        QApplication.processEvents()
    assert load_scene(path).scene.weights == hand.scene.weights
    assert "ZeroDivisionError" in error_log().read_text("utf-8")
