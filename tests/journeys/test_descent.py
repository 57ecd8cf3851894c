"""Losses, descent and penalties in the window."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtTest import QTest

from hyperplane_gui import train
from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import Recipe, generate
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.pane_notes import slice_notes
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Raster, Segments, Text
from tests.hand import LEFT
from tests.journeys.student import strength
from tests.journeys.trainee import open_train_tab, press, select, strip_words

X = [(2, 1), (-2, 0), (1, 2), (-1, -2), (3, 0), (-3, -1), (1, -1), (-1, 1), (2, 2), (-2, -2)]
X, Y = np.array([*X, (-0.5, 0.5), (1, -0.5)]), np.array([1, -1] * 6)
START = (-0.6, 1.0, 0.0)


@pytest.fixture
def learning(open_window):
    def open_with(learner, **settings):
        settings = Settings(start="screen", bias=False, **settings)
        scene = Scene.of(Samples.of(X, Y), Names(("x1", "x2")), Weights(START), settings)
        hand = open_train_tab(open_window(scene))
        select(hand, "learner", LEARNERS[learner].title)
        return hand

    return open_with


def points(hand, pane, layer, kind):
    """What a layer painted, in the plane's coordinates."""
    marks = hand.drawn(pane, layer, kind)
    field = {Segments: "ends", Curves: "points", Dots: "centres"}[kind]
    pixels = [getattr(mark, field) for mark in marks]
    return pane.current_viewport.points(np.vstack([part.reshape(-1, 2) for part in pixels]))


def texts(hand, pane, layer):
    return [mark.text for mark in hand.drawn(pane, layer, Text)]


def test_dragging_l1_lands_a_weight_on_zero_at_the_diamonds_corner(learning):
    hand = learning("logistic")
    assert not hand.find("l1_slider").isVisible()
    select(hand, "penalty", "L1: λ·‖w‖₁")
    hand.settle()
    assert hand.scene.weights.w.all()
    strength("l1_slider", -0.6)(hand)
    hand.settle()
    w1, w2 = hand.scene.weights.w
    assert (w1 > 0.5, w2) == (True, 0)
    assert "holds w₂ at exactly 0" in strip_words(hand)
    assert_allclose(np.abs(points(hand, hand.weight, "penalty_ball", Curves)).sum(axis=1), w1)
    path = points(hand, hand.weight, "optimum_path", Segments)
    assert np.hypot(*(path - (w1, 0)).T).min() < 0.1
    hand.do("undo")
    hand.settle()
    assert (hand.scene.settings.l1, hand.scene.weights.w.all()) == (0.1, True)


def test_each_move_of_a_penalty_is_fitted_in_its_frame(open_window, monkeypatch):
    monkeypatch.setattr("hyperplane_gui.ui.core.refit._TRIAL_SECONDS", 60)
    scene = generate(Recipe("Moons", count=1_000, noise=0.5))
    hand = open_train_tab(open_window(edits.set_settings(scene, learner="logistic", l2=0.1)))
    hand.do("to_end")
    hand.settle()
    slider, x, y = hand.find("l2_slider"), scene.problem.x, scene.problem.y
    QTest.mousePress(slider, LEFT)
    for position in (0.2, 0.9, 0.1):
        slider.setValue(round(position * slider.maximum()))
        best = train(x, y, learner="logistic", l2=hand.scene.settings.l2)
        assert_allclose(hand.scene.weights.vector, best.weights.vector, atol=1e-6)
    hand.settle()
    assert hand.find("step_table").model().listing.run is hand.state.playhead.run
    QTest.mouseRelease(slider, LEFT)


def test_the_l2_circle_touches_the_contour_through_the_optimum(learning):
    hand = learning("least-squares")
    select(hand, "penalty", "L2: ½·λ·‖w‖²")
    hand.type("l2", "1")
    hand.settle()
    radius = hand.scene.weights.norm
    assert_allclose(np.hypot(*points(hand, hand.weight, "penalty_ball", Curves).T), radius)
    contour = points(hand, hand.weight, "loss_contour", Curves)
    assert np.hypot(*contour.T).min() == pytest.approx(radius, rel=0.01)


def test_a_typed_penalty_leaves_gradient_descent_at_its_start_and_marks_the_optimum(learning):
    hand = learning("gd")
    select(hand, "penalty", "L2: ½·λ·‖w‖²")
    hand.settle()
    assert (hand.scene.weights.values, hand.state.playhead) == (START, None)
    best = train(X, Y, learner="logistic", l2=0.1, bias=False).w
    assert_allclose(points(hand, hand.weight, "optimum_path", Dots)[-1], best, atol=1e-4)
    press(hand, "End")
    hand.type("l2", "1")
    hand.settle()
    assert_allclose(hand.scene.weights.w, (0.36195, 0.19866), atol=1e-5)


def test_a_step_has_its_arithmetic_and_follows_the_arrow(learning):
    hand = learning("gd", rate=0.25)
    select(hand, "loss", "squared: ½(1 − z)²")
    hand.settle()
    assert hand.find("rate").value() == 0.2
    assert not hand.drawn(hand.weight, "lines", Segments)
    tail, neck = points(hand, hand.weight, "downhill", Segments)
    press(hand, ".")
    gradient = X.T @ (X @ START[:2] - Y) / 12
    assert_allclose(hand.scene.weights.w, START[:2] - 0.2 * gradient)
    assert_allclose((neck - tail) / np.hypot(*(neck - tail)), -gradient / np.hypot(*gradient))
    assert "w ← (−0.6, 1) − 0.2 · (" in strip_words(hand)


