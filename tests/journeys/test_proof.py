"""Why the perceptron stops: the plot, R and γ in the other panes, and the globe's cells."""

import numpy as np
import pytest

from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.journeys.trainee import EXAMPLE_A, XOR, play_out, preset, press
from tests.painted import painted, painted_by

HARD = "Novikoff's bound"


def with_proof(open_window, scene):
    hand = open_window(scene)
    hand.do("show_proof_pane")
    hand.settle()
    return hand, hand.find("third_pane")


def words(pane):
    return " ".join(mark.text for mark in painted(pane) if isinstance(mark, Text))


def radii(hand, pane, layer):
    viewport = pane.current_viewport
    points = viewport.points(hand.drawn(pane, layer, Curves)[0].points[0])
    inside = np.hypot(*points[viewport.box.holds(points)].T)
    assert len(inside)
    return inside


def test_each_step_plots_the_length_between_its_bounds(open_window):
    hand, pane = with_proof(open_window, preset(EXAMPLE_A))
    assert "(R/γ)² = 117" in words(pane)
    for k, square in enumerate([19, 8, 3, 4, 19, 12, 11], 1):
        hand.do("step")
        play_out(hand)
        assert hand.places(pane, "weight_point", Dots)[-1] == pytest.approx([k, square**0.5])
        limits = hand.places(pane, "run_so_far", Dots)[:2, 1]
        assert limits == pytest.approx([k / 4.5**0.5, (26 * k) ** 0.5])
    assert [mark.text for mark in painted_by(pane, "chain")] == [
        *("kγ", "3.3", "(w, b)·u", "3.3", "≤", "‖(w, b)‖", "3.32", "≤", "R√k", "13.5", "≤")
    ]


def test_the_point_can_be_dragged_along_the_run(open_window):
    hand, pane = with_proof(open_window, preset(HARD))
    press(hand, "End")
    hand.drag(pane, (11, hand.scene.weights.norm), (5, 6))
    assert (hand.state.playhead.update, hand.scene.weights.values) == (5, (4, 4, 0))


@pytest.mark.parametrize(
    ("title", "radius", "u", "gamma"),
    [(HARD, 20**0.5, (1, 4, 0), 4), (EXAMPLE_A, 5, (0.5, 0.5, -2), 1)],
)
def test_r_and_gamma_are_drawn_in_data_space(open_window, title, radius, u, gamma):
    hand, _ = with_proof(open_window, preset(title))
    assert radii(hand, hand.data, "radius") == pytest.approx(radius)
    edges = hand.places(hand.data, "best_margin", Segments)
    assert edges @ u[:2] + u[2] == pytest.approx([gamma, gamma, -gamma, -gamma])


def test_the_slice_cuts_the_ball_and_the_plane_that_hold_the_weights(open_window):
    hand, _ = with_proof(open_window, preset(EXAMPLE_A))
    hand.do("step")
    play_out(hand)
    assert hand.scene.weights.values == (3, 3, 1)
    assert radii(hand, hand.weight, "bounds") == pytest.approx((26 - 1) ** 0.5)
    assert hand.places(hand.weight, "bounds", Segments).sum(axis=1) / 2 - 2 == pytest.approx(1)


def test_another_start_is_not_covered_and_zero_is_offered(open_window):
    hand, pane = with_proof(open_window, first_scene())
    assert "does not apply: it needs a start at zero" in words(pane)
    hand.push("third_offer")
    press(hand, "End")
    assert hand.state.playhead.run.start.values == (0, 0, 0)
    assert "does not apply" not in words(pane)
    assert "ηR√k" in words(pane)


def test_data_that_are_not_separable_have_no_bounds(open_window):
    hand, pane = with_proof(open_window, preset(XOR))
    assert "does not apply: the data are not separable" in words(pane)
    assert not painted_by(pane, "bounds")
    assert not painted_by(hand.data, "radius")


def test_the_globe_counts_its_cells_as_a_sample_moves_into_line(open_window):
    hand = open_window(preset(XOR), weight_view="globe")
    hand.settle()
    assert "14 cells: a line can give 14 of the 16 labellings." in words(hand.weight)
    hand.drag(hand.data, (1, 1), (0.5, 0.5))
    hand.settle()
    assert hand.scene.problem.x[3].tolist() == [0.5, 0.5]
    assert "12 cells" in words(hand.weight)
