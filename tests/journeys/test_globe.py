"""Weight space on the globe, worked with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from hyperplane_gui.maths.classifier.hyperplane import Weights, score
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.sphere import circles
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Curves, Raster, Text
from hyperplane_gui.ui.plots.weights.globe.view import GLOBE_VIEW
from tests.worked_examples import WORKED

EXAMPLE_A = WORKED["Perceptron on three points"]
OFF_THE_GLOBE = np.array([-0.95, -0.95])


@pytest.fixture
def hand(open_window):
    return open_window(weight_view="globe")


def scene_of(x, y, weights=(1.0, 0.5, -1.0)):
    return Scene.of(Samples.of(np.reshape(x, (-1, 2)), y), Names.plain(2), Weights(weights))


def in_view(hand, vector=None):
    return camera_of(hand.state).to_view(hand.scene.weights.vector if vector is None else vector)


def words(hand, layer):
    return " ".join(mark.text for mark in hand.drawn(hand.weight, layer, Text))


def on_circle(hand, index):
    """The point of a sample's circle that is furthest from all the others."""
    normals = in_view(hand, hand.state.cone.normals(slice(None)))
    points = circles(normals[[index]], 0.9)[0][0]
    return points[np.abs(points @ np.delete(normals, index, axis=0).T).min(axis=1).argmax(), :2]


def is_purple(colour: QColor):
    return colour.blue() > colour.red() > colour.green() + 5


def test_g_shows_the_globe_where_weight_space_has_three_dimensions(open_window):
    hand = open_window()
    hand.key("G")
    assert hand.weight.view is GLOBE_VIEW
    assert hand.text("weight_view") == "every direction"
    assert is_purple(hand.colour(hand.weight, (0.03, 0.15)))
    hand.key("G")
    assert hand.weight.view is not GLOBE_VIEW
    hand.store.edit(WORKED["10 against 11"](), "other data")
    hand.key("G")
    assert hand.state.display.weight_view != "globe"


def test_dragging_the_point_keeps_its_length_and_the_globe_still(hand):
    before, camera = hand.scene.weights, camera_of(hand.state)
    hand.drag(hand.weight, in_view(hand)[:2], (0, 0))
    assert hand.scene.assess().mistakes == 0
    assert in_view(hand)[:2] == pytest.approx(0, abs=0.01)
    length = np.linalg.norm(hand.scene.weights.vector)
    assert length == pytest.approx(np.linalg.norm(before.vector), rel=0.005)
    assert camera_of(hand.state) == camera
    hand.key("Ctrl+Z")
    assert hand.scene.weights == before


def test_the_background_and_the_keys_turn_it_and_f_turns_it_back(hand):
    scene, camera = hand.scene, camera_of(hand.state)
    middle = camera.basis[2]
    hand.drag(hand.weight, (0, 0), (0.2, 0.1))
    assert in_view(hand, middle)[:2] == pytest.approx((0.2, 0.1), abs=0.02)
    hand.key("Alt+Left")
    hand.key("Z")
    assert in_view(hand, middle)[0] < 0
    assert camera_of(hand.state).zoom > 1
    hand.key("F")
    assert (camera_of(hand.state), camera_of(hand.state).zoom) == (camera, 1)
    hand.drag(hand.weight, OFF_THE_GLOBE, (0, 0), before_release=lambda: hand.key("Esc"))
    assert camera_of(hand.state) == camera
    assert hand.scene is scene


def test_the_wheel_zooms_at_the_pointer(hand):
    point = np.array([0.3, 0.2])
    pixel, direction = hand.pixel(hand.weight, point), camera_of(hand.state).direction_at(point)
    for _ in range(10):
        hand.wheel(hand.weight, hand.weight.current_viewport.points(np.array(pixel.toTuple())), 1)
    assert camera_of(hand.state).zoom > 4
    assert (hand.pixel(hand.weight, in_view(hand, direction)[:2]) - pixel).manhattanLength() < 6
    hand.wheel(hand.weight, (0, 0), -30)
    assert camera_of(hand.state).zoom == 1


def test_a_circle_is_lit_selected_and_dragged(hand):
    index = int(hand.state.cone.bounding[0])
    point, camera = on_circle(hand, index), camera_of(hand.state)
    hand.hover(hand.weight, point)
    assert hand.state.hover.sample == index
    assert hand.drawn(hand.weight, "highlighted_circles", Curves)
    hand.click(hand.weight, point)
    assert hand.state.selected == index
    hand.drag(hand.weight, point, (0.1, 0.1))
    there = Weights.from_vector(camera.direction_at(np.array([0.1, 0.1])))
    assert score(hand.scene.problem.x[index], there) == pytest.approx(0, abs=0.03)
    assert camera_of(hand.state) == camera
    hand.click(hand.weight, OFF_THE_GLOBE)
    assert hand.state.selected is None


def test_arrow_keys_move_the_weights_over_the_globe(hand):
    before = in_view(hand)
    hand.weight.setFocus()
    hand.key("Shift+Right")
    assert in_view(hand)[0] > before[0] + 0.02
    assert in_view(hand)[1] == pytest.approx(before[1], abs=0.01)


