"""Distances to the boundary: of every mistake, and of the point being measured."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights, project
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_SEGMENTS = 200
_MOST_LABELS = 8


@layer(lambda s: (s.assessment, s.plane), "mistake_distances")
def mistake_distances(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    norm = assessment.weights.norm
    if not (norm and assessment.mistakes):
        return
    rows = assessment.wrong_rows[:: -(-assessment.mistakes // _MOST_SEGMENTS)]
    signed = assessment.scores[rows] / norm
    points = plane.locate(assessment.samples.x[rows])
    normal = plane.basis @ assessment.weights.w / norm
    feet = points - np.outer(signed, normal)
    few, ink = len(rows) <= _MOST_LABELS, canvas.colours.ink
    width = canvas.sizes.thin if few else canvas.sizes.hairline
    with canvas.legend_entry("distance"):
        canvas.segments(np.stack([points, feet], axis=1), ink if few else faded(ink, 0.5), width)
    if few:
        beside = canvas.viewport.heading(normal @ QUARTER_TURN)
        for middle, distance in zip((points + feet) / 2, np.abs(signed), strict=True):
            canvas.label(number(distance, 3), middle, ink, beside, canvas.sizes.sample)


def _measured(state: State) -> tuple[Plane, Weights, tuple[float, ...], bool] | None:
    x = state.measured if state.tool == "measure" else None
    if x is None:
        return None
    return state.plane, state.weights, tuple(x.tolist()), state.measured_sample is None


@layer(_measured)
def measure(
    canvas: Canvas, plane: Plane, weights: Weights, x: tuple[float, ...], probe: bool
) -> None:
    """x, its foot, the vector d = αw between them, and the right angle."""
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    point, dropped = plane.locate(np.array(x)), project(np.array(x), weights)
    if probe:
        canvas.dots(point[None], sizes.sample, colours.focus, stroke(colours.card, 1), "diamond")
    if dropped is None:
        return
    foot, normal = plane.locate(dropped.foot), plane.basis @ weights.w / weights.norm
    out = normal * (np.sign(dropped.score) or 1.0)
    along = normal @ QUARTER_TURN
    side = min(sizes.grab * viewport.resolution, dropped.distance / 2)
    canvas.path(foot + side * np.array([out, out + along, along]), colours.ink, sizes.hairline)
    draw_distance(canvas, foot, point)
    away, beside = viewport.heading(out), viewport.heading(along)
    canvas.label("x", point, colours.ink, away, 1.5 * sizes.sample, bold=True)
    canvas.label("xᵖ", foot, colours.ink, -away, sizes.gap, bold=True)
    text = f"d = αw, ‖d‖ = {number(dropped.distance)}"
    canvas.label(text, (foot + point) / 2, colours.ink, -beside, sizes.sample)


def draw_distance(canvas: Canvas, foot: Floats, point: Floats) -> None:
    """The arrow d, from a dot on the boundary to the marker at `point`."""
    sizes, colours = canvas.sizes, canvas.colours
    draw_arrow(canvas, foot, point, colours.focus, sizes.line, short=sizes.sample / 2)
    canvas.dots(foot[None], 0.7 * sizes.sample, colours.focus, stroke(colours.card, 1))
