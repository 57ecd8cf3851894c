"""Every gesture, with real mouse and key events: the numbers, and what is drawn."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments
from hyperplane_gui.ui.plots.weights.slice.rail import rail_pixel
from tests.hand import LEFT, PLAIN, RIGHT
from tests.painted import painted_by

NEAR = {"abs": 0.04}


def test_dragging_the_line_changes_b_alone_and_slides_the_sample_lines(hand):
    start, lines = hand.scene, hand.places(hand.weight, "lines", Segments)
    hand.drag(hand.data, (0.3, -2), (-0.7, -2))
    assert hand.scene.weights.w.tolist() == [2, -0.2]
    assert hand.scene.weights.b == pytest.approx(1, abs=0.1)
    assert hand.find("b").value() == hand.scene.weights.b
    assert not np.array_equal(hand.places(hand.weight, "lines", Segments), lines)
    hand.assert_consistent()
    hand.key("Ctrl+Z")
    assert hand.scene is start
    assert not hand.find("undo").isEnabled()
    hand.key("Ctrl+Shift+Z")
    assert hand.scene.weights.b == pytest.approx(1, abs=0.1)


def test_shift_dragging_the_tip_turns_the_line_about_the_foot_and_keeps_the_norm(hand):
    norm, (foot, _, tip, _) = hand.scene.weights.norm, hand.normal
    hand.drag(hand.data, tip, np.add(foot, (0, 3)), modifier=Qt.KeyboardModifier.ShiftModifier)
    weights = hand.scene.weights
    assert weights.w == pytest.approx([0, norm], **NEAR)
    assert weights.norm == pytest.approx(norm, rel=1e-12)
    assert hand.normal.foot == pytest.approx(foot)
    assert np.hypot(*(hand.normal.tip - foot)) == pytest.approx(np.hypot(*(tip - foot)))
    hand.assert_consistent()


def test_dragging_the_blue_point_into_the_purple_leaves_no_mistake(hand):
    ranges = hand.data.current_viewport, hand.weight.current_viewport
    hand.drag(hand.weight, (2, -0.2), (1, 2))
    assert hand.scene.weights.values == pytest.approx((1, 2, -1), **NEAR)
    assert hand.text("mistakes") == "0 of 14"
    assert not painted_by(hand.data, "mistakes")
    assert (hand.data.current_viewport, hand.weight.current_viewport) == ranges
    above, below = hand.colour(hand.data, (-2.5, 3.5)), hand.colour(hand.data, (2.5, -2.5))
    assert above.green() > above.red()
    assert below.red() > below.green()
    hand.assert_consistent()


def test_the_rail_sets_b(hand):
    frame, sizes, reach = hand.weight.current_viewport, hand.store.theme.sizes, hand.state.limits.b
    start, end = (frame.points(rail_pixel(frame, sizes, b / reach)) for b in (-1, 2))
    hand.drag(hand.weight, start, end)
    assert hand.scene.weights.values == pytest.approx((2, -0.2, 2), abs=0.1)


def test_a_sample_and_its_line_move_each_other(hand):
    hand.drag(hand.data, (3, 3), (2.5, 0.5))
    assert hand.scene.problem.x[0] == pytest.approx([2.5, 0.5], **NEAR)
    on_line = np.array([0, 1 / hand.scene.problem.x[0, 1]])
    hand.drag(hand.weight, on_line, (1, 1))
    assert hand.scene.problem.x[0] @ (1, 1) - 1 == pytest.approx(0, **NEAR)
    assert len(hand.store.history.past) == 2


def test_hovering_lights_the_twin_in_the_other_pane(hand):
    hand.hover(hand.data, (1.6, -1.2))
    for w in hand.places(hand.weight, "highlighted_lines", Segments):
        assert w @ (1.6, -1.2) - 1 == pytest.approx(0, abs=1e-9)
    assert hand.text("score") == "2.44"
    assert "Sample 6" in hand.text("hint")
    assert hand.data.viewport().cursor().shape() == Qt.CursorShape.OpenHandCursor
    hand.hover(hand.weight, (3, 2.8 / 2.9))
    assert hand.places(hand.data, "highlights", Dots) == pytest.approx(np.array([[-0.6, 2.9]]))


def test_escape_cancels_a_drag_and_keeps_redo(hand):
    hand.type("b", "-2")
    hand.key("Ctrl+Z")
    start = hand.scene
    hand.drag(hand.weight, (2, -0.2), (1, 2), before_release=lambda: hand.key("Esc"))
    assert hand.scene is start
    assert hand.store.history.future


def test_add_spray_erase_flip_and_delete_are_one_undo_each(open_window):
    hand = open_window(EXAMPLES["Blank canvas"]())
    hand.push("add_positive_button")
    hand.click(hand.data, (2, 2))
    hand.key("2")
    hand.click(hand.data, (-2, -2))
    assert hand.scene.problem.x == pytest.approx(np.array([[2, 2], [-2, -2]]), **NEAR)
    hand.click(hand.data, (2, 2), RIGHT)
    assert hand.scene.problem.y.tolist() == [-1, -1]
    hand.key("S")
    hand.drag(hand.data, (-3, 3), (-1, 3))
    assert len(hand.scene.problem) > 10
    hand.key("E")
    hand.drag(hand.data, (0, -2), (-4, -2), steps=1)
    assert (hand.scene.problem.x[:, 1] > 0).all()
    hand.key("V")
    hand.click(hand.data, (2, 2))
    hand.key("Del")
    assert (hand.scene.problem.x[:, 0] < 1).all()
    assert len(hand.store.history.past) == 6


def test_arrow_keys_nudge_the_selection_or_the_weights(hand):
    hand.click(hand.data, (3, 3))
    for _ in range(3):
        hand.key("Right")
    assert hand.scene.problem.x[0].tolist() == [3.3, 3]
    hand.click(hand.weight, (2.5, 3.5))
    hand.key("Up")
    assert hand.scene.weights.values == (2, -0.15, -1)
    assert len(hand.store.history.past) == 2


def test_wheel_zooms_at_the_cursor_the_background_pans_and_f_fits(hand):
    start, pixel = hand.data.current_viewport, hand.pixel(hand.data, (2, -2))
    hand.wheel(hand.data, (2, -2), 3)
    assert (hand.pixel(hand.data, (2, -2)) - pixel).manhattanLength() <= 2
    assert hand.data.current_viewport.resolution < 0.7 * start.resolution
    hand.drag(hand.data, (2, -2), (3, -1))
    assert (hand.pixel(hand.data, (1, -3)) - pixel).manhattanLength() <= 3
    assert hand.data.current_viewport.per_pixel[0] == pytest.approx(
        hand.data.current_viewport.per_pixel[1]
    )
    assert np.ravel(hand.data.viewRange()) == pytest.approx(hand.data.current_viewport.box)
    hand.key("F")
    assert hand.data.current_viewport == start
    assert not hand.store.history.past


def test_zoom_stops_before_floating_point_gives_out(hand):
    for notches in (40, -40):
        for _ in range(40):
            hand.wheel(hand.data, hand.data.current_viewport.box.centre, notches)
        assert 1e-13 < hand.data.current_viewport.box.size[0] < 1e61


def test_fields_take_fractions_and_refuse_words(hand):
    hand.type("w1", "1/3")
    assert hand.scene.weights.values == (1 / 3, -0.2, -1)
    hand.type("w2", "many")
    assert hand.scene.weights.values == (1 / 3, -0.2, -1)
    assert "“many” is not a number" in hand.notices
    hand.find("b").setValue(1e-9)
    assert hand.text("equation") == "0.3333 x₁ − 0.2 x₂ + 1e−9 = 0"


def test_a_slider_drag_is_one_undo_entry(hand):
    slider = hand.find("w2_slider")
    middle = slider.rect().center()
    QTest.mousePress(slider, LEFT, PLAIN, middle)
    for x in (10, 20, 500):
        QTest.mouseMove(slider, middle + QPoint(x, 0))
    QTest.mouseRelease(slider, LEFT, PLAIN, middle + QPoint(500, 0))
    assert hand.scene.weights.w[1] == 5
    assert len(hand.store.history.past) == 1


def test_out_of_view_handles_can_be_pulled_back_from_the_edge(hand):
    hand.type("b", "500")
    marker = hand.data.current_viewport.pulled_in(np.array([-247.5, 24.75]), 12)
    hand.drag(hand.data, marker, (1, 1))
    assert hand.scene.weights.b == pytest.approx(-1.8, abs=0.1)
    hand.type("w1", "900")
    hand.drag(
        hand.weight, hand.weight.current_viewport.pulled_in(np.array([900, -0.2]), 20), (1, 2)
    )
    assert hand.scene.weights.w == pytest.approx([1, 2], **NEAR)


def test_the_equation_has_the_digits_that_keep_a_sample_on_its_side(hand):
    x1 = float(hand.scene.problem.x[0, 0])
    hand.type("w1", "1")
    hand.type("w2", "0")
    for shift in 1e-7, -1e-7:
        hand.type("b", repr(shift - x1))
        symbol, *b, _, _ = hand.text("equation").replace("−", "-").split()
        assert (symbol, x1 + float("".join(b)) >= 0) == ("x₁", shift > 0)


def test_an_arrow_key_on_the_way_to_zero_weights_has_no_boundary_to_slide(hand):
    drawn = hand.scene.weights
    hand.store.edit(hand.scene.with_weights(drawn.scaled(0)), "set the weights")
    hand.store.set(glide=drawn)
    hand.key("Down")
    assert hand.scene.weights.values == (0, 0, 0)
