"""Choosing a feature map in the window, and working in both of its spaces."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, generate
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.standardize import standardized
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.ui.panels.data.table_view import SampleTable
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Text
from tests.painted import painted


def rings(terms, *weights):
    return with_terms(generate(RECIPES["Rings"]), terms).with_weights(Weights.from_vector(weights))


def number_line():
    samples = Samples.of([[-2], [-1.5], [-0.5], [0.5], [1.5], [2]], [1, 1, -1, -1, 1, 1])
    scene = with_terms(opening_scene(samples, Names.plain(1)), "x, x^2")
    return scene.with_weights(Weights.of([0, 1], -1))


def curve(hand):
    """The points of the boundary as it is painted in data space."""
    pixels = [mark.points[0] for mark in hand.drawn(hand.data, "boundary", Curves)]
    return hand.data.current_viewport.points(np.vstack([np.zeros((0, 2)), *pixels]))


def words(pane):
    return " ".join(mark.text for mark in painted(pane) if isinstance(mark, Text))


def test_the_verdict_lifts_xor_and_undo_puts_it_back(open_window):
    hand = open_window(EXAMPLES["XOR"]())
    third = hand.window.cards["third"].pane
    assert not third.isVisible()
    assert hand.text("lift_link") == "Lift with x₁x₂"
    hand.do("to_end")
    hand.settle()
    assert hand.text("caption_offer_0") == "Lift with x₁x₂"
    hand.push("caption_offer_0")
    hand.do("to_end")
    hand.settle()
    assert third.isVisible()
    assert (hand.text("separable"), hand.text("mistakes")) == ("separable", "0 of 4")
    assert not hand.find("lift_link").isVisible()
    assert hand.window.width() == 1280
    hand.do("undo", "undo")
    assert hand.scene.curved_map is None
    assert not third.isVisible()
    hand.do("redo")
    assert third.isVisible()


def test_presets_are_in_the_menu_and_the_data_tab_keeps_the_columns(hand):
    hand.choose("feature_map_menu", "Polynomial of degree 3: 9 terms")
    assert (hand.scene.features, hand.text("data_view")) == (9, "φ: poly3, 9 terms")
    hand.context.open_tab("data")
    model = hand.window.findChild(SampleTable).model()
    model.enter(model.index(0, 1), "2")
    assert model.class_column == 2
    assert hand.scene.problem.x[0].tolist() == [3, 2, 9, 6, 4, 27, 18, 12, 8]
    hand.choose("feature_map_menu", "None")
    assert hand.scene.features == 2


def test_typed_terms_are_read_back_or_refused_in_the_dialog(hand):
    hand.choose("feature_map_menu", "Type terms…")
    field, dialog, before = hand.find("terms"), hand.find("terms_dialog"), hand.scene
    QTest.keyClicks(field, "tan(x1)")
    assert "unknown name “tan”" in hand.text("terms_reading")
    assert not hand.find("terms_use").isEnabled()
    hand.type("terms", "x1, log(x2)")
    assert "log(x₂) is undefined at sample 4" in hand.text("terms_reading")
    assert (dialog.isVisible(), hand.scene) == (True, before)
    hand.type("terms", "x1^2, 2x1x2")
    assert hand.text("terms_reading") == "φ(x) = (x₁², 2x₁x₂)"
    assert not dialog.isVisible()
    assert {"x₁²", "2x₁x₂"} <= set(words(hand.find("third_pane")).split())


_MAPS = {
    "x1, x2, x1*x2": lambda u, v: [u, v, u * v],
    "x1^2, x2^2": lambda u, v: [u * u, v * v],
    "sin(x1), exp(x2/3), abs(x1 - x2)": lambda u, v: [np.sin(u), np.exp(v / 3), abs(u - v)],
    "poly4": lambda u, v: [u ** (d - k) * v**k for d in range(1, 5) for k in range(d + 1)],
}


@pytest.mark.parametrize("terms", _MAPS)
def test_the_painted_curve_is_the_preimage_of_the_plane(open_window, terms):
    """φ takes each painted point to within a pixel of the plane, and no crossing is left out."""
    rng, plain = np.random.default_rng(len(terms)), with_terms(generate(RECIPES["Rings"]), terms)
    hand = open_window(plain)
    for trial in range(6):
        w = rng.normal(size=plain.features) / plain.problem.x.std(axis=0)
        b = -float(plain.problem.x[rng.integers(60)] @ w)
        scene = plain.with_weights(Weights.of(w, b))
        hand.store.edit(standardized(scene) if trial % 2 else scene, "another plane")

        def side(points, w=w, b=b):
            return np.stack(_MAPS[terms](points[..., 0], points[..., 1]), axis=-1) @ w + b > 0

        points, viewport = curve(hand), hand.data.current_viewport
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        around = side(
            points[:, None] + np.column_stack([np.cos(angles), np.sin(angles)]) * viewport.per_pixel
        )
        assert len(points)
        assert (around.any(axis=1) & ~around.all(axis=1)).all()
        starts = viewport.box.centre + rng.uniform(-0.45, 0.45, (4000, 2)) * viewport.box.size
        crossings = starts[side(starts) != side(starts + 2 * viewport.per_pixel)]
        gaps = np.hypot(*((crossings[:, None] - points) / viewport.per_pixel).T).min(axis=0)
        assert gaps.max() < 6


def test_dragging_the_curve_sets_b_and_dragging_the_plane_moves_the_curve(open_window):
    hand = open_window(rings("x1^2, x2^2", -1, -1, 4), third_view="feature_plane")
    third = hand.find("third_pane")
    hand.drag(hand.data, (2, 0), (2.4, 0))
    assert hand.scene.weights.values == pytest.approx((-1, -1, 5.76), abs=0.15)
    b = hand.scene.weights.b
    assert np.hypot(*curve(hand).T) == pytest.approx(np.sqrt(b), abs=0.01)
    assert hand.places(third, "boundary", Segments).sum(axis=1) == pytest.approx(b, abs=0.01)
    hand.do("undo")
    hand.drag(third, (0.7, 3.3), (0.7, 2.3))
    assert hand.scene.weights.values == pytest.approx((-1, -1, 3), abs=0.15)
    assert np.hypot(*curve(hand).T) == pytest.approx(np.sqrt(hand.scene.weights.b), abs=0.01)
    b = hand.scene.weights.b
    hand.data.setFocus()
    hand.key("Up")
    assert hand.scene.weights.b < b


def test_a_sample_rides_the_parabola_in_either_pane(open_window):
    hand = open_window(number_line(), third_view="feature_plane")
    third = hand.find("third_pane")
    assert set(curve(hand)[:, 0].round(2)) == {-1, 1}
    hand.drag(hand.data, (0.5, 0), (1.2, 0))
    x = hand.scene.dataset.x[3, 0]
    assert x == pytest.approx(1.2, abs=0.03)
    assert np.abs(hand.places(third, "samples", Dots) - (x, x * x)).sum(axis=1).min() < 1e-6
    hand.drag(third, (-0.5, 0.25), (-1.8, 3.3))
    assert hand.scene.dataset.x[2, 0] == pytest.approx(-1.816, abs=0.03)
    ends = hand.places(third, "image_of_the_line", Segments)
    assert ends[:, 1] == pytest.approx(ends[:, 0] ** 2, abs=0.01)
    hand.assert_consistent()


def test_samples_are_added_in_data_space_and_erased_in_either(open_window):
    hand = open_window(number_line(), third_view="feature_plane")
    third = hand.find("third_pane")
    hand.store.set(tool="add")
    hand.click(third, (0, 3))
    assert "in data space" in hand.state.hover.hint
    hand.click(hand.data, (0, 0))
    assert hand.scene.problem.x[6:].tolist() == [pytest.approx([0, 0], abs=0.03)]
    hand.store.set(tool="erase")
    hand.click(third, (-2, 4))
    assert hand.scene.dataset.x[0, 0] == -1.5


@pytest.mark.parametrize("shading", ["sides", "probability"])
def test_nothing_is_shaded_where_a_term_is_undefined(open_window, shading):
    scene = rings("x1, sqrt(x2 + 4)", 0, 10, -20)
    hand = open_window(
        scene, data_range=Box(-7, 7, -7, 7), data_shading=shading, overlays=frozenset(OVERLAYS)
    )
    hand.store.show(overlays=frozenset())
    above, below, outside = (hand.colour(hand.data, (5.6, v)) for v in (3.3, -3.3, -5.6))
    assert above.green() > above.red()
    assert below.red() > below.green()
    assert outside.rgb() == hand.store.theme.colours.card.rgb()
    assert curve(hand)[:, 1] == pytest.approx(0, abs=0.01)


def test_a_plane_that_misses_the_surface_leaves_no_curve_and_says_so(open_window):
    hand = open_window(rings("x1, x2, x1^2 + x2^2", 0, 0, 1, 1))
    assert not len(curve(hand))
    assert "No boundary in view: all of this is +1." in words(hand.data)


def test_beyond_two_inputs_each_sample_shows_its_prediction_and_no_curve_is_drawn(open_window):
    hand = open_window(
        with_terms(EXAMPLES["Iris: versicolor and virginica"](), "poly2"),
        overlays=frozenset(OVERLAYS),
    )
    assert "boundary" not in [layer.name for layer in hand.data.view.layers]
    assert "predicted +1" in words(hand.data)
    drawn = {tuple(point) for point in hand.places(hand.data, "probabilities", Dots).round(6)}
    assert drawn == {tuple(point) for point in hand.scene.dataset.x[:, :2]}


def test_the_chip_is_on_the_pane_whose_points_are_standardised(open_window):
    hand = open_window(standardized(rings("x1^2, x2^2", -1, -1, 4)), third_view="feature_plane")
    assert hand.text("data_view") == "φ = (x₁², x₂²)"
    assert not hand.find("data_standardised").isVisible()
    hand.push("third_standardised")
    assert hand.scene.weights.values == (-1, -1, 4)
