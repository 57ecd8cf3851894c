"""The SVM's pictures, in data space and in weight space."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hyperplane_gui.model.datasets.examples import Recipe, first_scene, generate
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.hand import LEFT
from tests.journeys.trainee import open_train_tab, play_out, preset, press, select, strip_words
from tests.painted import legend_of, painted, painted_by

THREE_POINTS = "SVM on three points"


def fitted(open_window, scene, **settings):
    scene = replace(scene, settings=replace(scene.settings, learner="svm", **settings))
    hand = open_train_tab(open_window(scene))
    press(hand, "End")
    hand.settle()
    return hand


@pytest.fixture
def soft(open_window):
    return fitted(open_window, generate(Recipe("Overlap", count=26, gap=0, noise=1.2)), C=0.03)


def words(pane):
    return [mark.text for mark in painted(pane) if isinstance(mark, Text)]


def scores(hand, points):
    return points @ hand.scene.weights.w + hand.scene.weights.b


def circle_radii(hand):
    (circle,) = hand.drawn(hand.weight, "circle", Curves)
    viewport = hand.weight.current_viewport
    points = viewport.points(circle.points[0])
    return np.hypot(*points[viewport.box.holds(points)].T)


def test_the_street_is_where_the_score_is_one_whatever_lies_in_it(soft):
    soft.do("show_margin")
    edges = scores(soft, soft.places(soft.data, "street", Segments))
    assert edges == pytest.approx([1, 1, -1, -1])
    assert f"width 2/‖w‖ = {2 / soft.scene.weights.norm:.3}" in words(soft.data)
    assert not painted_by(soft.data, "margin")
    soft.context.open_tab("inspect")
    assert not soft.find("unsigned_margin").isVisible()


def test_each_slack_runs_from_its_sample_to_its_own_edge(soft):
    samples = soft.scene.problem
    starts, ends = soft.places(soft.data, "slack", Segments).reshape(-1, 2, 2).swapaxes(0, 1)
    rows = [np.hypot(*(samples.x - start).T).argmin() for start in starts]
    assert sorted(rows) == np.flatnonzero(samples.y * scores(soft, samples.x) < 0.9999).tolist()
    assert scores(soft, ends) == pytest.approx(samples.y[rows])
    lengths = np.hypot(*(ends - starts).T).sum() * soft.scene.weights.norm
    assert float(soft.text("total_slack")) == pytest.approx(lengths, rel=1e-3)


def test_a_halo_grows_with_alpha_and_says_it(open_window):
    hand = fitted(open_window, preset("Support vectors"))
    halos = hand.drawn(hand.data, "alpha_halos", Dots)
    assert hand.places(hand.data, "alpha_halos", Dots) == pytest.approx(
        np.array([(1, 2), (3, 3), (3, 2)])
    )
    areas = np.array([halo.size**2 - (hand.store.theme.sizes.sample + 1) ** 2 for halo in halos])
    assert areas / areas[-1] == pytest.approx([0.2, 0.8, 1], abs=0.03)
    assert {"α₁ = 0.5", "α₃ = 2", "α₅ = 2.5"} <= set(words(hand.data))
    assert "α₁ = 0.5, α₃ = 2, α₅ = 2.5" in hand.text("support_vectors").replace("\xa0", " ")


def test_there_is_no_trail_timeline_or_table_of_one_step(soft):
    assert not painted_by(soft.weight, "trail")
    assert not soft.find("step_table").isVisible()
    assert not soft.find("timeline_pane").isVisible()
    select(soft, "learner", "Perceptron")
    assert soft.find("step_table").isVisible()
    assert soft.find("timeline_pane").isVisible()
    assert not soft.find("svm_objective").isVisible()
    assert "street" not in legend_of(soft.data)


@pytest.mark.parametrize("scene", [first_scene(), preset(THREE_POINTS)], ids=["wedge", "no width"])
def test_the_least_circle_touches_the_feasible_region_at_the_answer(open_window, scene):
    hand = fitted(open_window, scene)
    best = hand.scene.weights
    assert hand.places(hand.weight, "circle", Dots)[0] == pytest.approx(best.w, abs=1e-4)
    assert circle_radii(hand) == pytest.approx(best.norm, abs=1e-4)
    assert "every y·s ≥ 1" in words(hand.weight)
    hand.type("b", str(best.b - 0.5))
    assert circle_radii(hand).min() > 1.02 * best.norm


def test_a_slice_that_the_hard_margin_rules_out_says_so(open_window):
    hand = fitted(open_window, preset(THREE_POINTS))
    hand.type("b", "-1")
    hand.settle()
    assert "No point of this slice has every y·s ≥ 1." in " ".join(words(hand.weight))
    assert not painted_by(hand.weight, "circle")
    assert "no slack is allowed" in strip_words(hand)


def test_the_circle_touches_the_contour_of_the_slack_at_the_answer(soft):
    samples, weights = soft.scene.problem, soft.scene.weights
    contour = soft.places(soft.weight, "slack_contour", Segments)
    slack = np.maximum(1 - samples.y * (contour @ samples.x.T + weights.b), 0).sum(axis=1)
    assert slack == pytest.approx(float(soft.text("total_slack")), rel=2e-3)
    assert circle_radii(soft) == pytest.approx(weights.norm)
    assert np.hypot(*contour.T).min() == pytest.approx(weights.norm, rel=0.01)


def test_dragging_c_down_widens_the_street_and_slides_w_along_its_path(soft):
    slider, widths = soft.find("C_slider"), []
    path = soft.places(soft.weight, "path_over_c", Segments)
    at = QPoint(slider.width() // 2, slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=at)
    for _ in range(3):
        at -= QPoint(slider.width() // 7, 0)
        QTest.mouseMove(slider, at)
        widths.append(float(soft.text("street_width")))
        assert np.hypot(*(path - soft.scene.weights.w).T).min() < 0.04
        terms = float(soft.text("size_term")) + float(soft.text("slack_term"))
        assert float(soft.text("svm_objective")) == pytest.approx(terms, rel=1e-3)
    QTest.mouseRelease(slider, LEFT, pos=at)
    assert widths[0] < widths[1] < widths[2]
    press(soft, "Ctrl+Z")
    assert soft.scene.settings.C == 0.03


def test_weights_set_by_hand_cost_more_than_the_answer(soft):
    best, w = float(soft.text("svm_objective")), soft.scene.weights.w
    soft.drag(soft.weight, w, w + np.array([0.2, 0.0]))
    assert float(soft.text("svm_objective")) > best
    assert soft.text("svm_objective") in strip_words(soft)
    assert not painted_by(soft.data, "alpha_halos")


def test_the_slice_follows_an_answer_that_a_new_c_takes_out_of_view(open_window):
    hand = fitted(open_window, generate(Recipe("Narrow gap", gap=0.2)), C=0.1)
    assert hand.weight.current_viewport.box.size.max() < 5
    hand.type("C", "1000")
    play_out(hand)
    assert hand.scene.weights.norm > 5
    assert hand.weight.current_viewport.box.holds(hand.scene.weights.w)


def test_redo_returns_to_the_middle_of_one_against_the_rest(hand):
    hand.do("example_three_clouds", "learner_svm", "step")
    hand.settle()
    first_class_fitted = hand.scene
    assert hand.state.playhead.update == 1
    hand.do("undo", "redo")
    hand.settle()
    assert hand.scene == first_class_fitted
