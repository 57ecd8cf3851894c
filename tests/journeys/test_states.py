"""Awkward scenes, and scenes of any size and dimension, in every view."""

from typing import get_args

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES, Recipe, generate
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.ui.plots.engine.marks import Dots, Raster, Text
from tests.painted import legend_of, painted_by

X, Y = np.array([(3.0, 3), (4, 3), (1, 1)]), [1, 1, -1]
AWKWARD = {
    "w = 0": (X, Y, [0, 0], -2),
    "all zero": (X, Y, [0, 0], 0),
    "upright": (X, Y, [1, 0], -2),
    "level, through the origin": (X, Y, [0, 1], 0),
    "no samples": (X[:0], [], [1, 1], 0),
    "one class": (X, [1, 1, 1], [1, 1], -4),
    "at the origin and on the line": ([(0, 0), (2, 2)], [-1, 1], [1, 1], -4),
    "equal points": ([(1, 1), (1, 1)], [1, -1], [1, 1], -1),
    "far off screen": (X, Y, [1, 1], -1e12),
    "tiny": (X * 1e-9, Y, [1, 1], -4e-9),
    "huge": (X * 1e9, Y, [1, 1], -4e9),
    "far from the origin": (X + 1e9, Y, [1, 1], -2e9 - 4),
    "huge weights": (X, Y, [1e99, -1e99], 1e-99),
    "one feature": (X[:, :1], Y, [1], -2),
    "three features, w = 0": (np.column_stack([X, Y]), Y, [0, 0, 0], 1),
}


def scene_of(x, y, w, b):
    return opening_scene(Samples.of(x, y), Names.plain(len(w)), Weights.of(w, b))


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_scene_draws_rightly_with_every_overlay(open_window, name):
    hand = open_window(scene_of(*AWKWARD[name]), (900, 600), overlays=frozenset(OVERLAYS))
    hand.do("measure", "data_shading_probability")
    for measure in get_args(Measure):
        hand.do(f"weight_shading_{measure}")
        for pane in (hand.weight, hand.data):
            hand.hover(pane, pane.current_viewport.box.centre)
        hand.window.grab()
    hand.click(hand.data, hand.data.current_viewport.box.grown(0.9).corners[1])
    hand.settle()
    hand.assert_consistent()
    assert not hand.notices


def test_w_zero_is_said_in_words_and_has_no_margins(open_window):
    hand = open_window(scene_of(*AWKWARD["w = 0"]))
    assert not painted_by(hand.data, "boundary")
    assert "every point is −1" in hand.drawn(hand.data, "draw_notes", Text)[0].text
    assert hand.text("geometric_margin") == "undefined"


def test_edge_on_every_sample_is_at_its_distance_before_and_after_a_turn(open_window):
    hand = open_window(EXAMPLES["Iris: versicolor and virginica"](), stretch=False)
    start = hand.scene.weights
    foot, _, tip, _ = hand.normal
    hand.drag(hand.data, tip, np.add(foot, (0.2, 1)))
    weights, samples = hand.scene.weights, hand.scene.problem
    cosine = weights.w @ start.w / (start.norm * weights.norm)
    assert cosine == pytest.approx(1 / np.hypot(0.2, 1), abs=0.01)
    hand.key("F")
    heights = hand.places(hand.data, "samples", Dots)[:, 1]
    assert heights == pytest.approx((samples.x @ weights.w + weights.b) / weights.norm)
    hand.drag(hand.data, (2, 0), (2, 0.5))
    assert hand.scene.weights.b == pytest.approx(weights.b - 0.5 * weights.norm, abs=0.03)


def test_two_features_of_many_show_no_boundary_and_ring_the_true_mistakes(open_window):
    hand = open_window(EXAMPLES["Iris: versicolor and virginica"]())
    hand.choose("data_views", "petal length (cm) and petal width (cm)")
    assert "boundary" not in legend_of(hand.data)
    assert len(hand.places(hand.data, "predictions", Dots)) == 100
    hand.assert_consistent()


def test_one_feature_is_a_number_line_beside_the_whole_plane(open_window):
    hand = open_window(scene_of(*AWKWARD["one feature"]))
    hand.drag(hand.data, (2, -1), (3.5, -1))
    assert hand.scene.weights.values == pytest.approx((1, -3.5), abs=0.02)
    hand.drag(hand.data, (4, 0), (3.8, 1))
    assert hand.scene.problem.x[1] == pytest.approx([3.8], abs=0.02)
    assert hand.text("weight_view") == "the whole plane"


def test_a_crowd_is_a_picture_whose_numbers_are_of_every_sample(open_window):
    hand = open_window(generate(Recipe(count=20_000)))
    samples, weights = hand.scene.problem, hand.scene.weights
    wrong = np.count_nonzero((samples.x @ weights.w + weights.b >= 0) != (samples.y > 0))
    assert hand.text("mistakes") == f"{wrong:,} of 20,000"
    positive, negative = hand.colour(hand.data, (2.2, 1.4)), hand.colour(hand.data, (-1.4, -0.8))
    assert positive.green() - positive.red() > 50
    assert negative.red() - negative.green() > 50
    hand.wheel(hand.weight, (1, 1), 1)
    drafts = hand.drawn(hand.weight, "shading", Raster)[0].image.width()
    hand.settle()
    assert drafts < hand.drawn(hand.weight, "shading", Raster)[0].image.width()


def test_every_control_has_its_names_and_the_window_fits(hand):
    for tab in range(hand.window.side.tabs.count()):
        hand.window.side.tabs.setCurrentIndex(tab)
        for kind in (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox):
            for control in hand.window.findChildren(kind):
                ours = not control.objectName().startswith("qt_") and not control.inherits(
                    "QScrollBar"
                )
                if control.isVisible() and ours and not control.inherits("QTableCornerButton"):
                    assert control.objectName(), control
                    assert control.accessibleName(), control.objectName()
    assert (hand.window.width(), hand.window.height()) == (1280, 720)