def test_too_large_a_rate_overshoots_and_the_verdict_offers_a_safe_one(learning):
    hand = learning("gd", loss="squared")
    hand.type("rate", "2")
    press(hand, ".")
    assert "overshoots" in hand.text("headline")
    press(hand, "End")
    assert hand.text("headline").startswith("Diverged")
    assert not hand.notices
    hand.qtbot.waitUntil(lambda: hand.state.display.weight_range.size.max() > 1e4)
    press(hand, "Home")
    hand.qtbot.waitUntil(lambda: hand.state.display.weight_range.size.max() < 20)
    hand.do("safe_rate")
    hand.settle()
    assert hand.state.playhead.run.outcome == "converged"


def test_the_samples_ride_the_curve_that_is_clicked(learning):
    hand = learning("sgd", order="restart")
    hand.store.show(third_view="losses")
    hand.settle()
    pane, z = hand.find("third_pane"), np.sort(Y * (X @ START[:2]))

    def riders():
        found = np.unique(points(hand, pane, "samples", Dots).round(9), axis=0)
        assert_allclose(found[:, 0], np.unique(z.round(9)), atol=1e-8)
        return found

    assert_allclose(riders()[:, 1], np.log1p(np.exp(-riders()[:, 0])), atol=1e-8)
    hand.click(pane, (3, 2))
    hand.settle()
    assert (hand.scene.settings.loss, hand.state.display.weight_shading) == (
        "squared",
        "squared_loss",
    )
    assert_allclose(riders()[:, 1], (1 - riders()[:, 0]) ** 2 / 2, atol=1e-8)
    assert set(texts(hand, pane, "curves")) == {"0–1", "perceptron", "hinge", "log", "squared"}


def test_the_globe_takes_the_measures_of_direction_alone(hand):
    hand.key("G")
    pictures = {}
    for measure in ("mistakes", "geometric_margin", "distance_sum", "hinge_loss"):
        hand.do(f"weight_shading_{measure}")
        hand.settle()
        pictures[measure] = hand.drawn(hand.weight, "shading", Raster)[0].image
    assert pictures["mistakes"] == pictures["hinge_loss"] != pictures["distance_sum"]
    assert pictures["mistakes"] != pictures["geometric_margin"] != pictures["distance_sum"]


def test_compare_takes_any_learner_and_a_refusal_costs_only_its_row(learning, monkeypatch):
    def refuse(run, updates, progress):
        raise InputError("The gap is too narrow.")

    monkeypatch.setitem(LEARNERS, "svm", replace(LEARNERS["svm"], extend=refuse))
    hand = learning("perceptron", max_passes=20)
    hand.key("C")
    for action in hand.find("compared_menu").actions():
        if not action.isChecked():
            action.trigger()
    hand.settle()
    shown = {key: hand.text(f"{key}_mistakes_compared") for key in LEARNERS}
    assert shown.pop("svm") == "–"
    assert shown["lda"] == str(train(X, Y, learner="lda", bias=False).mistakes)
    assert all(text.isdigit() for text in shown.values())
    assert "SVM: The gap is too narrow." in hand.text("compare_notes")
    assert not hand.notices


@pytest.mark.parametrize(("count", "drawn"), [(800, True), (3001, False)])
def test_the_hinges_path_is_drawn_or_the_pane_says_why_not(open_window, count, drawn):
    scene = generate(Recipe("Overlap", count, 0.0, 1.2))
    hand = open_window(edits.set_settings(scene, learner="gd", loss="hinge", l2=0.1))
    assert (hand.state.results.penalty_path is not None) == drawn
    note = "The table is too large to draw the answers for each λ."
    assert (note in slice_notes(hand.state)) != drawn


@pytest.mark.parametrize("learner", ["gd", "sgd"])
def test_a_descent_that_crawls_on_raw_numbers_offers_to_standardise(open_window, learner):
    settings = Settings(learner=learner, loss="hinge", max_passes=100)
    hand = open_window(Scene.of(Samples.of(X + 500, Y), Names.plain(2), Weights(START), settings))
    hand.do("to_end")
    hand.settle()
    raw = hand.state.assessment.mistakes
    assert hand.text("caption_offer_0") == "Standardise and retrain"
    hand.push("caption_offer_0")
    hand.settle()
    assert hand.scene.standardization
    assert hand.state.assessment.mistakes < raw


def test_weights_far_out_of_view_are_drawn_without_a_warning(learning):
    hand = learning("gd")
    hand.store.begin()  # The ranges stay as they are during a drag.
    hand.store.drag(hand.scene.with_weights(Weights((1e200, -1e200, 0.0))), "set the weights")
    hand.settle()
    hand.assert_freshly_drawn()


def test_the_arrow_of_a_stochastic_step_names_its_sample(learning):
    hand = learning("sgd", rate=0.001)
    press(hand, ".")
    hand.settle()
    labels = [mark.text for mark in hand.drawn(hand.weight, "downhill", Text)]
    assert labels == ["−gradient for sample 1"]
