"""The current boundary: its two sides, the line, and the normal that turns it."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights, is_mistake
from hyperplane_gui.maths.geometry.lines import chords, nearest_points
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import DATA_PANE
from hyperplane_gui.ui.core.theme import Sizes, faded, mixed
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_TINT = 0.085

Pivot = tuple[float, float] | None


class Normal(NamedTuple):
    foot: Floats
    tip: Floats


def pivot_of(state: State) -> Pivot:
    """The preferred foot of the normal. Without a bias it can only turn about the origin."""
    box = state.display.data_range
    if not state.scene.settings.bias:
        u, v = state.plane.locate(np.zeros(state.scene.features)).tolist()
        return u, v
    if state.pivot or box is None:
        return state.pivot
    return DATA_PANE.view(state).pivot(box)


def normal_of(viewport: Viewport, sizes: Sizes, line: Floats, pivot: Pivot) -> Normal | None:
    """The arrow, of a fixed length on screen, with its foot near `pivot` and in view."""
    wanted = viewport.box.centre if pivot is None else np.array(pivot)
    # While the line turns about a pivot the foot stays there. Otherwise the tip is kept in view.
    turning = pivot is not None and viewport.pixel_distances(line[:, None], wanted)[0] < 0.01
    pinned = turning and viewport.box.holds(wanted)
    for inset in (0.0,) if pinned else (sizes.normal + sizes.handle, sizes.handle, 0.0):
        ends, _ = chords(line[:, None], viewport.inset(inset))
        if len(ends):
            start, run = ends[0, 0], ends[0, 1] - ends[0, 0]
            foot = start + min(max(float((wanted - start) @ run / (run @ run)), 0.0), 1.0) * run
            tip = viewport.pixels(foot) + sizes.normal * viewport.heading(line[:2])
            return Normal(foot, viewport.points(tip))
    return None


def edge_marker(viewport: Viewport, sizes: Sizes, line: Floats) -> Floats | None:
    """The point at the edge that stands for a boundary out of view."""
    nearest = nearest_points(line[:, None], viewport.box.centre)[0]
    return viewport.pulled_in(nearest, sizes.gap) if np.isfinite(nearest).all() else None


def boundary_hint_anchor(
    state: State, viewport: Viewport, sizes: Sizes
) -> tuple[Floats, Floats] | None:
    """Near the end of the line that is further from the arrow, on the positive side."""
    line = state.plane.line(state.weights)
    ends, _ = chords(line[:, None], viewport.inset(1.2 * sizes.row))
    arrow = normal_of(viewport, sizes, line, pivot_of(state))
    if arrow is None or not len(ends):
        return None
    # The lower end is favoured, so that an arrow half-way along does not make the hint flicker.
    lower, upper = sorted(ends[0], key=lambda end: float(end[1]))
    crowded = np.hypot(*((lower - arrow.foot) / viewport.per_pixel)) < sizes.normal
    return upper if crowded else lower, viewport.heading(line[:2])


def normal_hint_anchor(
    state: State, viewport: Viewport, sizes: Sizes
) -> tuple[Floats, Floats] | None:
    arrow = normal_of(viewport, sizes, state.plane.line(state.weights), pivot_of(state))
    if arrow is None:
        return None
    heading = viewport.heading(arrow.tip - arrow.foot)
    return arrow.tip, np.array([0.0, -1.0 if heading[1] < -0.5 else 1.0])


@layer(
    lambda s: (s.score_field, s.scene.settings.ties) if s.display.data_shading == "sides" else None
)
def sides(canvas: Canvas, field: ScoreField, ties: Ties) -> None:
    box, colours = canvas.viewport.box, canvas.colours
    regions = {1: field.region(0.0, math.inf, box), -1: field.region(-math.inf, 0.0, box)}
    if not (len(regions[1]) or len(regions[-1])):
        # The score is 0 everywhere, so the rule for ties decides the class.
        regions = {
            y: box.corners for y in regions if not is_mistake(np.zeros(1), np.array([y]), ties)[0]
        }
    for y, outline in regions.items():
        canvas.fill(outline, mixed(colours.card, colours.of_class(y), _TINT))


@layer(lambda s: (s.score_field, s.hover.handle == "boundary"))
def boundary(canvas: Canvas, field: ScoreField, hovered: bool) -> None:
    blue, sizes = canvas.colours.weights, canvas.sizes
    if hovered:
        canvas.level(field, 0.0, faded(blue, 0.22), sizes.glow)
    canvas.level(field, 0.0, blue, sizes.line)


@layer(lambda s: (s.plane, s.weights, pivot_of(s), s.hover.handle == "normal"))
def normal(canvas: Canvas, plane: Plane, weights: Weights, pivot: Pivot, hovered: bool) -> None:
    viewport, sizes, blue = canvas.viewport, canvas.sizes, canvas.colours.weights
    line = plane.line(weights)
    if arrow := normal_of(viewport, sizes, line, pivot):
        if canvas.target.live:
            canvas.dots(arrow.tip[None], sizes.handle * (2 if hovered else 1.6), faded(blue, 0.16))
        canvas.arrow(arrow.foot, arrow.tip, blue, sizes.line)
        if canvas.target.live:
            canvas.dots(arrow.foot[None], sizes.grab, canvas.colours.card, stroke(blue, sizes.thin))
        canvas.label("w", arrow.tip, blue, viewport.heading(line[:2]), sizes.handle, bold=True)
    elif (marker := edge_marker(viewport, sizes, line)) is not None:
        height = float(viewport.box.centre @ line[:2] + line[2])
        heading = viewport.heading(-np.sign(height) * line[:2])
        canvas.pointers(viewport.pixels(marker[None]), heading, sizes.handle, blue)
        away = number(abs(marker @ line[:2] + line[2]) / np.hypot(*line[:2]), 3)
        canvas.label(f"boundary, {away} further", marker, blue, -heading, sizes.row)
