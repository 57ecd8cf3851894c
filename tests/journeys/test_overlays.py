"""Each overlay lies where the maths says."""

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, Text
from tests.painted import painted_by


def example_a(w, b):
    samples = Samples.of([(3, 3), (4, 3), (1, 1)], [1, 1, -1])
    return opening_scene(samples, Names.plain(2), Weights.of(w, b))


def words(hand, pane, layer):
    return [mark.text for mark in hand.drawn(pane, layer, Text)]


def test_the_band_of_the_widest_margin_stays_still_under_beta(open_window):
    hand = open_window(example_a([0.5, 0.5], -2))
    hand.key("B")
    for beta, functional in (("1", "1"), ("3", "3")):
        hand.type("beta", beta)
        sums = hand.places(hand.data, "margin", Segments).sum(axis=1)
        assert sums == pytest.approx([6, 6, 2, 2])
        assert hand.places(hand.data, "margin", Dots) == pytest.approx(np.array([[3, 3], [1, 1]]))
        assert (hand.text("functional_margin"), hand.text("geometric_margin")) == (
            functional,
            "1.414",
        )
    hand.type("beta", "-1")
    assert hand.text("mistakes") == "3 of 3"
    assert (hand.text("unsigned_margin"), hand.text("geometric_margin")) == ("1.414", "−2.121")
    assert words(hand, hand.data, "margin") == ["unsigned margin 1.41", "geometric margin −2.12"]


def test_normalising(open_window):
    hand = open_window(example_a([3, 3], -12))
    hand.push("normalise_margin_link")
    assert hand.scene.weights.values == (0.5, 0.5, -2)
    hand.push("normalise_link")
    assert hand.scene.weights.norm == pytest.approx(1)
    hand.type("b", "5")
    hand.push("normalise_margin_link")
    assert "only when every sample" in hand.notices


def test_a_mistakes_distance_is_drawn_and_summed(open_window):
    hand = open_window(example_a([3, 3], 1))
    hand.key("D")
    hand.wheel(hand.data, (2, 2), -3)
    sample, foot = hand.places(hand.data, "mistake_distances", Segments)
    assert [*sample, *foot] == pytest.approx([1, 1, -1 / 6, -1 / 6])
    assert (hand.text("distance_sum"), hand.text("perceptron_loss")) == ("1.65", "7")


def test_measure_draws_the_foot(open_window):
    scene = opening_scene(
        Samples.of([(3, 4), (-1, 0)], [1, -1]), Names.plain(2), Weights.of([3, 4], -5)
    )
    hand = open_window(scene)
    hand.key("M")
    hand.click(hand.data, (3, 4))
    assert hand.places(hand.data, "measure", Dots) == pytest.approx(np.array([[0.6, 0.8]]))
    assert "d = αw, ‖d‖ = 4" in words(hand, hand.data, "measure")
    hand.click(hand.data, (3, 1))
    assert hand.scene.probe == pytest.approx((3, 1), abs=0.02)


def test_level_lines_and_scores_carry_their_values(hand):
    hand.do("show_levels", "show_scores")
    scores = hand.places(hand.data, "levels", Segments) @ (2, -0.2) - 1
    named = {float(text[4:].replace("−", "-")) for text in words(hand, hand.data, "levels")}
    assert named
    assert named <= set(scores.round(6))
    assert words(hand, hand.data, "scores")[:2] == ["4.4", "−5.52"]


def test_probability_shading_follows_the_score(open_window):
    hand = open_window(example_a([4, 0], -8), data_shading="probability")
    across = hand.places(hand.data, "probability_lines", Segments)[::2, 0]
    assert across == pytest.approx(2 + np.log([1 / 999, 1 / 9, 3 / 7, 1, 7 / 3, 9, 999]) / 4)
    for x in (1.6, 2.35, 2.7):
        full = 255 - hand.colour(hand.data, (3.9 if x > 2 else 0.1, 0.5)).blue()
        share = (255 - hand.colour(hand.data, (x, 0.5)).blue()) / full
        assert share == pytest.approx(abs(np.tanh(2 * x - 4)), abs=0.05)


