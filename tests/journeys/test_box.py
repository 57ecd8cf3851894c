"""The 3-D views, worked with the mouse and read from what is painted."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.cuboid import Cuboid, Orthographic
from hyperplane_gui.model.datasets.examples import EXAMPLES, RECIPES, first_scene, generate
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.view import surface
from hyperplane_gui.model.view.box import OBLIQUE, NormalLayout, projection_of
from hyperplane_gui.model.view.lift import LiftedMap
from hyperplane_gui.ui.plots.data.cells import Cells
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, Text
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport
from tests.painted import legend_of, painted
from tests.pictures import pixels

BOWL = "x1, x2, x1^2 + x2^2"
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def hand(open_window):
    return open_window(EXAMPLES["Three features"]())


@pytest.fixture
def lifted(open_window):
    scene = with_terms(generate(RECIPES["Rings"]), BOWL).with_weights(Weights.of([0, 0, -1], 4))
    return open_window(scene, third_view="feature_box", hidden_panes=frozenset({"weight"}))


def third(hand):
    return hand.window.cards["third"].pane


def seen(hand, points):
    return projection_of(hand.state).locate(np.asarray(points, float))


def follow_link(hand, pane, text):
    (mark,) = (one for one in hand.drawn(pane, "links", Text) if one.text == text)
    hand.click(pane, pane.current_viewport.points(np.array(mark.rect.center().toTuple())))


def same_points(found, wanted, within):
    gaps = np.abs(found[:, None] - wanted).max(axis=2)
    return len(found) == len(wanted) and (gaps.min(axis=0) < within).all()


@pytest.mark.parametrize("up", [0, 250])
def test_what_is_behind_the_plane_is_painted_before_it(hand, up):
    corner = hand.data.current_viewport.inset(4).corners[0]
    hand.drag(hand.data, corner, corner + (0, up) * hand.data.current_viewport.per_pixel)
    x, weights, marks = hand.scene.problem.x, hand.scene.weights, painted(hand.data)
    towards = hand.state.display.box_camera.basis[2]
    # Going from the sample towards the viewer, one meets the plane.
    behind = -(x @ weights.w + weights.b) / (towards @ weights.w) > 0
    assert (towards[2] < 0) == bool(up)
    plane = marks.index(hand.drawn(hand.data, "plane", Shapes)[0])
    for layer, rows in (("samples_behind", behind), ("samples_in_front", ~behind)):
        assert same_points(hand.places(hand.data, layer, Dots), seen(hand, x[rows]), 1e-9)
        order = [marks.index(mark) < plane for mark in hand.drawn(hand.data, layer, Dots)]
        assert set(order) == {layer == "samples_behind"}
    assert not hand.store.history.past


def test_one_side_of_a_cloud_is_the_cloud_of_its_samples():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(3000, 3)), rng.choice([1, -1], 3000)
    plane = Orthographic(Cuboid(-3, 3, -3, 3, -3, 3), OBLIQUE).plane
    viewport, chosen = Viewport(Box(-1, 1, -1, 1), (200, 200), Margins(0, 0, 0, 0)), x[:, 0] > 0
    side = Cells.of(plane.locate(x), y, viewport, 3).only(chosen)
    alone = Cells.of(plane.locate(x[chosen]), y[chosen], viewport, 3)
    assert np.array_equal(side.tally, alone.tally)
    filled = alone.tally[0]
    assert np.array_equal(x[side.members[filled]], x[chosen][alone.members[filled]])


def test_the_plane_slides_with_the_pointer_and_keeps_w(hand):
    before, view = hand.scene.weights, projection_of(hand.state)
    corners = view.cuboid.section(before.w, before.b)
    point = 0.9 * corners[0] + 0.1 * corners.mean(axis=0)
    hand.drag(hand.data, seen(hand, point), seen(hand, point + 0.5 * before.w))
    assert (hand.scene.weights.w == before.w).all()
    assert hand.scene.weights.b == pytest.approx(before.b - 0.5 * before.norm**2, abs=0.15)
    hand.assert_consistent()
    hand.do("undo")
    assert hand.scene.weights == before


def test_the_normal_tilts_about_its_foot_and_keeps_its_length(hand):
    before, arrow = hand.scene.weights, NormalLayout.of(hand.state).normal()
    goal = np.array([1.0, -1.0, 2.0]) * before.norm / 6**0.5
    tips = arrow.foot + arrow.scale * np.array([before.w, goal])
    hand.drag(hand.data, *seen(hand, tips))
    after = hand.scene.weights
    assert after.w == pytest.approx(goal, abs=0.08)
    assert after.norm == pytest.approx(before.norm, rel=0.01)
    assert after.w @ arrow.foot + after.b == pytest.approx(0, abs=0.05)


def test_a_sample_moves_along_the_floor_or_with_shift_in_height(hand):
    x = hand.scene.problem.x[5].copy()
    hand.drag(hand.data, seen(hand, x), seen(hand, x + np.array([1, -1, 0])))
    moved = hand.scene.problem.x[5].copy()
    assert moved[:2] == pytest.approx(np.add(x[:2], (1, -1)), abs=0.1)
    assert moved[2] == x[2]
    hand.drag(hand.data, seen(hand, moved), seen(hand, moved + np.array([1, 0, 1])), modifier=SHIFT)
    assert (hand.scene.problem.x[5, :2] == moved[:2]).all()
    assert hand.scene.problem.x[5, 2] > x[2] + 0.5


def test_the_box_grows_round_a_sample_once_it_is_dropped_outside(hand):
    x, cuboid = hand.scene.problem.x[5].copy(), hand.state.display.box_range

    def stands_still():
        assert hand.state.display.box_range == cuboid

    ends = seen(hand, [x, (*x[:2], cuboid.ceiling + 1)])
    hand.drag(hand.data, *ends, before_release=stands_still, modifier=SHIFT)
    assert hand.state.display.box_range.ceiling > hand.scene.problem.x[5, 2] > cuboid.ceiling


def test_pointing_at_a_sample_shows_its_foot_and_distance(hand):
    x, (w, b) = hand.scene.problem.x[5], (hand.scene.weights.w, hand.scene.weights.b)
    hand.hover(hand.data, seen(hand, x))
    assert hand.state.hover.sample == 5
    assert hand.in_box(hand.data, "measure")[0] == pytest.approx(
        seen(hand, x - (x @ w + b) / (w @ w) * w)
    )
    words = [mark.text for mark in painted(hand.data) if isinstance(mark, Text)]
    assert f"‖d‖ = {abs(x @ w + b) / np.linalg.norm(w):.4g}" in words


def test_the_links_glide_to_their_views(hand):
    normal = hand.scene.weights.w / hand.scene.weights.norm
    for text, facing in (("edge-on", 0), ("face-on", 1), ("top", normal[2])):
        follow_link(hand, hand.data, text)
        hand.settle()
        assert abs(hand.state.display.box_camera.basis[2] @ normal) == pytest.approx(facing)


def test_a_turn_by_hand_stops_a_glide(hand):
    follow_link(hand, hand.data, "top")
    corner = hand.data.current_viewport.inset(4).corners[0]
    hand.drag(hand.data, corner, corner + np.array([0.2, 0.0]))
    camera = hand.state.display.box_camera
    hand.settle()
    assert hand.state.display.box_camera == camera


def test_an_update_shows_the_old_plane_and_the_margin_its_slab(hand):
    before = hand.scene.weights
    hand.do("step")
    hand.settle()
    corners = projection_of(hand.state).cuboid.section(before.w, before.b)
    assert same_points(
        hand.places(hand.data, "old_plane", Segments)[::2], seen(hand, corners), 1e-9
    )
    hand.do("to_end", "show_margin")
    hand.settle()
    assert len(hand.drawn(hand.data, "slab", Shapes)) == 2
    assert "mistake" not in legend_of(hand.data)


def test_the_camera_is_saved_and_a_bad_one_is_refused(hand, tmp_path):
    hand.wheel(hand.data, (0, 0), 2)
    path = tmp_path / "box.hyperplane"
    save_scene(path, hand.state.slide)
    assert load_scene(path).display.box_camera == hand.state.display.box_camera
    assert hand.state.display.box_camera.zoom > 1
    record = json.loads(path.read_text("utf-8"))
    record["display"]["box_range"]["high"] = record["display"]["box_range"]["low"]
    path.write_text(json.dumps(record))
    with pytest.raises(InputError, match="box_range"):
        load_scene(path)


def test_the_plane_cuts_the_bowl_in_the_circle_of_the_boundary(lifted):
    ends = LiftedMap.of(lifted.state).cut(lifted.state.score_field).reshape(-1, 3)
    assert np.hypot(*ends[:, :2].T) == pytest.approx(2, abs=0.01)
    assert ends[:, 2] == pytest.approx(4, abs=0.02)
    assert lifted.places(third(lifted), "cut", Segments) == pytest.approx(seen(lifted, ends))


def test_a_narrow_box_has_smaller_markers_and_leaves_the_score_to_the_other_pane(lifted):
    def shown():
        sizes = [mark.size for mark in lifted.drawn(third(lifted), "samples_in_front", Dots)]
        return max(sizes), len(lifted.drawn(third(lifted), "score_change", Text))

    lifted.store.edit(lifted.scene.with_weights(Weights.of([1, 0, 0], 0)), "weights")
    lifted.window.resize(1280, 720)
    lifted.do("step")
    lifted.settle()
    narrow = shown()
    assert lifted.drawn(lifted.data, "score_change", Text)
    lifted.window.resize(1600, 1000)
    lifted.settle()
    assert (narrow[1], shown()[1]) == (0, 1)
    assert narrow[0] < 0.9 * shown()[0]


def test_a_dragged_sample_rides_on_the_bowl(lifted):
    index = projection_of(lifted.state).depth(lifted.scene.problem.x).argmax()
    goal = 0.9 * lifted.scene.inputs.x[index] + (0.4, 0.2)
    start, end = seen(lifted, [lifted.scene.problem.x[index], (*goal, goal @ goal)])
    lifted.drag(third(lifted), start, end)
    assert lifted.scene.inputs.x[index] == pytest.approx(goal, abs=0.1)


def test_a_new_map_lifts_the_samples_from_the_floor(open_window):
    hand = open_window(generate(RECIPES["Rings"]))
    hand.store.edit(with_terms(hand.scene, BOWL), "map")
    hand.store.show(third_view="feature_box")
    floor = np.column_stack([hand.scene.inputs.x, np.zeros(60)])
    assert hand.state.lift == 0
    assert same_points(hand.in_box(third(hand), "samples"), seen(hand, floor), 1e-9)
    assert not hand.drawn(third(hand), "plane", Shapes)
    hand.settle()
    assert same_points(hand.in_box(third(hand), "samples"), seen(hand, hand.scene.problem.x), 1e-9)
    follow_link(hand, third(hand), "lift")
    assert hand.state.lift == 0
    hand.click(third(hand), (0.9, 0.9))
    hand.settle()
    assert hand.state.lift == 1


def test_render_writes_the_lift_and_a_box_without_its_plane(hyperplane, lifted):
    save_scene(Path("rings.hyperplane"), lifted.state.slide)
    flags = "render rings.hyperplane --size 300x300"
    hyperplane.text(f"{flags} --pane lift --frames 5 -o lift.gif")
    assert "GIF" in hyperplane.refusal(f"{flags} --pane lift -o lift.png")
    assert "three terms" in hyperplane.refusal("render homework.csv --pane lift -o lift.gif")
    with Image.open("lift.gif") as gif:
        assert gif.n_frames == 5
    hyperplane.text(f"{flags} --pane feature --no-boundary -o bare.png")
    picture = pixels(Path("bare.png"))
    assert not (np.abs(picture - (0x1C, 0x64, 0xE3)).max(axis=2) < 30).any()
    assert (np.abs(picture - (0xD2, 0x43, 0x2D)).max(axis=2) < 30).any()


@pytest.mark.parametrize("shading", ["sides", "probability"])
def test_samples_lie_on_the_surface_and_its_boundary_can_be_dragged(open_window, shading):
    hand = open_window(first_scene(), third_view="surface", data_shading=shading)
    pane, view, x = third(hand), surface.projection_of(hand.state), hand.scene.problem.x
    scores, level = x @ (2, -0.2) - 1, 0.5 * (shading == "probability")
    heights = 1 / (1 + np.exp(-scores)) if level else scores
    dots = np.unique(hand.places(pane, "samples", Dots), axis=0)
    assert same_points(dots, view.locate(np.column_stack([x, heights])), 1e-9)
    hand.drag(pane, *view.locate(np.array([(0.5, 0, level), (1.5, 0, level)])))
    assert hand.scene.weights.values == pytest.approx((2, -0.2, -3), abs=0.25)


def test_the_surface_of_a_map_crosses_zero_on_the_boundary(lifted):
    state = replace(lifted.state, display=replace(lifted.state.display, surface_heights=(-9, 5)))
    field = surface.Surface.of(state).sampled()
    assert np.hypot(*field.level(0.0)[..., :2].T) == pytest.approx(2, abs=0.01)
    assert field.at(np.array([1.0, 1.0])) == pytest.approx(2, abs=0.02)
