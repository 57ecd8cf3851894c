"""Where maps, kernels, the box and several classes meet the rest of the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.score_field import GriddedField
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.edits import set_settings, set_weights
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.view.box import NormalLayout, projection_of
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.painted import painted

XOR = opening_scene(
    Samples.of([[-1, -1], [-1, 1], [1, -1], [1, 1.5]], [-1, 1, 1, -1]), Names.plain(2)
)


def rings(classes=3):
    labels = np.arange(45) % classes
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, len(labels))
    x = (labels[:, None] + 0.5) * np.column_stack([np.cos(angles), np.sin(angles)])
    if classes == 2:
        return opening_scene(Samples.of(x, 1 - 2 * labels), Names.plain(2))
    return opening_scene(ClassSamples.labelled(x, labels, ("a", "b", "c")), Names.plain(2))


def noise(count):
    rng = np.random.default_rng(0)
    samples = Samples.of(rng.normal(size=(count, 2)), rng.choice([-1, 1], count))
    return opening_scene(samples, Names.plain(2))


def words(pane):
    return " ".join(mark.text for mark in painted(pane) if isinstance(mark, Text))


def traced(hand, pane, layer):
    pixels = [mark.points.reshape(-1, 2) for mark in hand.drawn(pane, layer, Curves)]
    curved = pane.current_viewport.points(np.vstack([np.zeros((0, 2)), *pixels]))
    return np.vstack([curved, hand.places(pane, layer, Segments)])


def test_weights_always_fit_the_features():
    scene = set_settings(XOR, kernel="rbf")
    assert scene.weights == Weights.zero(4)
    with pytest.raises(ValueError, match="do not fit"):
        scene.with_weights(XOR.weights)
    with pytest.raises(ValueError, match="takes a kernel off"):
        set_settings(scene, kernel=None)


@pytest.mark.parametrize("term", ["1/(x1 - 0.3)", "(x1 - 0.3)^-1"])
def test_a_pole_is_not_drawn_as_boundary(open_window, term):
    hand = open_window(set_weights(with_terms(XOR, f"x2, {term}"), Weights.of([1, 0.5], 0)))
    u, v = traced(hand, hand.data, "boundary").T
    assert len(u) > 20
    assert v + 0.5 / (u - 0.3) == pytest.approx(0, abs=0.02)
    assert "Blank where a term is undefined." in words(hand.data)
    hand.hover(hand.data, (0.31, 0.2))
    assert hand.state.hover.handle is None


@pytest.mark.parametrize("box", [Box(-1, 1, -1, 1), Box(-1.03, 0.97, -0.9, 1.1)])
def test_a_crossing_keeps_its_corners(box):
    field = GriddedField(lambda p: p[..., 0] * p[..., 1], cells=16)
    middles = np.vstack([(curve[1:] + curve[:-1]) / 2 for curve in field.level(0.0, box)])
    assert np.abs(middles).min(axis=1).max() < 0.07 * 2 / 16


@pytest.mark.parametrize(("classes", "name"), [(2, "η·y·φ(x)"), (3, "η·φ(x)")])
def test_an_update_under_a_map_adds_the_mapped_sample(open_window, classes, name):
    scene = set_settings(with_terms(rings(classes), "x1^2, x2^2"), start="zero")
    hand = open_window(scene)
    hand.do("step")
    hand.settle()
    assert name in words(hand.weight)


def test_a_crowd_shows_each_alpha_and_both_classes(open_window):
    hand = open_window(set_settings(noise(500), kernel="rbf", learner="svm", C=1.0))
    hand.do("to_end")
    hand.settle()
    assert len(hand.places(hand.data, "alpha_halos", Dots)) == (hand.scene.alpha > 0).sum() > 400
    marks = hand.drawn(hand.data, "samples", Dots)
    on_top = [mark.symbol for mark in marks for _ in mark.centres][-100:]
    assert 30 < on_top.count("circle") < 70
    for name in ("show_hulls", "show_solutions", "weight_shading_log_loss"):
        assert not hand.find(name).isEnabled()


def test_the_surface_shows_the_street(open_window):
    hand = open_window(
        set_settings(rings(2), kernel="rbf", learner="svm", C=1.0), third_view="surface"
    )
    hand.do("to_end")
    hand.settle()
    assert "s = ±1" in words(hand.find("third_pane"))


def test_the_box_pans_and_zooms_at_the_pointer(open_window, tmp_path):
    x = np.random.default_rng(0).normal(size=(8, 3))
    hand = open_window(opening_scene(Samples.of(x, [1, -1] * 4), Names.plain(3)))
    pane, before = hand.data, hand.state.display.box_camera
    corner = pane.current_viewport.inset(8).corners[3]
    middle, end = hand.pixel(pane, (0, 0)), corner + pane.current_viewport.per_pixel * (40, -30)
    start, goal = hand.pixel(pane, corner), hand.pixel(pane, end)
    QTest.mousePress(pane.viewport(), Qt.LeftButton, Qt.ShiftModifier, start)
    QTest.mouseMove(pane.viewport(), goal)
    QTest.mouseRelease(pane.viewport(), Qt.LeftButton, Qt.ShiftModifier, goal)
    assert (hand.pixel(pane, (0, 0)) - middle - (goal - start)).manhattanLength() <= 1
    assert replace(hand.state.display.box_camera, pan=before.pan) == before
    under = hand.pixel(pane, (0.4, 0.3))
    hand.wheel(pane, (0.4, 0.3), 3)
    assert (hand.pixel(pane, (0.4, 0.3)) - under).manhattanLength() <= 2
    save_scene(tmp_path / "a.hyperplane", hand.state.slide)
    saved = load_scene(tmp_path / "a.hyperplane").display.box_camera
    assert saved == hand.state.display.box_camera
    hand.wheel(pane, (0.4, 0.3), -9)
    assert hand.state.display.box_camera == before


def test_an_arrow_that_points_out_of_the_box_stays_in_view(open_window):
    scene = with_terms(rings(2), "x1, x2, 4x1^2 + 4x2^2")
    hand = open_window(set_weights(scene, Weights.of([0, 0, -4], 2)), third_view="feature_box")
    arrow = NormalLayout.of(hand.state).normal()
    tip = projection_of(hand.state).locate(arrow.foot + arrow.vector)
    assert hand.find("third_pane").current_viewport.box.holds(tip)


def test_several_classes_are_lifted_and_compared(open_window):
    hand = open_window(rings())
    hand.settle()
    assert hand.text("class_lift_link") == "Lift with x₁² + x₂²"
    hand.push("class_lift_link")
    hand.store.show(compared=frozenset({"logistic"}))
    hand.do("show_compare")
    hand.settle()
    assert hand.state.results.separability.separable
    rows = hand.state.results.comparison.runs["logistic"].weights.vector.reshape(3, 4)
    features = hand.scene.feature_map(traced(hand, hand.data, "compared_borders"))
    scores = np.sort(features @ rows[:, :3].T + rows[:, 3])
    assert len(scores) > 50
    assert (scores[:, 2] - scores[:, 1]).max() < 0.01 * np.ptp(scores)


def test_the_confusion_table_takes_keys(open_window):
    hand = open_window(rings())
    table, found = hand.find("confusion_pane"), hand.state.assessment
    table.setFocus(Qt.FocusReason.TabFocusReason)
    for key in (Qt.Key_Down, Qt.Key_Down, Qt.Key_Down, Qt.Key_Right, Qt.Key_Return):
        QTest.keyClick(table, key)
    assert hand.state.hover.cell == (2, 1)
    row = hand.state.selected
    assert (hand.scene.dataset.labels[row], found.predicted[row]) == (2, 1)
