"""The sheet of keys, About, and the first launch's hints."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QWidget

from hyperplane_gui.ui.help.hints import show_hints
from hyperplane_gui.version import VERSION

HANDLES = ("boundary", "normal", "weights")


def texts(sheet):
    return [one.text() for one in sheet.findChildren(QLabel)]


def bubbles(hand):
    return {
        handle: bubble
        for handle in HANDLES
        for bubble in hand.window.findChildren(QWidget, f"{handle}_hint")
        if bubble.isVisible()
    }


@pytest.fixture
def newcomer(hand):
    assert not bubbles(hand)
    show_hints(hand.context)
    assert tuple(bubbles(hand)) == HANDLES
    return hand


def test_f1_lists_every_key_and_fits_a_small_screen(hand):
    hand.key("F1")
    sheet = hand.find("shortcuts_sheet")
    assert sheet.isVisible()
    assert not sheet.isModal()
    keys = {key for action in hand.window.commands.actions.values() for key in action.shortcuts()}
    native = {key.toString(key.SequenceFormat.NativeText) for key in keys}
    assert native | {"Undo", "Slide the boundary", "Go ten times as far"} <= set(texts(sheet))
    assert sheet.screen().availableSize().expandedTo(sheet.size()) == sheet.screen().availableSize()
    assert hand.find("shortcuts_sheet_page").horizontalScrollBar().maximum() == 0
    hand.push("close_shortcuts_sheet")
    assert not sheet.isVisible()


def test_about_gives_the_version_the_licence_and_the_credits(hand):
    hand.do("about")
    said = " ".join(texts(hand.find("about_sheet")))
    assert all(word in said for word in (VERSION, "MIT", "Inter", "Fisher"))


def test_hints_point_at_their_handles_and_let_the_mouse_through(newcomer):
    hand = newcomer
    for _ in range(4):
        hand.data.setFocus()
        hand.key("Shift+Left")
        for handle, pane, point in (
            ("normal", hand.data, hand.normal.tip),
            ("weights", hand.weight, hand.scene.weights.w),
        ):
            box, pixel = bubbles(hand)[handle].geometry(), hand.pixel(pane, point)
            assert not box.contains(pixel)
            assert box.adjusted(-12, -12, 12, 12).contains(pixel)
            assert pane.childAt(pixel) is pane.childAt(box.topLeft() + QPoint(9, 9))
            assert pane.childAt(pixel) is pane.viewport()


@pytest.mark.parametrize("example", ["two_clouds", "xor", "one_outlier"])
def test_hints_cover_no_sample_no_handle_and_no_other_hint(newcomer, example):
    hand = newcomer
    hand.do(f"example_{example}")
    seen = 0
    for _ in range(8):
        hand.data.setFocus()
        hand.key("Shift+Left")
        bodies = [one.body for name, one in bubbles(hand).items() if name != "weights"]
        seen += len(bodies)
        for point in (*hand.state.positions, hand.normal.tip, hand.normal.foot):
            pixel = hand.pixel(hand.data, point)
            assert not any(body.adjusted(-6, -6, 6, 6).contains(pixel) for body in bodies)
        assert len(bodies) < 2 or not bodies[0].intersects(bodies[1])
    assert seen >= 8


def test_the_first_screen_says_what_a_line_in_weight_space_is(newcomer):
    hand, sentence = newcomer, newcomer.find("weight_lines_hint")
    assert sentence.isVisible()
    assert sentence.mapTo(hand.weight, QPoint()).y() > hand.weight.current_viewport.rect.bottom()
    hand.push("weight_lines_lesson")
    assert "weight space" in hand.context.documents.lesson.document.title
    hand.do("leave_lesson")
    assert not sentence.isVisible()
    hand.do("hints")
    assert sentence.isVisible()
    hand.do("example_xor")
    assert not sentence.isVisible()


def test_a_hint_goes_for_good_when_it_is_used_or_dismissed(newcomer, open_window):
    hand = newcomer
    tip = hand.normal.tip
    hand.click(hand.data, tip)
    assert tuple(bubbles(hand)) == HANDLES
    hand.drag(hand.data, tip, tip + np.array([0, 1]))
    assert tuple(bubbles(hand)) == ("boundary", "weights")
    hand.push("dismiss_weights_hint")
    assert tuple(bubbles(hand)) == ("boundary",)

    later = open_window()
    show_hints(later.context)
    assert tuple(bubbles(later)) == ("boundary",)
    foot = later.normal.foot
    later.drag(later.data, foot, foot - np.array([1, 0]))
    assert not bubbles(later)
    later.do("hints", "hints")
    later.settle()
    assert tuple(bubbles(later)) == HANDLES
    assert sum(b.isVisible() for b in later.window.findChildren(QWidget, "normal_hint")) == 1


def test_hints_keep_out_of_the_way_of_other_tools_and_of_no_boundary(newcomer):
    newcomer.key("E")
    assert not bubbles(newcomer)
    newcomer.key("V")
    newcomer.type("w1", "0")
    newcomer.type("w2", "0")
    assert tuple(bubbles(newcomer)) == ("weights",)


def test_hints_keep_out_of_the_way_of_a_run(newcomer):
    newcomer.do("step")
    newcomer.settle()
    assert not bubbles(newcomer)


def test_hints_follow_the_theme(newcomer):
    newcomer.store.set(theme_choice=newcomer.state.theme_choice._replace(dark=True))
    bubble = bubbles(newcomer)["weights"]
    inside = bubble.body.toRect().topLeft() + QPoint(4, 12) - bubble.pos()
    assert bubble.grab().toImage().pixelColor(inside) == newcomer.store.theme.colours.ink


def test_two_clouds_is_the_scene_that_the_window_opens_on(hand):
    opening = hand.scene.problem.x
    hand.do("example_xor", "example_two_clouds")
    assert hand.scene.problem.x.tolist() == opening.tolist()
