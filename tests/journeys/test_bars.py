"""The strip of all the weights."""

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.plots.engine.marks import Segments, Text
from tests.scenes import with_data

W = [1.0, -2.0, 0.5, 0.0, 1.5]


def wide(w):
    x = np.random.default_rng(0).normal(size=(6, len(w)))
    return Scene.of(Samples.of(x, [1, -1] * 3), Names.plain(len(w)), Weights.of(w, 0.25))


def words(hand, layer):
    return [mark.text for mark in hand.drawn(hand.find("bars_pane"), layer, Text)]


def test_the_strip_comes_and_goes_with_a_third_feature(hand):
    assert hand.window.findChild(type(hand.data), "bars_pane") is None
    hand.store.edit(wide(W), "replace")
    hand.settle()
    pane = hand.find("bars_pane")
    assert hand.places(pane, "bars", Segments).sum(axis=0)[1] == pytest.approx(sum(W))
    assert words(hand, "sliced") == ["w₁", "w₂"]
    hand.key("Ctrl+Z")
    assert not pane.isVisible()


def test_a_bar_is_named_dragged_and_chosen(open_window):
    hand = open_window(with_data(wide(W), names=Names(("a", "b", "x<y", "d", "e"))))
    pane = hand.find("bars_pane")
    hand.hover(pane, (2, 0))
    assert words(hand, "title") == ["w₃ = 0.5, for x<y"]

    hand.drag(pane, (3, 0), (4, -1))
    assert hand.scene.weights.w == pytest.approx([1, -2, 0.5, -1, 1.5], abs=0.1)
    assert len(hand.store.history.past) == 1
    assert hand.state.display.slice_axes == (0, 1)

    hand.click(pane, (4, 0))
    assert words(hand, "sliced") == ["w₂", "w₅"]
    hand.type("w2", "1/3")
    assert hand.scene.weights.w[4] == pytest.approx(1 / 3)


def test_the_arrow_keys_choose_a_bar_and_set_it(open_window):
    hand = open_window(wide(W))
    hand.find("bars_pane").setFocus()
    hand.key("Left")
    assert hand.state.display.slice_axes == (0, 4)
    hand.key("Left")
    hand.key("Up")
    assert hand.scene.weights.w.tolist() == [1, -2, 0.5, 0.05, 1.5]


def test_one_long_bar_of_a_thousand_is_seen_and_reached(open_window):
    w = np.full(1000, 0.1)
    w[617] = -3
    hand = open_window(wide(w))
    pane = hand.find("bars_pane")
    assert hand.places(pane, "bars", Segments)[:, 1].min() == pytest.approx(-3)
    hand.click(pane, (617, -1))
    assert hand.state.display.slice_axes == (1, 617)
