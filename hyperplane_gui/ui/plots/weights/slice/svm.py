"""The SVM in weight space: its answer is where a circle about 0 touches what the samples allow.

The hard margin allows the region where every y·s ≥ 1. A soft one trades the circle's size against
the slack, so there the circle touches a contour of Σξ.
"""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry.lines import BOX_EDGE
from hyperplane_gui.maths.notation import label, number
from hyperplane_gui.maths.solvers.svm_path import SvmPath
from hyperplane_gui.maths.weight_space.slack import within_slack
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import fitted_run, price_of, shows_street
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.discs import draw_disc, draw_strip, label_disc
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.constraint_style import FEW_LINES
from hyperplane_gui.ui.plots.weights.slice.points import draw_answers

_MOST_LIVE = 1000
"""With more samples, the contour through the weights waits until they rest."""


def edge_lines(slice_: Slice) -> tuple[Ints, Floats]:
    """The samples (k,) that bound the feasible region, and their lines y·s = 1 (3, k)."""
    region = slice_.feasible
    real = np.flatnonzero(region.edges != BOX_EDGE)[:FEW_LINES]
    return region.edges[real], region.sides[:, real]


@layer(lambda s: (s.slice,) if shows_street(s) and len(s.scene.problem) else None)
def feasible(canvas: Canvas, slice_: Slice) -> None:
    viewport, sizes, ink = canvas.viewport, canvas.sizes, canvas.colours.ink
    visible = slice_.feasible.within(viewport.box)
    if not len(visible):
        return
    canvas.fill(visible.vertices, faded(canvas.colours.solutions, 0.25))
    rows, lines = edge_lines(slice_)
    for y in (1, -1):
        with canvas.legend_entry(f"y·s = 1 for a {label(y)}"):
            colour = faded(canvas.colours.of_class(y), 0.7)
            canvas.lines(lines[:, slice_.samples.y[rows] == y], colour, sizes.hairline)
    canvas.segments(visible.real_sides, ink, sizes.thin)
    places = np.vstack([visible.centroid, visible.spread(5)])
    canvas.label("every y·s ≥ 1", places, ink, bold=True)


def _circle(state: State) -> tuple[Slice, tuple[float, ...], bool] | None:
    """The circle is the least that the hard margin allows, or else goes through the weights."""
    if not shows_street(state):
        return None
    slice_, hard = state.slice, price_of(state) is None
    point = slice_.shortest_feasible if hard else slice_.project(state.weights.vector)
    return None if point is None else (slice_, tuple(point.tolist()), hard)


@layer(_circle)
def circle(canvas: Canvas, slice_: Slice, through: tuple[float, ...], hard: bool) -> None:
    colour, point = canvas.colours.svm, np.array(through)
    norm = slice_.weights_at(point).norm
    text = f"least ‖w‖ = {number(norm, 3)}" if hard else f"½‖w‖² = {number(norm * norm / 2, 3)}"
    if slice_.penalised.all():
        draw_disc(canvas, math.hypot(*point), colour, 0.1)
        label_disc(canvas, text, math.hypot(*point), colour, -point)
    else:
        draw_strip(canvas, text, slice_.penalised, abs(point @ slice_.penalised), colour)
    if hard:
        canvas.dots(point[None], 0.7 * canvas.sizes.sample, colour)


@layer(lambda s: (s.slice, s.assessment) if shows_street(s) and price_of(s) else None)
def slack_contour(canvas: Canvas, slice_: Slice, assessment: Assessment) -> None:
    """All the weights that have as much slack as these."""
    viewport, ink = canvas.viewport, canvas.colours.ink
    canvas.drawing.is_draft = canvas.draft
    if canvas.draft and len(slice_.samples) > _MOST_LIVE:
        return
    if not (total := float(assessment.slack.sum())):
        return
    tolerance = viewport.resolution * (1.0 if canvas.draft else 0.15)
    inside = within_slack(slice_.lines(), total, viewport.box, tolerance, canvas.progress)
    text = f"Σξ = {number(total, 3)}"
    if not len(inside):  # No other point of the slice has so little.
        point = slice_.project(assessment.weights.vector)
        canvas.label(text, point, ink, (0.7, -0.7), canvas.sizes.sample, bold=True)
    elif len(sides := inside.real_sides):
        canvas.fill(inside.vertices, faded(canvas.colours.svm, 0.1))
        canvas.segments(sides, ink, canvas.sizes.thin)
        # On the far side from the circle, which has the other label.
        places = sides[np.argsort(-np.hypot(*sides.mean(axis=1).T))].mean(axis=1)
        places = places[viewport.inset(canvas.sizes.row).holds(places)][::2]
        canvas.label(text, places[:12], ink, (0, -1), canvas.sizes.gap / 2, bold=True)


def _path(state: State) -> tuple[SvmPath, tuple[int, int], tuple[float, ...]] | None:
    if (path := state.results.svm_path) is None:
        return None
    run, C = fitted_run(state), price_of(state)
    return path, state.display.slice_axes, (C, *run.weights.values) if run and C else ()


@layer(_path)
def path_over_c(
    canvas: Canvas, path: SvmPath, axes: tuple[int, int], current: tuple[float, ...]
) -> None:
    """`current` is the C on show and its weights, which the path must pass through."""
    prices, weights = path.prices, path.weights
    if len(weights) < 2 or weights.shape[1] <= max(axes):
        return
    if len(current) == weights.shape[1] + 1:
        row = np.searchsorted(prices, current[0])
        prices = np.insert(prices, row, current[0])
        weights = np.insert(weights, row, current[1:], axis=0)
    draw_answers(canvas, "C", prices, weights, axes)
