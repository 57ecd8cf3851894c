"""The sigmoid, Platt's A and B, and the reliability diagram."""

from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.calibration import fit_platt, log_loss, reliability
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.plots.charts.reliability import RELIABILITY_VIEW
from hyperplane_gui.ui.plots.charts.sigmoid import SIGMOID_VIEW, knob_positions
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Dots


def scored(scores, y, w=1.0):
    """A scene whose samples have these scores, times `w`."""
    x = np.column_stack([scores, np.arange(len(y)) % 7])
    return Scene.of(Samples.of(x, y), Names.plain(2), Weights.of([w, 0], 0))


@pytest.fixture
def open_fold(open_window):
    def open_one(scene=None):
        hand = open_window(scene, data_shading="probability")
        return hand, hand.find("sigmoid_pane")

    return open_one


def handle(hand, pane, name):
    return knob_positions(pane.current_viewport.box, hand.scene.platt)[name]


@pytest.mark.parametrize("command", ["data_shading_probability", "show_probabilities"])
def test_asking_for_probabilities_brings_the_panel_into_sight(hand, command):
    assert not hand.find("probability_fold").isChecked()
    hand.do(command)
    hand.settle()
    for name in ("sigmoid_pane", "reliability_pane"):
        pane = hand.find(name).viewport()
        assert pane.visibleRegion().boundingRect() == pane.rect()
    hand.push("probability_fold")
    hand.key("L")
    assert not hand.find("sigmoid_pane").isVisible()


@pytest.mark.parametrize(("name", "kept", "to"), [("A", "B", (1.5, 0.6)), ("B", "A", (1.0, 0.3))])
def test_a_handle_takes_the_curve_along_in_one_undo_entry(open_fold, name, kept, to):
    hand, pane = open_fold()
    box = pane.current_viewport.box

    def steady():
        assert pane.current_viewport.box == box

    hand.drag(pane, handle(hand, pane, name), to, steady)
    platt = hand.scene.platt
    assert platt.probability(np.array(to[0])) == pytest.approx(to[1], abs=0.02)
    assert getattr(platt, kept) == getattr(Platt(), kept)
    assert hand.find(f"platt_{name}").value() == pytest.approx(getattr(platt, name))
    hand.key("Ctrl+Z")
    assert hand.scene.platt == Platt()
    assert not hand.store.history.past


def test_the_range_waits_for_the_end_of_a_drag_of_the_weights(open_fold):
    hand, pane = open_fold()
    box, seen = pane.current_viewport.box, []
    far = hand.weight.current_viewport.inset(20).corners[2]
    hand.drag(
        hand.weight, hand.scene.weights.w, far, lambda: seen.append(pane.current_viewport.box)
    )
    assert seen == [box]
    assert pane.current_viewport.box.right > np.abs(hand.scene.assess().scores).max()


def test_a_sample_is_lit_and_selected_in_every_pane(open_fold):
    hand, pane = open_fold(scored([5, -4, 1], [1, -1, -1]))
    hand.click(pane, (-4, 0.018))
    assert hand.state.selected == 1
    assert hand.drawn(hand.data, "highlights", Dots)
    hand.key("Esc")
    hand.hover(hand.data, (5, 0))
    assert hand.places(pane, "highlights", Dots)[-1] == pytest.approx((5, 0.9933), abs=1e-3)


def test_fit_type_and_reset(open_fold):
    hand, _ = open_fold(scored([5, -4, 1], [1, -1, -1]))
    before = hand.text("plain_loss")
    hand.push("fit_platt")
    assert (hand.text("platt_A"), hand.text("platt_B")) == ("−0.20261", "0.65237")
    assert hand.text("plain_loss") == before != hand.text("platt_loss")
    hand.type("platt_A", "0")
    hand.type("platt_B", "0")
    assert hand.text("platt_loss") == number(np.log(2))
    hand.push("reset_platt")
    assert hand.scene.platt == Platt()
    assert hand.text("platt_loss") == before


def test_many_samples_are_thinned_but_the_numbers_are_of_them_all(open_fold):
    rng = np.random.default_rng(0)
    y = np.resize([1, -1], 12_000)
    scores = y + rng.normal(size=len(y))
    hand, pane = open_fold(scored(scores, y))
    hand.push("fit_platt")
    hand.settle()
    platt = hand.scene.platt
    assert platt == fit_platt(scores, y)
    assert hand.text("platt_loss") == number(log_loss(scores, y, platt))
    dots = hand.drawn(pane, "samples", Dots)
    assert len(dots) == 4  # each class's right samples, then its mistakes
    points = hand.places(pane, "samples", Dots)
    assert points[:, 1] == pytest.approx(platt.probability(points[:, 0]))
    assert sum(len(mark.centres) for mark in dots) < 200
    drawn = hand.places(hand.find("reliability_pane"), "bins", Dots)
    assert drawn[:, 1] == pytest.approx(reliability(scores, y, platt).observed)


def test_awkward_scenes_are_fitted_dragged_and_drawn_at_any_size(open_fold):
    hand, pane = open_fold()
    for scene in (
        scored([], []),
        scored([1, 2], [1, 1]),
        scored([1, 2], [1, -1], w=0),
        scored([1e-30, -2e-30], [1, -1]),
        scored([1e30, -1e30, 1], [-1, 1, 1], w=1e100),
        replace(first_scene(), platt=Platt(1e100, -1e100)),
    ):
        hand.store.edit(scene, "replace")
        for size in ((60, 40), (2000, 1500)):
            for view in (SIGMOID_VIEW, RELIABILITY_VIEW):
                view.drawings(hand.state, size, RenderTarget(hand.store.theme))
        hand.push("fit_platt")
        for name in "AB":
            hand.drag(
                pane, handle(hand, pane, name), pane.current_viewport.box.grown(1.2).corners[0]
            )
        hand.window.side.grab()
        assert np.isfinite([hand.scene.platt.A, hand.scene.platt.B]).all()
        assert hand.text("platt_loss") not in ("nan", "inf")
        assert not hand.notices
