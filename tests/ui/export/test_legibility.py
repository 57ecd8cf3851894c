"""What figures hold when the data are many, the run is long, or parts are left out."""

from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.errors import InputError, no_progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.analyses import with_results
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import followed, state_of
from hyperplane_gui.model.view.overlays import OVERLAYS
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE
from hyperplane_gui.ui.export.figure import figure
from hyperplane_gui.ui.plots.charts.timeline import TIMELINE_VIEW
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Shapes, Text
from hyperplane_gui.ui.plots.views import view_in
from hyperplane_gui.ui.plots.weights.heat_map import scale_for
from tests.pictures import pixels

pytestmark = pytest.mark.usefixtures("qapp")


def overlapping(count, features=2):
    rng = np.random.default_rng(3)
    y = rng.choice([-1, 1], count)
    samples = Samples.of(rng.normal(size=(count, features)) + 0.7 * y[:, None], y)
    return opening_scene(samples, Names.plain(features))


def trained(scene, updates, **display):
    state = state_of(Slide(scene, Display(**display), Bookmark(scene.weights, updates, ())))
    state = replace(state, scene=scene.with_weights(state.playhead.weights))
    return with_results(state, no_progress)


def plots(state, subject, **choices):
    return figure(state, Options(subject, size=(560, 520), **choices), no_progress).parts


def words(parts):
    marks = [mark for part in parts for drawing in part.drawings for mark in drawing.above]
    return [mark.text for mark in marks if isinstance(mark, Text)]


def drawn_by(plot, view, name):
    return plot.drawings[1 + [layer.name for layer in view.layers].index(name)]


@pytest.mark.parametrize("count", [30, 300, 1500])
def test_no_label_covers_a_sample_the_weight_point_or_another_label(count):
    state = trained(overlapping(count), 3, overlays=frozenset({"levels", "margin"}))
    data, weight = plots(state, "data")[0], plots(state, "weight")[0]
    for plot, points in ((data, state.scene.problem.x), (weight, state.weights.w[None])):
        rects = [mark.rect for mark in plot.drawings[0].above if isinstance(mark, Text)]
        assert rects
        centres = plot.viewport.pixels(points).tolist()
        for index, rect in enumerate(rects):
            assert not any(rect.adjusted(-2, -2, 2, 2).contains(*centre) for centre in centres)
            assert not any(rect.intersects(other) for other in rects[:index])


@pytest.mark.parametrize("view", ["slice", "globe"])
def test_a_long_trail_keeps_only_its_latest_lines(view):
    state = trained(overlapping(100), 3000, weight_view=view)
    plot = plots(state, "weight")[0]
    marks = drawn_by(plot, view_in(WEIGHT_PANE, state), "trail").inside
    lines = [
        m.ends if isinstance(m, Segments) else m.points
        for m in marks
        if isinstance(m, Segments | Curves)
    ]
    assert 4 < sum(map(len, lines)) < 60
    opacities = [mark.fill.alphaF() for mark in marks if isinstance(mark, Dots)]
    assert opacities == sorted(opacities)
    assert opacities[0] < opacities[-1] / 3


def test_a_contour_of_mistakes_has_its_count_along_it():
    state = state_of(Slide(overlapping(500)))
    plot = plots(state, "weight")[0]
    drawing = drawn_by(plot, view_in(WEIGHT_PANE, state), "shading")
    assert len(drawing.labels) >= 5
    x, y = state.scene.problem.x, state.scene.problem.y
    for label in drawing.labels:
        w = plot.viewport.points(np.array(label.beside))
        mistakes = ((w @ x.T + state.weights.b) * y <= 0).sum(axis=1)
        assert np.median(mistakes) == pytest.approx(int(label.text), abs=3)
    assert "Not all lines are drawn." in words([plot])


