"""Samples in a 3-D view: drawn from far to near, with their shadows and drop lines."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.maths.geometry.plane import positions
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.data import cloud
from hyperplane_gui.ui.plots.data.cells import Cells
from hyperplane_gui.ui.plots.data.samples import probability_dots
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import (
    ring_mistakes,
    sample_size,
    sized_sample_dots,
)
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_DEPTHS = np.linspace(-0.6, 0.6, 5)
"""Samples are painted in the slices between these depths, which keeps the marks few."""
_GROWTH = 0.06
"""How much larger the markers of one slice are than those of the slice behind."""
_MOST_SHADOWS = 300


class Points(NamedTuple):
    """All that the markers depend on."""

    view: Orthographic
    placed: Samples
    """Where in the box each sample is."""
    assessment: Assessment
    names: Names
    platt: Platt | None
    """Given if the samples are coloured by probability."""

    @classmethod
    def of(cls, state: State, view: Orthographic, placed: Samples) -> "Points":
        platt = state.scene.platt if state.shows("probabilities") else None
        return cls(view, placed, state.assessment, state.scene.names, platt)


def _size(canvas: Canvas, points: Points) -> float:
    """Markers shrink in a box that is drawn narrow."""
    share = round(min(max(roominess(canvas, points.view), 0.7), 1.0), 1)
    return sample_size(canvas.sizes, len(points.placed)) * share


def roominess(canvas: Canvas, view: Orthographic) -> float:
    """Below 1, the floor is drawn too small for markers of the full size and every label."""
    return float(min(view.sides[:2])) / canvas.viewport.resolution / canvas.sizes.small_plot


def draw_rings(canvas: Canvas, points: Points, chosen: Bools) -> None:
    """Round the mistakes among the `chosen` samples, unless there are too many."""
    if not cloud.shades_mistakes(points.assessment):
        rows = points.assessment.wrong_rows
        places = points.view.locate(points.placed.x.take(rows[chosen[rows]], axis=0))
        ring_mistakes(canvas, places, _size(canvas, points))


def draw_points(canvas: Canvas, points: Points, chosen: Bools) -> None:
    _, placed, assessment, names, platt = points
    if cloud.is_cloud(placed):
        cells = _cells_of(canvas, points).only(chosen)
        cloud.draw_cloud(
            canvas, cells, placed, assessment if platt else None, platt or Platt(), names
        )
    else:
        _markers(canvas, points, chosen, _size(canvas, points))


def shade_mistakes(canvas: Canvas, points: Points, chosen: Bools) -> None:
    if cloud.shades_mistakes(points.assessment):
        cloud.shade_mistakes(canvas, _cells_of(canvas, points), chosen & points.assessment.wrong)


def _cells_of(canvas: Canvas, points: Points) -> Cells:
    side = cloud.cell_side(canvas, points.placed)
    return canvas.cache.of(_cells)(points.placed, points.view, canvas.viewport, side)


def _cells(placed: Samples, view: Orthographic, viewport: Viewport, side: int) -> Cells:
    return Cells.of(positions(placed, view.plane), placed.y, viewport, side)


class _Projected(NamedTuple):
    places: Floats
    slices: list[Ints]
    """The rows at each depth, from far to near."""


def _projected(view: Orthographic, placed: Samples) -> _Projected:
    """It serves both sides of the plane, and every frame in which only the plane moves."""
    slices = _DEPTHS.searchsorted(view.depth(placed.x))
    order, ends = slices.argsort(kind="stable"), np.bincount(slices).cumsum().tolist()
    return _Projected(view.locate(placed.x), [order[a:b] for a, b in pairwise([0, *ends])])


def _markers(canvas: Canvas, points: Points, chosen: Bools, size: float) -> None:
    (places, slices), y = canvas.cache.of(_projected)(points.view, points.placed), points.placed.y
    if points.platt:
        p = points.platt.probability(points.assessment.scores[chosen])
        probability_dots(canvas, places[chosen], y[chosen], p, size, points.names)
        return
    groups = [
        (mine, size * (1 + _GROWTH * (index - 3)))
        for index, rows in enumerate(slices)
        if len(mine := rows[chosen[rows]])
    ]
    sized_sample_dots(canvas, places, y, groups, names=points.names)


def on_floor(view: Orthographic, points: Floats) -> Floats:
    """The points (…, 3) of the floor that lie under `points`."""
    under = points.copy()
    under[..., 2] = view.cuboid.floor
    return under


def draw_shadows(canvas: Canvas, view: Orthographic, placed: Samples) -> None:
    if len(placed) <= _MOST_SHADOWS:
        size = 0.55 * sample_size(canvas.sizes, len(placed))
        with canvas.legend_entry("shadow", rank=11):
            places = view.locate(on_floor(view, placed.x))
            canvas.dots(places, size, faded(canvas.colours.muted, 0.25))


def draw_drop_lines(
    canvas: Canvas, view: Orthographic, placed: Samples, rows: tuple[int, ...]
) -> None:
    """From each sample in focus straight down to the floor."""
    tops, colour = placed.x[list(rows)], canvas.colours.focus
    ends = view.locate(np.stack([tops, on_floor(view, tops)], axis=1))
    canvas.segments(ends, colour, canvas.sizes.hairline, dashed=True)
    canvas.dots(ends[:, 1], canvas.sizes.small_marker, colour)
