"""What every view in the panes' tables must do. A new view is tested here with no further work."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from hyperplane_gui.errors import no_progress
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_settings
from hyperplane_gui.model.mapping import with_terms
from hyperplane_gui.model.scene import Ghost
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import PANES, state_of
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.ui.export.snapshot import Snapshot
from hyperplane_gui.ui.export.writing import export
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Text
from hyperplane_gui.ui.plots.engine.view import Pointer
from hyperplane_gui.ui.plots.views import all_views
from tests.painted import painted
from tests.pictures import difference, pdf_text, pixels

every_view = pytest.mark.parametrize(
    ("pane", "view"),
    [pytest.param(pane, view, id=view.key) for pane in PANES for view in pane.views],
)


def clouds(features):
    """Twelve separable samples, well outside the range that an empty scene gets."""
    y = np.resize([1, -1], 12)
    x = 20 + 6 * y[:, None] + np.random.default_rng(features).normal(0, 2, (12, features))
    return opening_scene(Samples.of(x, y), Names.plain(features))


def three_clouds(features):
    labels = np.arange(12) % 3
    x = 14 + 6 * labels[:, None] + np.random.default_rng(features).normal(0, 2, (12, features))
    return opening_scene(ClassSamples.labelled(x, labels, ("a", "b", "c")), Names.plain(features))


SCENES = [clouds(features) for features in (2, 1, 3, 5)]
SCENES += [with_terms(SCENES[0], "x1, x2, x1*x2, x1^2"), with_terms(SCENES[1], "x1, x1^2/40")]
SCENES += [with_terms(SCENES[0], "x1*x2/20")]
SCENES += [with_terms(SCENES[0], "x1, x2, x1*x2/20")]
SCENES += [three_clouds(features) for features in (2, 1, 4)]
SCENES += [with_terms(three_clouds(2), terms) for terms in ("x1, x2^2/40", "x1*x2/20", "poly2")]
SCENES += [set_settings(SCENES[0], kernel="rbf", gamma=0.05)]


WITHOUT_BOUNDARY = ("cut", "class_cut", "losses", "gram")


def slide_for(pane, view, **display):
    scenes = [scene for scene in SCENES if view.suits(scene)]
    assert scenes, "add a scene that this view applies to"
    chosen = pane.showing(view, state_of(Slide(scenes[0])))
    return Slide(scenes[0], replace(chosen.unfitted(), **display))


def opened(open_window, pane, view, **display):
    slide = slide_for(pane, view, **display)
    hand = open_window(slide.scene, **vars(slide.display))
    widget = hand.find(f"{pane.key}_pane")
    assert widget.view is all_views()[view]
    return hand, widget


def test_each_view_has_a_key_of_its_own_and_a_drawing():
    views = [view for pane in PANES for view in pane.views]
    assert len({view.key for view in views}) == len(views)
    assert set(views) == set(all_views())


def test_a_view_or_overlay_that_is_not_in_the_tables_fails_loudly():
    with pytest.raises(LookupError, match="no view gloeb"):
        state_of(Slide(SCENES[0], Display(weight_view="gloeb")))
    with pytest.raises(KeyError, match="hull"):
        state_of(Slide(SCENES[0])).shows("hull")


@every_view
def test_it_gives_way_to_the_default_on_a_scene_that_it_does_not_apply_to(pane, view):
    for scene in SCENES:
        state = state_of(Slide(scene, pane.with_key(Display(), view.key)))
        others = [other for other in pane.offered(scene) if other.title == view.title]
        others = others if pane.optional else pane.offered(scene)
        shown = pane.view(state) if pane.is_open(state.display) else None
        assert shown is (view if view.suits(scene) else next(iter(others), None))


@every_view
def test_the_menu_reaches_it(open_window, pane, view):
    hand = open_window(slide_for(pane, view).scene)
    menu, reached = hand.find(f"{pane.key}_views"), set()
    menu.aboutToShow.emit()
    for text in [action.text() for action in menu.actions() if action.isCheckable()]:
        hand.choose(f"{pane.key}_views", text)
        menu.aboutToShow.emit()
        assert [action.text() for action in menu.actions() if action.isChecked()] == [text]
        reached.add(pane.view(hand.state))
    assert view in reached
    assert reached == set(pane.offered(hand.scene))


@every_view
def test_it_fits_its_content(open_window, pane, view):
    hand, widget = opened(open_window, pane, view)
    layers = {layer.name for layer in widget.view.layers}
    if "samples" in layers or "samples_behind" in layers:
        flat = "samples" in layers
        points = hand.places(widget, "samples", Dots) if flat else hand.in_box(widget, "samples")
        points = np.unique(points, axis=0)
        assert len(points) == len(hand.scene.problem)
        assert np.ptp(points / widget.current_viewport.box.size, axis=0).max() > 0.25
    elif "bars" in layers:
        hand.do("to_end")
        hand.settle()
        points = hand.places(widget, "bars", Segments)
        assert len(points) == 2 * np.count_nonzero(hand.scene.alpha) > 0
        assert widget.current_viewport.box.holds(points).all()
        return
    elif view.multiclass:
        points = np.unique(hand.places(widget, "points", Dots), axis=0)
        assert len(points) == 3
    else:
        points = hand.places(widget, "weight_point", Dots)
        assert len(points) == 1
    assert widget.current_viewport.inset(5).holds(points).all()


@every_view
def test_it_draws_its_words_and_every_overlay_in_both_themes(open_window, pane, view):
    hand, widget = opened(open_window, pane, view, overlays=frozenset(OVERLAYS), stretch=True)
    if pane.optional:  # A third of the window has no room for two notes and every overlay.
        hand.store.show(hidden_panes=frozenset({"weight"}))
    hand.do("to_end")
    for dark in (False, True):
        hand.store.set(theme_choice=ThemeChoice(dark=dark))
        hand.settle()
        assert widget.grab().toImage().pixelColor(1, 1).rgb() == hand.store.theme.colours.card.rgb()
        words = " ".join(mark.text for mark in painted(widget) if isinstance(mark, Text))
        for text in (*view.axis_names(hand.state), *view.notes(hand.state)):
            assert text in words
        assert hand.text(f"{pane.key}_view") == view.caption(hand.state)


@every_view
def test_it_exports_the_same_picture_as_png_svg_and_pdf(qapp, tmp_path, pane, view):
    state = state_of(slide_for(pane, view))
    for kind in ("png", "svg", "pdf"):
        options = Options(view.subject if pane.optional else pane.key, kind, (480, 400))
        export(Snapshot(state), options, tmp_path / f"out.{kind}", no_progress)
    png = pixels(tmp_path / "out.png")
    blue = (np.abs(png - (0x1C, 0x64, 0xE3)).max(axis=2) < 30).sum()
    assert (blue > 50) == (view.key not in WITHOUT_BOUNDARY), (
        "the weights are blue, in a view that draws them"
    )
    for kind in ("svg", "pdf"):
        assert difference(pixels(tmp_path / f"out.{kind}"), png, 8) < 30
    assert view.caption(state) in pdf_text(tmp_path / "out.pdf")


@every_view
def test_it_survives_saving(tmp_path, pane, view):
    state = state_of(slide_for(pane, view))
    save_scene(tmp_path / "saved.hyperplane", state.slide)
    loaded = state_of(load_scene(tmp_path / "saved.hyperplane"))
    assert pane.view(loaded) is view
    # A cut with no axes of its own is saved as the cut along the first two.
    assert replace(loaded.display, data_axes=state.display.data_axes) == state.display


@every_view
def test_its_handles_can_be_hovered_and_dragged(open_window, pane, view):
    hand, widget = opened(open_window, pane, view)
    if view.key == "proof":  # Its handle moves along a run.
        hand.store.edit(hand.scene.with_weights(hand.scene.weights.scaled(0)), "start from zero")
        hand.do("to_end")
        hand.settle()
    start, history = hand.state, hand.store.history
    viewport, found = widget.current_viewport, {}
    for pixel in product(range(4, widget.width(), 9), range(4, widget.height(), 9)):
        pointer = Pointer(viewport, hand.store.theme.sizes, np.array(pixel, float))
        handle = widget.view.handle_at(start, pointer)
        if handle.hover.handle and handle.drag:
            found.setdefault(handle.hover.handle, []).append(pointer.point)
    assert bool(found) == (view.key not in WITHOUT_BOUNDARY), "that view draws no boundary to drag"
    assert set(widget.view.hint_anchors) <= set(found)
    for name, points in found.items():
        point = points[len(points) // 2]
        hand.hover(widget, point)
        assert hand.state.hover.handle == name
        assert hand.state.hover.hint
        # Both ways, since on a number line the normal can only flip.
        weights = set()
        for shift in ((-110, 25), (110, -25)):
            hand.drag(widget, point, point + viewport.per_pixel * shift)
            weights.add(hand.scene.weights)
            hand.assert_consistent()
            hand.store.open(start, history)
        assert weights != {start.scene.weights}, name


@pytest.mark.parametrize(
    ("key", "ghost", "distances"), [("edge_on", False, True), ("cut", False, False)]
)
def test_beyond_two_features_a_view_leaves_out_what_would_be_false(
    open_window, key, ghost, distances
):
    scene = clouds(3)
    scene = replace(scene, ghosts=(Ghost("old", scene.weights),))
    hand = open_window(scene, data_view=key)
    hand.store.set(tool="measure", selected=0)
    words = [mark.text for mark in painted(hand.data) if isinstance(mark, Text)]
    assert ("old" in words) == ghost
    assert ("xᵖ" in words) == distances
