"""The arrow called w is w, an update shows before and after, and only a mistake has a ring."""

from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model import edits
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, Text
from tests.journeys.trainee import EXAMPLE_A, preset, press, weights
from tests.painted import legend_of, painted


def with_weights(*values):
    return edits.set_weights(first_scene(), Weights(values))


def words(hand, layer):
    return [mark.text for mark in hand.drawn(hand.data, layer, Text)]


def tips(hand, layer):
    pixels = [mark.outlines[0, 0] for mark in hand.drawn(hand.data, layer, Shapes)]
    return hand.data.current_viewport.points(np.array(pixels))


def painted_arrow(hand):
    """Its tail and its tip."""
    return hand.places(hand.data, "normal", Segments)[0], tips(hand, "normal")[0]


@pytest.mark.parametrize(
    ("w", "name", "scale"),
    [((2, -1), "w", 1), ((40, 30), "w ÷ 20", 1 / 20), ((0.02, 0.01), "w × 50", 50)],
)
def test_the_arrow_is_what_its_label_says(open_window, w, name, scale):
    hand = open_window(with_weights(*w, 0))
    tail, tip = painted_arrow(hand)
    assert words(hand, "normal") == [name]
    assert tip - tail == pytest.approx(scale * np.array(w))
    is_broken = len(hand.drawn(hand.data, "normal", Segments)) > 1
    assert is_broken == (scale < 1)


def test_beta_lengthens_it(hand):
    hand.type("beta", "1.5")
    tail, tip = painted_arrow(hand)
    assert tip - tail == pytest.approx([3, -0.3])


@pytest.mark.parametrize(("w", "scale"), [((2, -1), 1), ((40, 30), 1 / 20)])
def test_the_tip_follows_the_pointer_and_sets_w(open_window, w, scale):
    hand = open_window(with_weights(*w, 0))
    (tail, tip), pixel = painted_arrow(hand), hand.data.current_viewport.resolution
    to = np.add(tail, (-1, 2.5))

    def follows():
        assert painted_arrow(hand)[1] == pytest.approx(to, abs=2 * pixel)

    hand.drag(hand.data, tip, to, follows)
    assert scale * hand.scene.weights.w == pytest.approx([-1, 2.5], abs=2 * pixel)
    hand.key("Ctrl+Z")
    assert weights(hand) == (*w, 0)


def test_on_standardised_data_it_is_the_standardised_w(hand):
    toggle_standardised(hand.context)
    hand.type("w1", "1")
    hand.type("w2", "0.5")
    tail, tip = painted_arrow(hand)
    assert words(hand, "normal") == ["standardised w"]
    assert tip - tail == pytest.approx([1, 0.5])


def test_on_stretched_axes_it_is_only_a_direction(open_window):
    hand = open_window(stretch=True)
    norm, (tail, tip) = hand.scene.weights.norm, painted_arrow(hand)
    assert words(hand, "normal") == ["+1 side"]
    hand.drag(hand.data, tip, np.add(tail, (0, 3)))
    assert hand.scene.weights.norm == pytest.approx(norm)
    assert hand.scene.weights.w == pytest.approx([0, norm], abs=0.05)


def test_an_update_shows_the_old_boundary_the_sum_and_the_score(hand):
    press(hand, ".", ".")
    # Sample 7 is (−0.6, 2.9), and η = 0.25.
    old_w, old_b, increment = np.array([1.6, 0.1]), -1.25, np.array([-0.15, 0.725])
    assert hand.places(hand.data, "old_boundary", Segments) @ old_w == pytest.approx([-old_b] * 2)
    tail, tip = painted_arrow(hand)
    assert tips(hand, "vector_sum") == pytest.approx(np.array([tail + old_w, tip]))
    assert tip - tail == pytest.approx(old_w + increment)
    assert words(hand, "vector_sum") == ["old w", "η·y·x"]
    assert words(hand, "score_change") == ["score −1.92 → 0.5225"]
    assert "old boundary" in legend_of(hand.data)
    press(hand, "End")
    assert "old boundary" not in legend_of(hand.data)


def test_an_update_that_ends_at_w_zero_has_its_sum_and_no_equation(open_window):
    hand = open_window(preset(EXAMPLE_A))
    press(hand, *"....")
    assert weights(hand) == (0, 0, -2)
    assert words(hand, "vector_sum") == ["old w", "η·y·x"]
    assert hand.text("equation") == "No boundary: w = 0"


def test_nothing_but_a_mistake_has_a_ring(open_window):
    scene = first_scene()
    scene = replace(scene, settings=replace(scene.settings, learner="svm"))
    hand = open_window(scene, overlays=frozenset({"margin", "corners", "hulls"}))

    def rings():
        dots = [mark for mark in painted(hand.data) if isinstance(mark, Dots)]
        bottom = hand.data.current_viewport.rect.bottom()
        hollow = [mark for mark in dots if mark.symbol == "circle" and mark.fill is None]
        return sum((mark.centres[:, 1] < bottom).sum() for mark in hollow)

    assert rings() == hand.scene.assess().mistakes == 4
    press(hand, "End")
    hand.click(hand.data, scene.problem.x[0])
    assert "support vector, area αᵢ" in legend_of(hand.data)
    assert rings() == 0


def test_a_gentle_slope_has_a_contour_at_every_tenth(open_window):
    hand = open_window(with_weights(0.7, 0, 0), data_shading="probability")
    across = hand.places(hand.data, "probability_lines", Segments)[::2, 0]
    assert 1 / (1 + np.exp(-0.7 * across)) == pytest.approx(np.arange(1, 10) / 10)
    assert {"0.1", "0.9"} <= set(words(hand, "probability_lines"))
