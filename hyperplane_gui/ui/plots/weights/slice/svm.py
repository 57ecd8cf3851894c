"""The SVM in weight space: its answer is where a circle about 0 touches what the samples allow.

The hard margin allows the region where every y·s ≥ 1. A soft one trades the circle's size against
the slack, so there the circle touches a contour of Σξ.
"""

import math

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry.lines import BOX_EDGE
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.solvers.svm_path import SvmPath
from hyperplane_gui.maths.weight_space.contours import contours
from hyperplane_gui.maths.weight_space.loss_maps import loss_map
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import fitted_run, price_of, shows_street
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.discs import draw_disc, label_disc
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_LIVE = 1000
"""With more samples, the contour through the weights waits until they rest."""
_DRAFT_CELLS, _EXACT_CELLS = 90, 290


@layer(lambda s: (s.slice,) if shows_street(s) and len(s.scene.problem) else None)
def feasible(canvas: Canvas, slice_: Slice) -> None:
    viewport, sizes, ink = canvas.viewport, canvas.sizes, canvas.colours.ink
    visible = slice_.feasible.within(viewport.box)
    if not len(visible):
        return
    canvas.fill(visible.vertices, faded(canvas.colours.solutions, 0.25))
    ends = np.stack([visible.vertices, np.roll(visible.vertices, -1, axis=0)], axis=1)
    canvas.segments(ends[visible.edges != BOX_EDGE], ink, sizes.thin)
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
        draw_disc(canvas, math.hypot(*point), colour, 0.12)
        label_disc(canvas, text, math.hypot(*point), colour, -point)
    else:
        _draw_strip(canvas, text, slice_.penalised, abs(point @ slice_.penalised), colour)
    if hard:
        canvas.dots(point[None], 0.7 * canvas.sizes.sample, colour)


def _draw_strip(canvas: Canvas, text: str, normal: Floats, half: float, colour: QColor) -> None:
    """b is no part of ‖w‖, so along b the circle is drawn out into two lines."""
    sides = np.array([[*normal, half], [*-normal, half]]).T
    canvas.area(sides, faded(colour, 0.12))
    for ends in canvas.lines(sides, colour, canvas.sizes.thin)[:1]:
        canvas.label(text, along(ends, 0.2), colour, bold=True)


def _hinge_map(slice_: Slice, canvas: Canvas, cells: int) -> Floats:
    box, shape = canvas.viewport.box, (cells, cells)
    return loss_map(slice_, "hinge_loss", box, shape, canvas.progress) * len(slice_.samples)


@layer(lambda s: (s.slice, s.assessment) if shows_street(s) and price_of(s) else None)
def slack_contour(canvas: Canvas, slice_: Slice, assessment: Assessment) -> None:
    """All the weights that have as much slack as these."""
    if not (total := float(assessment.slack.sum())):
        return
    canvas.drawing.is_draft = canvas.draft
    if canvas.draft and len(slice_.samples) > _MOST_LIVE:
        return
    values = _hinge_map(slice_, canvas, _DRAFT_CELLS if canvas.draft else _EXACT_CELLS)
    (curves,) = contours(values, canvas.viewport.box, np.array([total]))
    canvas.polylines(curves, canvas.colours.ink, canvas.sizes.thin)
    if curves:
        places = along(max(curves, key=len), 0.15)
        canvas.label(f"Σξ = {number(total, 3)}", places, canvas.colours.ink, bold=True)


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
    sizes, blue, weights = canvas.sizes, canvas.colours.weights, path.weights
    if len(weights) < 2 or weights.shape[1] <= max(axes):
        return
    if len(current) == weights.shape[1] + 1:
        weights = np.insert(weights, np.searchsorted(path.prices, current[0]), current[1:], axis=0)
    projected = np.ptp(np.delete(weights, axes, axis=1), axis=0).any()
    with canvas.legend_entry("answers for each C" + (" (projected)" if projected else "")):
        canvas.path(weights[:, list(axes)], faded(blue, 0.8), sizes.thin)
    exponents, last = np.log10(path.prices), np.full(2, np.inf)
    for row in np.flatnonzero(np.isclose(exponents, exponents.round())):
        point = path.weights[row, list(axes)]
        if np.hypot(*((pixel := canvas.viewport.pixels(point)) - last)) > sizes.row:
            last = pixel
            canvas.dots(point[None], sizes.small_marker, blue)
            text = f"C = {number(path.prices[row])}"
            canvas.label(text, point, blue, (0.7, 0.7), sizes.small_marker, optional=True)