def test_purple_points_and_lines_are_twins_and_can_be_adopted(hand):
    hand.key("A")
    points = hand.places(hand.weight, "other_points", Dots)
    ends = hand.places(hand.data, "other_boundaries", Segments).reshape(-1, 2, 2)
    assert np.einsum("ki,kji->kj", points, ends) == pytest.approx(1)
    samples = hand.scene.problem
    assert ((points @ samples.x.T - 1) * samples.y > 0).all()
    hand.hover(hand.weight, points[3])
    assert hand.places(hand.data, "preview", Segments) @ points[3] == pytest.approx(1)
    hand.click(hand.weight, points[3])
    assert hand.scene.weights.w == pytest.approx(points[3])


def test_a_corner_shows_the_two_samples_that_its_boundary_touches(hand):
    hand.do("show_corners")
    corner = hand.places(hand.weight, "other_points", Dots)[-1]
    hand.hover(hand.weight, corner)
    touched = hand.places(hand.data, "preview", Dots)
    assert touched @ corner == pytest.approx([1, 1])


def test_an_empty_slice_offers_the_way_to_the_solutions(open_window):
    hand = open_window(example_a([1, 1], 1))
    assert "but the data are separable" in " ".join(words(hand, hand.weight, "draw_notes"))
    hand.do("show_proof_pane")
    assert (hand.text("widest_margin"), hand.text("mistake_bound")) == ("1.414", "117")
    hand.do("show_proof_pane")
    hand.settle()
    hand.push("weight_offer")
    assert hand.scene.weights.b < 0
    assert painted_by(hand.weight, "region")
    assert not hand.find("weight_offer").isVisible()


def test_hulls_meet_in_the_middle_of_xor(open_window):
    hand = open_window(EXAMPLES["XOR"]())
    assert (hand.text("separable"), hand.text("meeting")) == ("not separable", "(0.5, 0.5)")
    hand.push("hulls_link")
    assert hand.places(hand.data, "hulls", Dots) == pytest.approx(np.array([[0.5, 0.5]]))


def test_another_slice_puts_b_on_an_axis_and_w2_on_the_rail(hand):
    hand.choose("weight_views", "w₁ and b")
    assert hand.text("weight_view") == "slice at w₂ = −0.2"
    hand.drag(hand.weight, (2, -1), (1, 0.5))
    assert hand.scene.weights.values == pytest.approx((1, -0.2, 0.5), abs=0.04)
    hand.assert_consistent()


def test_with_no_bias_the_line_only_turns_and_the_region_is_a_wedge(hand):
    hand.do("no_bias")
    foot, _, tip, _ = hand.normal
    hand.drag(hand.data, tip, (1, 1))
    assert (foot.tolist(), hand.scene.weights.b) == (pytest.approx([0, 0]), 0)
    assert [corner.point for corner in hand.state.slice.corners] == [(0, 0)]
    assert not hand.find("b").isEnabled()


@pytest.mark.parametrize("stretch", [False, True])
def test_each_cue_points_to_its_samples_right_side(open_window, stretch):
    hand = open_window(example_a([1, 1], -4), stretch=stretch)
    samples = hand.scene.problem
    cues = np.vstack([mark.outlines for mark in hand.drawn(hand.weight, "lines", Shapes)])
    for tip, *base in hand.weight.current_viewport.points(cues):
        sample = np.abs(np.mean(base, axis=0) @ samples.x.T - 4).argmin()
        assert (samples.x[sample] @ tip - 4) * samples.y[sample] > 0


def test_a_map_keeps_its_scale_when_nearly_all_the_view_has_no_loss(open_window):
    scene = opening_scene(Samples.of([(1e9, 0)], [1]), Names.plain(2), Weights.of([1, 0], 0))
    view = Box(-0.02, 1, -0.2, 0.2)
    hand = open_window(scene, weight_shading="log_loss", weight_range=view)
    assert words(hand, hand.weight, "shading")[0] == "> 1.9e7"
