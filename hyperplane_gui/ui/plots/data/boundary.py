"""The current boundary: its two sides, the line, and the arrow w."""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Ties, is_mistake
from hyperplane_gui.maths.geometry.lines import chords, nearest_points
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import Sizes, faded, mixed
from hyperplane_gui.ui.plots.data.arrow import ArrowLayout, arrow_of
from hyperplane_gui.ui.plots.engine.arrows import draw_scaled_arrow, scaled_name
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.engine.wide_curves import draw_level

_TINT = 0.085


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
    arrow = arrow_of(state, viewport, sizes)
    if arrow is None or not len(ends):
        return None
    # The lower end is favoured, so that an arrow half-way along does not make the hint flicker.
    lower, upper = sorted(ends[0], key=lambda end: float(end[1]))
    crowded = np.hypot(*((lower - arrow.foot) / viewport.per_pixel)) < sizes.normal
    return upper if crowded else lower, viewport.heading(line[:2])


def normal_hint_anchor(
    state: State, viewport: Viewport, sizes: Sizes
) -> tuple[Floats, Floats] | None:
    arrow = arrow_of(state, viewport, sizes)
    if arrow is None:
        return None
    heading = viewport.heading(arrow.tip - arrow.tail)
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
    with canvas.legend_entry("boundary"):
        draw_level(canvas, field, 0.0, blue, sizes.line)


def normal_name(state: State) -> str:
    return "standardised w" if state.scene.standardization else "w"


def draw_tip_handle(canvas: Canvas, tip: Floats, hovered: bool) -> None:
    if canvas.target.live:
        size = canvas.sizes.handle * (2 if hovered else 1.6)
        canvas.dots(tip[None], size, faded(canvas.colours.weights, 0.16))


def draw_normal(
    canvas: Canvas, tail: Floats, tip: Floats, scale: float | None, name: str, heading: Floats
) -> None:
    """The arrow w, labelled along `heading`. With no `scale` it only points to the +1 side."""
    sizes, blue = canvas.sizes, canvas.colours.weights
    draw_scaled_arrow(canvas, tail, tip, scale or 1.0, blue, sizes.line if scale else sizes.thin)
    text = scaled_name(name, scale) if scale else "+1 side"
    canvas.label(text, tip, blue, heading, sizes.handle, bold=scale is not None)


def _normal_inputs(state: State) -> tuple[ArrowLayout, str, bool]:
    return ArrowLayout.of(state), normal_name(state), state.hover.handle == "normal"


@layer(_normal_inputs)
def normal(canvas: Canvas, layout: ArrowLayout, name: str, hovered: bool) -> None:
    viewport, sizes, blue = canvas.viewport, canvas.sizes, canvas.colours.weights
    line = layout.plane.line(layout.weights)
    if arrow := layout.arrow(viewport, sizes):
        _, tail, tip, scale = arrow
        # The handle's disc would hide where an update's arrow meets the tip.
        if hovered or not layout.change:
            draw_tip_handle(canvas, tip, hovered)
        heading = viewport.heading(tip - tail if (tip != tail).any() else line[:2])
        draw_normal(canvas, tail, tip, scale, name, heading)
    elif (marker := edge_marker(viewport, sizes, line)) is not None:
        height = float(viewport.box.centre @ line[:2] + line[2])
        heading = viewport.heading(-np.sign(height) * line[:2])
        canvas.arrowheads(viewport.pixels(marker[None]), heading, sizes.handle, blue)
        away = number(abs(marker @ line[:2] + line[2]) / np.hypot(*line[:2]), 3)
        canvas.label(f"boundary, {away} further", marker, blue, -heading, sizes.row)
