"""The score surface of one feature, which is a curve."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.cuboid import kept, segments_of
from hyperplane_gui.maths.geometry.lines import clipped
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.model.view.surface import SCORE_CURVE, Surface, cuboid_of, placed_samples
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.box import orbit
from hyperplane_gui.ui.plots.box.surface import SLIDE_HINT, height_link
from hyperplane_gui.ui.plots.data import samples as flat
from hyperplane_gui.ui.plots.data.cloud import CLOUD_FROM
from hyperplane_gui.ui.plots.data.held_out import (
    highlights_at,
    hollow_markers,
    ring_hollow_mistakes,
)
from hyperplane_gui.ui.plots.data.views import tick_units
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import TickUnits, axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.sample_markers import ring_mistakes, sample_dots, sample_size
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer, viewport_showing
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.engine.wide_curves import draw_joined_segments

_PIECES = 240
_MOST_KNOBS = 24
_SIDE = Plane(np.zeros(3), np.eye(3)[::2], (0, 2))
"""The box of the score surface, seen from the side."""


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    left, right, _, _, floor, ceiling = cuboid_of(state)
    room = 0.05 * (ceiling - floor)
    box = Box(left, right, floor - room, ceiling + room)
    sizes = target.theme.sizes
    return viewport_showing(
        state, box, size, plot_margins(sizes, footer_height(size, sizes)), equal=False
    )


def _scores(surface: Surface, x: Floats) -> Floats:
    return surface.field.at(np.column_stack([x, np.zeros(len(x))]))


def _graph(surface: Surface) -> tuple[Floats, Floats]:
    """The segments (k, 2, 2) of the curve, and the scores (k, 2, 1) at their ends."""
    x = np.linspace(*surface.cuboid[:2], _PIECES + 1)
    scores = surface.gridded.sampled(x, np.zeros(1))[0]
    return segments_of(np.column_stack([x, surface.height(scores)])), segments_of(scores[:, None])


def _crossings(surface: Surface) -> Floats:
    """The points (k, 2) at which the score changes its sign."""
    ends, scores = _graph(surface)
    first, last = scores[..., 0].T
    rows = np.flatnonzero(((first < 0) & (last >= 0)) | ((first >= 0) & (last < 0)))[:_MOST_KNOBS]
    share = first[rows] / (first[rows] - last[rows])
    x = ends[rows, 0, 0] + share * (ends[rows, 1, 0] - ends[rows, 0, 0])
    return np.column_stack([x, np.full(len(x), surface.boundary_height)])


@layer(lambda s: (Surface.of(s),))
def graph(canvas: Canvas, surface: Surface) -> None:
    ends, scores = _graph(surface)
    for label in (-1, 1):
        part = clipped(kept(ends, label * scores), canvas.viewport.inset(-canvas.sizes.line))
        draw_joined_segments(canvas, part, canvas.colours.of_class(label), canvas.sizes.thin)


@layer(lambda s: () if shows_street(s) and s.display.data_shading != "probability" else None)
def street(canvas: Canvas) -> None:
    with canvas.legend_entry("s = ±1"):
        levels = np.array([[0.0, 0.0], [1.0, 1.0], [-1.0, 1.0]])
        canvas.lines(levels, canvas.colours.svm, canvas.sizes.hairline)


@layer(lambda s: (Surface.of(s), s.hover.handle == "boundary"))
def boundary(canvas: Canvas, surface: Surface, hovered: bool) -> None:
    blue, crossings = canvas.colours.weights, _crossings(surface)
    uprights = np.vstack([np.ones(len(crossings)), np.zeros(len(crossings)), -crossings[:, 0]])
    with canvas.legend_entry("boundary"):
        canvas.lines(uprights, blue, canvas.sizes.line * (1.5 if hovered else 1.0))


def _shown_rows(placed: Samples) -> slice:
    """Samples lie along the curve, so among thousands a few show as much as all."""
    return slice(None, None, len(placed) // CLOUD_FROM + 1)


@layer(lambda s: (placed_samples(s), s.assessment, s.scene.names))
def samples(canvas: Canvas, placed: Samples, assessment: Assessment, names: Names) -> None:
    rows, size = _shown_rows(placed), sample_size(canvas.sizes, len(placed))
    points = _SIDE.locate(placed.x[rows])
    ring_mistakes(canvas, points[assessment.wrong[rows]], size)
    sample_dots(canvas, points, placed.y[rows], size, names=names)


def _held_out(state: State) -> tuple[Samples, Assessment, int] | None:
    held = state.held_out
    return (placed_samples(held), held.assessment, len(state.scene.problem)) if held else None


@layer(_held_out)
def held_out(canvas: Canvas, placed: Samples, assessment: Assessment, training: int) -> None:
    points = _SIDE.locate(placed.x)
    ring_hollow_mistakes(canvas, points, assessment.wrong, training)
    hollow_markers(canvas, points, placed, training)


def _handle_at(state: State, start: Pointer) -> Handle:
    if not start.inside:
        return orbit.link_handle([height_link(state)], start) or handles.background()
    surface, points = Surface.of(state), _SIDE.locate(placed_samples(state).x)

    def score_at(now: Pointer) -> tuple[float, float]:
        here, beside = _scores(surface, now.point[0] + np.array([0, now.viewport.per_pixel[0]]))
        return float(here), float(abs(beside - here))

    if (index := start.nearest(points)) is not None:

        def drag(store: Store, now: Pointer) -> None:
            store.drag_sample(index, handles.dragged_position(points[index], start, now)[:1])

        return handles.sample_handle(state, index, "drag it along the curve.", drag)
    offsets = np.abs(_crossings(surface)[:, 0] - start.point[0]) / start.viewport.per_pixel[0]
    if (offsets <= 0.7 * start.sizes.grab).any():
        return handles.slide_handle(state, score_at, SLIDE_HINT)
    return handles.background()


SCORE_CURVE_VIEW = View(
    (
        layer(lambda s: (SCORE_CURVE.axis_names(s), (tick_units(s)[0], TickUnits())))(axes),
        street,
        graph,
        boundary,
        held_out,
        samples,
        layer(lambda s: (placed_samples(s), _SIDE, s.highlighted, None) if s.highlighted else None)(
            flat.highlights.draw
        ),
        highlights_at(lambda held, rows: _SIDE.locate(placed_samples(held).x[rows])),
        orbit.links_layer(lambda state: [height_link(state)]),
    ),
    _viewport,
    _handle_at,
)