def test_the_end_of_a_run_far_from_every_line_brings_lines_into_view():
    problem = overlapping(100, 3).problem
    scene = opening_scene(Samples.of(np.add(problem.x, (5, 5, 4000)), problem.y), Names.plain(3))
    scene = replace(scene, settings=replace(scene.settings, max_passes=3))
    state = trained(scene, 10_000, weight_range=Box(-1, 1, -1, 1))
    scores = followed(state, 1.0).weight_range.corners @ state.slice.lines()[:2]
    signs = np.sign(scores + state.slice.lines()[2])
    assert (np.ptp(signs, axis=0) > 0).sum() >= 50


def test_a_shallow_valley_takes_the_whole_range_of_shades():
    values = np.linspace(400.0, 440.0, 41)
    scale = scale_for("mistakes", values, 1000)
    strengths = np.take(scale.strengths, np.searchsorted(scale.edges, values))
    assert (strengths[0], strengths[-1], scale.ends[0]) == (0, 1, "400")


def test_a_jagged_timeline_is_a_mean_in_a_band_and_the_playhead_is_exact():
    state = trained(overlapping(100), 5000)
    update = next(k for k in range(2000, 2100) if k not in state.results.timeline.updates)
    head = replace(state.playhead, update=update, at_verdict=False)
    state = replace(state, playhead=head, scene=state.scene.with_weights(head.weights))
    plot = plots(state, "timeline")[0]
    curve = drawn_by(plot, TIMELINE_VIEW, "curve")
    assert sum(len(mark.ends) for mark in curve.inside) < 40
    assert isinstance(drawn_by(plot, TIMELINE_VIEW, "spread").inside[0], Shapes)
    x, y = state.scene.problem.x, state.scene.problem.y
    mistakes = ((x @ head.weights.w + head.weights.b) * y <= 0).sum()
    assert plot.viewport.points(curve.above[-1].centres[0]) == pytest.approx([update, mistakes])


def test_titles_and_notes_can_be_left_out():
    state = trained(overlapping(30), 3)
    full, plain = (" ".join(words(plots(state, "weight", titles=on))) for on in (True, False))
    for text in ("Weight space", "slice at", "No solution"):
        assert text in full
        assert text not in plain
    assert "right side" in plain


@pytest.mark.parametrize("features", [1, 2, 4])
def test_bare_points_tell_nothing_of_the_classifier(written, features):
    scene = overlapping(30, features)
    display = replace(state_of(Slide(scene)).display, overlays=frozenset(OVERLAYS))
    other = scene.with_weights(Weights.of(np.arange(features) - 2.0, 0.5))
    first, second = (
        pixels(written("png", one, display, subject="data", boundary=False))
        for one in (scene, other)
    )
    assert (first == second).all()
    assert (first != pixels(written("png", scene, display, subject="data"))).any()


def test_the_legend_lists_only_what_is_drawn():
    def legend(state, subject, **choices):
        footer = plots(state, subject, titles=False, **choices)[0].drawings[-1]
        return {mark.text for mark in footer.above if isinstance(mark, Text)}

    scene = opening_scene(Samples.of([(0, 0), (2, 2)], [-1, 1]), Names.plain(2))
    right, wrong = (
        state_of(Slide(scene.with_weights(Weights.of([s, s], -2 * s)))) for s in (1, -1)
    )
    assert legend(right, "data") == {"+1", "−1", "boundary"}
    assert legend(wrong, "data") == {"+1", "−1", "boundary", "mistake"}
    assert legend(wrong, "data", boundary=False) == {"+1", "−1"}
    assert {"mistake", "weights"} <= legend(wrong, "weight")
    assert "mistake" not in legend(right, "weight")
    assert not {"mistake", "weights"} & legend(wrong, "weight", boundary=False)


@pytest.mark.parametrize("choices", [{"format": "gif"}, {"subject": "timeline"}])
def test_what_is_all_about_the_boundary_cannot_leave_it_out(written, choices):
    with pytest.raises(InputError, match="boundary"):
        written(scene=first_scene(), boundary=False, **choices)
