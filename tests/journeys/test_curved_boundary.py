"""The layers of the boundary draw from the score field alone, so they can draw a curved one."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import CERTAIN
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.score_field import GriddedField
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.scene import Ghost
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.plots.engine.marks import Curves, Segments, Shapes, Text


@dataclass(frozen=True)
class Dome:
    """s = 10·|b| − ‖x‖², whose levels are circles about the origin."""

    b: float

    def __call__(self, points):
        return 10 * abs(self.b) - (points**2).sum(axis=-1)


@pytest.fixture
def curved(open_window, monkeypatch):
    """Opens a window whose boundary is the circle of radius 3, with a ghost of radius 2."""

    def domes(state, classifiers):
        return tuple(GriddedField(Dome(weights.b)) for weights in classifiers)

    monkeypatch.setattr(State, "score_fields", domes)
    scene = first_scene().with_weights(Weights.of([1.0, 1.0], -0.9))
    scene = replace(scene, ghosts=(Ghost("old", Weights.of([1.0, 0.0], 0.4)),))
    return lambda **display: open_window(scene, data_range=Box(-5, 5, -5, 5), **display)


def radii(hand, layer):
    """The radius of each curve that the layer has painted. Each must lie on a circle."""
    assert not hand.drawn(hand.data, layer, Segments)
    found = []
    for mark in hand.drawn(hand.data, layer, Curves):
        distances = np.hypot(*hand.data.current_viewport.points(mark.points[0]).T)
        assert np.ptp(distances) < 0.01
        found.append(distances.mean())
    return found


def words(hand, layer):
    return [mark.text for mark in hand.drawn(hand.data, layer, Text)]


@pytest.mark.parametrize("shading", ["sides", "probability"])
def test_the_inside_of_the_circle_is_green_and_the_outside_red(curved, shading):
    hand = curved(data_shading=shading)
    assert radii(hand, "boundary") == pytest.approx([3], abs=0.01)
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False) + 0.1
    for radius, side in ((2.6, 1), (3.4, -1)):
        points = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        colours = [hand.colour(hand.data, point) for point in points]
        # Samples and labels cover a few of the points.
        assert sum(np.sign(c.green() - c.red()) == side for c in colours) >= 18


def test_levels_and_probability_lines_are_labelled_circles(curved):
    hand = curved(overlays=frozenset({"levels"}), data_shading="probability")
    wanted = np.sqrt(9 - np.array([-CERTAIN, -np.log(9), 0, np.log(9), CERTAIN]))
    assert radii(hand, "probability_lines") == pytest.approx(wanted, abs=0.01)
    assert "P = 0.5" in words(hand, "probability_lines")
    scores = {round(9 - radius**2) for radius in radii(hand, "levels")}
    assert -10 in scores
    assert all(score % 5 == 0 for score in scores)
    assert "s = −10" in words(hand, "levels")


def test_the_margin_band_is_a_ring(curved):
    hand = curved(overlays=frozenset({"margin"}))
    half = np.abs(hand.state.assessment.scores).min()
    wanted = np.sqrt([9 - half, 9 + half])
    assert radii(hand, "margin")[:2] == pytest.approx(wanted, abs=0.01)
    (band,) = hand.drawn(hand.data, "margin", Shapes)
    distances = np.hypot(*hand.data.current_viewport.points(band.outlines[0]).T)
    assert (distances.min(), distances.max()) == pytest.approx(wanted, abs=0.01)


def test_other_boundaries_and_the_preview_are_circles(curved):
    hand = curved(overlays=frozenset({"solutions"}))
    shown = reference_classifiers(hand.state)
    assert len(shown) > 20
    wanted = [np.sqrt(10 * abs(other.weights.b)) for other in shown]
    assert radii(hand, "other_boundaries") == pytest.approx(wanted, abs=0.01)
    assert words(hand, "other_boundaries") == ["old"]
    hand.store.set(hover=Hover(weights=Weights.of([1.0, 0.0], 1.6)))
    assert radii(hand, "preview") == pytest.approx([4, 4], abs=0.01)
    (arrows,) = hand.drawn(hand.data, "preview", Shapes)
    tips = hand.data.current_viewport.points(arrows.outlines[:, 0])
    assert (np.hypot(*tips.T) < 3.95).all(), "they point to the positive side"
