"""What lies on one side of the plane. Each layer is drawn twice: behind the plane, and in front."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights, project
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State, per_state
from hyperplane_gui.model.view.box import NormalLayout, projection_of
from hyperplane_gui.model.view.lift import placed_samples
from hyperplane_gui.model.view.update import Update, update_on_show
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.box.points import Points, draw_points, draw_rings, shade_mistakes
from hyperplane_gui.ui.plots.data.boundary import draw_normal, draw_tip_handle, normal_name
from hyperplane_gui.ui.plots.data.cloud import is_cloud
from hyperplane_gui.ui.plots.data.distances import draw_distance
from hyperplane_gui.ui.plots.data.held_out import hollow_markers, ring_hollow_mistakes
from hyperplane_gui.ui.plots.engine.arrows import draw_scaled_arrow, scaled_name
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import Layer, layer

_MOST_SEGMENTS = 200


@per_state
def _front_sign(state: State) -> int:
    return projection_of(state).front_sign(state.weights.w)


def behind_and_in_front(
    inputs: Callable[[State], tuple[Any, ...] | None],
) -> Callable[[Callable[..., None]], tuple[Layer, Layer]]:
    """Make two layers of `draw(canvas, *inputs(state), side)`.

    `side` is the sign of the scores that are to be drawn: first the far side's, then the near's.
    """

    def with_side(towards: int, state: State) -> tuple[Any, ...] | None:
        found = inputs(state)
        return found and (*found, towards * _front_sign(state))

    return lambda draw: (
        Layer(f"{draw.__name__}_behind", partial(with_side, -1), draw),
        Layer(f"{draw.__name__}_in_front", partial(with_side, 1), draw),
    )


def _away(canvas: Canvas, direction: Floats) -> Floats:
    """The side on which to label the end of a line. Up, if the line points at the viewer."""
    return canvas.viewport.heading(direction if direction.any() else np.array([0.0, 1.0]))


@per_state
def _points(state: State) -> tuple[Points]:
    return (Points.of(state, projection_of(state), placed_samples(state)),)


@behind_and_in_front(_points)
def samples(canvas: Canvas, points: Points, side: int) -> None:
    draw_points(canvas, points, _on_side(points.view, points.assessment, side))


@behind_and_in_front(lambda s: _points(s) if s.lift == 1 else None)
def mistakes(canvas: Canvas, points: Points, side: int) -> None:
    draw_rings(canvas, points, _on_side(points.view, points.assessment, side))


@behind_and_in_front(lambda s: _points(s) if s.lift == 1 and is_cloud(s.scene.problem) else None)
def cloud_mistakes(canvas: Canvas, points: Points, side: int) -> None:
    shade_mistakes(canvas, points, _on_side(points.view, points.assessment, side))


def _on_side(view: Orthographic, assessment: Assessment, side: int) -> Bools:
    """A sample on the plane counts as in front of it."""
    front = view.front_sign(assessment.weights.w)
    in_front = assessment.scores >= 0 if front > 0 else assessment.scores <= 0
    return in_front if side == front else ~in_front


def _held_out(state: State) -> tuple[Orthographic, Assessment, int] | None:
    held = state.held_out if state.lift == 1 else None
    return (projection_of(state), held.assessment, len(state.scene.problem)) if held else None


@behind_and_in_front(_held_out)
def held_out(
    canvas: Canvas, view: Orthographic, assessment: Assessment, training: int, side: int
) -> None:
    mine = assessment.samples.at(np.flatnonzero(_on_side(view, assessment, side)))
    hollow_markers(canvas, view.locate(mine.x), mine, training)


@behind_and_in_front(_held_out)
def held_out_mistakes(
    canvas: Canvas, view: Orthographic, assessment: Assessment, training: int, side: int
) -> None:
    mine = _on_side(view, assessment, side)
    places = view.locate(assessment.samples.x.compress(mine, axis=0))
    ring_hollow_mistakes(canvas, places, assessment.wrong[mine], training)


@per_state
def _normal(state: State) -> tuple[NormalLayout, str, bool] | None:
    hovered = state.hover.handle == "normal"
    return (NormalLayout.of(state), normal_name(state), hovered) if state.lift == 1 else None


@behind_and_in_front(_normal)
def normal(canvas: Canvas, layout: NormalLayout, name: str, hovered: bool, side: int) -> None:
    if side < 0 or (arrow := layout.normal()) is None:
        return
    foot, tip = layout.view.locate(np.array([arrow.foot, arrow.foot + arrow.vector]))
    draw_tip_handle(canvas, tip, hovered)
    canvas.dots(foot[None], 1.2 * canvas.sizes.small_marker, canvas.colours.weights)
    draw_normal(canvas, foot, tip, arrow.scale, name, _away(canvas, tip - foot))


def _summed(state: State) -> tuple[Update, NormalLayout] | None:
    update = update_on_show(state)
    is_wanted = update and update.increment_name and state.lift == 1
    return (update, NormalLayout.of(state)) if update and is_wanted else None


@layer(_summed)
def vector_sum(canvas: Canvas, update: Update, layout: NormalLayout) -> None:
    """Old w and what the update adds to it, tip to tail, at the scale of the arrow w."""
    arrow = layout.normal()
    if arrow is None or arrow.scale is None:
        return
    sizes, colours, step = canvas.sizes, canvas.colours, update.step
    corners = arrow.foot + arrow.scale * np.array([np.zeros(3), step.before.w, step.after.w])
    foot, old, new = layout.view.locate(corners)
    if np.hypot(*(new - old)) < sizes.arrowhead * canvas.viewport.resolution:
        return  # The old arrow would lie under the new one.
    pale, middle = mixed(colours.card, colours.weights, 0.55), (foot + old + new) / 3
    parts = [(old, new, update.increment_name, colours.focus, colours.ink)]
    parts += [(foot, old, "old w", pale, colours.muted)] if step.before.norm else []
    for tail, tip, name, colour, ink in reversed(parts):
        draw_scaled_arrow(canvas, tail, tip, arrow.scale, colour, sizes.line)
        along = tail + np.outer((0.5, 0.75, 0.25), tip - tail)
        outwards = _away(canvas, along[0] - middle)
        canvas.label(scaled_name(name, arrow.scale), along, ink, outwards, sizes.grab)


def _measured(state: State) -> tuple[Orthographic, Weights, tuple[float, ...]] | None:
    """A sample that is pointed at or selected shows its foot, which tells where it is in depth."""
    is_asked = state.hover.sample is not None or state.selected is not None
    x = state.measured if (is_asked or state.tool == "measure") and state.lift == 1 else None
    return None if x is None else (projection_of(state), state.weights, tuple(x.tolist()))


@behind_and_in_front(_measured)
def measure(
    canvas: Canvas, view: Orthographic, weights: Weights, x: tuple[float, ...], side: int
) -> None:
    """x, its foot, and the vector d = αw between them."""
    dropped = project(np.array(x), weights)
    if dropped is None or (1 if dropped.score >= 0 else -1) != side:
        return
    sizes, colours = canvas.sizes, canvas.colours
    point, foot = view.locate(np.array([x, dropped.foot]))
    draw_distance(canvas, foot, point)
    canvas.label("xᵖ", foot, colours.ink, _away(canvas, foot - point), sizes.gap, bold=True)
    text = f"‖d‖ = {number(dropped.distance)}"
    canvas.label(text, (foot + point) / 2, colours.ink, (1, 0), sizes.sample)


def _with_distances(state: State) -> tuple[Orthographic, Assessment] | None:
    is_wanted = state.shows("mistake_distances") and state.weights.norm and state.lift == 1
    return (projection_of(state), state.assessment) if is_wanted else None


@behind_and_in_front(_with_distances)
def mistake_distances(
    canvas: Canvas, view: Orthographic, assessment: Assessment, side: int
) -> None:
    rows = np.flatnonzero(assessment.wrong & (side * assessment.scores > 0))
    rows, weights = rows[:: len(rows) // _MOST_SEGMENTS + 1], assessment.weights
    x = assessment.samples.x[rows]
    feet = x - np.outer(assessment.scores[rows] / weights.norm, weights.w / weights.norm)
    with canvas.legend_entry("distance"):
        ends = view.locate(np.stack([x, feet], axis=1))
        canvas.segments(ends, faded(canvas.colours.ink, 0.7), canvas.sizes.hairline)