def test_markers_lead_to_what_is_on_the_far_side(open_window):
    hand = open_window(weight_view="globe", globe_camera=Camera(4.0, 0.3))
    assert words(hand, "weight_point") == "w, on the far side"
    assert words(hand, "locator") == "solutions, on the far side"
    outwards = in_view(hand)[:2] / np.hypot(*in_view(hand)[:2])
    hand.click(
        hand.weight, hand.weight.current_viewport.pulled_in(outwards, hand.store.theme.sizes.row)
    )
    assert in_view(hand) == pytest.approx((0, 0, 1))


def test_a_click_on_the_ring_zooms_in_on_a_sliver(open_window):
    x = [(0, 1e-4), (1, 1e-4), (0, 0), (1, 0)]
    hand = open_window(scene_of(x, [1, 1, -1, -1]), weight_view="globe")
    assert words(hand, "locator") == "solutions"
    hand.click(hand.weight, (0, 0))
    assert not words(hand, "locator")
    assert is_purple(hand.colour(hand.weight, (0, -0.1 * hand.state.cone.radius)))


def test_example_a_shows_the_solutions_that_the_slice_misses(open_window):
    hand = open_window(EXAMPLE_A(), weight_view="globe", overlays=frozenset({"corners"}))
    assert "(w, b) = 0 has no direction" in words(hand, "draw_notes")
    assert is_purple(hand.colour(hand.weight, in_view(hand, np.array([1.0, 0.0, -1.7]))[:2]))
    hand.do("step")
    assert words(hand, "hemisphere_edge") in ("the slice: b = 0", "the slice: b > 0")
    assert "No solution has b > 0" in words(hand, "draw_notes")
    corner = next(other for other in reference_classifiers(hand.state) if other.touches == (0, 1))
    hand.click(hand.weight, in_view(hand, corner.weights.vector)[:2])
    assert hand.scene.weights == Weights((0, 1, -3))


def test_you_pick_a_circle_and_click_the_trail_to_go_back(open_window):
    hand = open_window(EXAMPLE_A().with_weights(Weights((1, 1, -1))), weight_view="globe")
    hand.store.set(tool="pick")
    hand.click(hand.weight, on_circle(hand, 2))
    hand.context.playback.tick(10.0)
    assert hand.scene.weights == Weights((0, 0, -2))
    assert words(hand, "trail") == "η·y·x"
    hand.click(hand.weight, in_view(hand, np.array([1.0, 1.0, -1.0]))[:2])
    assert hand.state.playhead.update == 0


@pytest.mark.parametrize("zoom", [1.0, 300.0])
def test_playback_eases_round_to_the_weights_and_stops(open_window, zoom):
    hand = open_window(weight_view="globe", globe_camera=Camera(4.0, 0.3, zoom))
    hand.do("step")
    hand.context.playback.tick(0.016)
    assert in_view(hand)[2] < 0
    for _ in range(25):
        hand.context.playback.tick(0.1)
    assert words(hand, "weight_point") == "w"
    display = hand.state.display
    hand.context.playback.tick(0.1)
    assert hand.state.display == display


@pytest.mark.parametrize(
    ("x", "y", "note"),
    [
        ([], [], "every direction is a solution"),
        ([(0, 0)], [1], "No solution has b < 0"),
        ([(1, 1), (2, 2)], [-1, 1], ""),
        ([(1, 1), (1, 1)], [-1, 1], "not separable"),
        ([(1e30, 1), (-1e30, 1e-30), (0, 0)], [-1, 1, 1], "No solution has b < 0"),
    ],
)
def test_any_region_is_drawn_from_any_side(hand, x, y, note):
    hand.store.show(overlays=frozenset({"solutions", "corners"}))
    hand.store.edit(scene_of(x, y), "other data")
    assert note in words(hand, "draw_notes")
    for camera in [(0.0, 0.0), (0.0, np.pi / 2), (np.pi / 4, -np.pi / 2)]:
        for zoom in (1.0, 1e9):
            hand.store.show(globe_camera=Camera(*camera, zoom))
            hand.hover(hand.weight, (0, 0))


def test_many_samples_leave_only_the_bounding_circles(open_window):
    x = np.random.default_rng(0).normal(size=(3000, 2))
    x[:, 0] += np.sign(x[:, 0])
    hand = open_window(scene_of(x, np.sign(x[:, 0])), weight_view="globe")
    drawn = sum(len(mark.points) for mark in hand.drawn(hand.weight, "circles", Curves))
    assert drawn == len(hand.state.cone.bounding) < 30


def test_a_figure_is_exact_and_all_vectors_but_for_the_map(hand):
    _, drawings = GLOBE_VIEW.drawings(hand.state, (500, 500), RenderTarget(hand.store.theme))
    marks = [mark for drawing in drawings for mark in drawing.inside + drawing.above]
    assert sum(isinstance(mark, Raster) for mark in marks) == 1
    assert not any(drawing.is_draft for drawing in drawings)
