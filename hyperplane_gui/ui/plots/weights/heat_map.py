"""A heat map's resolution, colours and contours. Blank is best, and purple a positive margin."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.weight_space.contours import contours, valley_levels
from hyperplane_gui.maths.weight_space.loss_maps import SWEPT, Measure
from hyperplane_gui.ui.core.theme import Colours, faded, mixed
from hyperplane_gui.ui.plots.engine.argb import argb, rgb
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.colour_bar import Stops, draw_colour_bar, stops_of
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.weights.constraint_style import FEW_LINES

MEASURES: dict[Measure, str] = {
    "mistakes": "mistakes",
    "perceptron_loss": "perceptron loss",
    "distance_sum": "Σ distance of mistakes",
    "geometric_margin": "geometric margin",
    "log_loss": "log loss",
    "hinge_loss": "mean hinge loss",
    "squared_loss": "squared loss",
}
_SHORT_TITLES: dict[Measure, str] = {
    "mistakes": "mistakes",
    "distance_sum": "distance",
    "geometric_margin": "margin",
}
"""For a narrow colour bar. Every other measure is a loss."""

MOST_FOLLOWED = 500
"""A draft has time for no more samples, so among more a map waits for a dragged one to rest."""

_DRAFT_CROSSINGS, _EXACT_CROSSINGS = 50_000, 200_000_000
_DRAFT_VALUES, _EXACT_VALUES = 60_000, 100_000_000
"""The work allowed for a map: crossings of rows for `SWEPT` measures, else scores."""
_DARKEST = 0.75
"""The strength of the darkest shade, which leaves the lines on it readable."""
_PURPLES = 8


def map_grid(canvas: Canvas, measure: Measure, count: int) -> tuple[tuple[int, int], int]:
    """The map's rows and columns, and how many samples there is time for."""
    width, height = canvas.viewport.extent
    if measure in SWEPT:
        pixels = 3.0 if count <= 100 and measure == "mistakes" else 5.0
        if not canvas.draft:
            pixels = max(1 / canvas.target.ratio, count * height / _EXACT_CROSSINGS)
        affordable = int(_DRAFT_CROSSINGS * pixels / height)
    else:
        pixels = 12.0 if count <= 30 else 20.0
        if not canvas.draft:
            fine = max(1 / canvas.target.ratio, np.sqrt(count * width * height / _EXACT_VALUES))
            pixels = min(fine, 20.0 if measure == "log_loss" else 3.0)
        affordable = int(_DRAFT_VALUES * pixels**2 / (width * height))
    shape = (max(2, round(height / pixels)), max(2, round(width / pixels)))
    return shape, max(affordable, 30) if canvas.draft else count


@dataclass(frozen=True, eq=False)
class ColourScale:
    """Bands of colour, and the contours between them."""

    measure: Measure
    edges: Floats
    """The rising values at which the colour changes."""
    strengths: tuple[float, ...]
    """Of each band, up to 1: positive for grey and negative for purple."""
    span: tuple[float, float]
    ends: tuple[str, str]
    """What the colour bar says at the two ends of the `span`."""
    levels: Floats
    """The values that have a contour."""
    by_one: bool = False
    """Whether it is for whole numbers from 0, each with its own band."""

    def paint(self, colours: Colours, values: Floats) -> NDArray[np.uint32]:
        """The values as `Canvas.image` takes them. NaN is painted as 0."""
        palette = _palette(self.strengths, colours)
        if self.by_one:
            return palette.take(values.astype(np.intp), mode="clip")
        # For so few edges, comparing with each is quicker than a search.
        known = np.where(np.isnan(values), 0.0, values)
        bands: NDArray[np.uint8] = (known > self.edges[:, None, None]).sum(axis=0, dtype=np.uint8)
        return palette.take(bands)

    def draw_bar(self, canvas: Canvas, holds_out: bool) -> None:
        """If the scene `holds_out` samples, the title says that the map does not count them."""
        title = ("training " if holds_out else "") + MEASURES[self.measure]
        short = _SHORT_TITLES.get(self.measure, "loss")
        draw_colour_bar(canvas, title, self.ends, _bar(self, canvas.colours), short)

    def draw_contours(self, canvas: Canvas, values: Floats) -> None:
        """Each is labelled with its level. A draft is too coarse for them, and has only bands."""
        if canvas.draft or not len(self.levels):
            return
        viewport, sizes, muted = canvas.viewport, canvas.sizes, canvas.colours.muted
        # A count steps from one whole number to the next, so its contour runs between them.
        traced = contours(values, viewport.box, self.levels + 0.5 * (self.measure == "mistakes"))
        for level, curves in zip(self.levels.tolist(), traced, strict=True):
            widths = [np.ptp(viewport.pixels(curve), axis=0).max() for curve in curves]
            wide = [curve for curve, width in zip(curves, widths, strict=True) if width > sizes.gap]
            canvas.polylines(wide, faded(muted, 0.6), sizes.hairline)
            if widths and max(widths) > 2 * sizes.row:
                anchors = along(curves[int(np.argmax(widths))], 0.3)
                canvas.label(number(level), anchors, muted, optional=True)


@lru_cache(maxsize=32)
def _palette(bands: tuple[float, ...], colours: Colours) -> NDArray[np.uint32]:
    purple, card = mixed(colours.card, colours.solutions, 0.6), rgb(colours.card)
    strengths = np.array(bands)[:, None]
    tints = np.where(strengths < 0, card - rgb(purple), _DARKEST * (rgb(colours.shade) - card))
    return argb(card + strengths * tints, np.ones(len(strengths)))


@lru_cache(maxsize=4)
def _bar(scale: ColourScale, colours: Colours) -> Stops:
    low, high = scale.span
    edges, shades = scale.edges.tolist(), _bar_colours(scale.strengths, colours)
    return stops_of(lambda share: shades[bisect_left(edges, low + (high - low) * share)])


@lru_cache(maxsize=32)
def _bar_colours(bands: tuple[float, ...], colours: Colours) -> list[QColor]:
    return [QColor(shade) for shade in _palette(bands, colours).tolist()]


def scale_for(measure: Measure, values: Floats, count: int) -> ColourScale:
    """A scale that shows the valley in this map of `count` samples. NaN cells are passed over."""
    if measure == "mistakes" and count <= FEW_LINES:
        return _counting_scale(count)
    sign = -1 if measure == "geometric_margin" else 1
    costs = sign * values[np.isfinite(values)]
    costs = costs if len(costs) else np.zeros(1)
    least = float(costs.min())
    # Dividing by ‖w‖ makes a pole at w = 0, which must not take up the whole scale.
    ranked = np.sort(costs[:: 1 + len(costs) // 2500])
    most = float(ranked[int(0.95 * len(ranked))])
    greatest = float(costs.max())
    floor = least if least > 1e-14 * abs(most) else 0.0  # A running sum leaves 1e-17 for a 0.
    nearly_all_flat = most - floor <= 1e-6 * (greatest - floor)
    levels = valley_levels(floor, greatest if nearly_all_flat else most)
    if measure == "mistakes":
        levels = np.unique(np.floor(levels))
    return _margin_scale(-least, levels) if sign < 0 else _valley_scale(measure, floor, levels)


@lru_cache(maxsize=4)
def _counting_scale(count: int) -> ColourScale:
    """Each further mistake is a shade darker, and the samples' own lines are the contours."""
    shares = np.arange(count + 1) / count
    strengths = tuple(np.where(shares > 0, 0.06 + 0.94 * shares**1.2, 0.0).tolist())
    edges = np.linspace(0.5, count - 0.5, count)
    ends = ("0", str(count))
    return ColourScale("mistakes", edges, strengths, (0, count), ends, np.zeros(0), by_one=True)


def _rising(steps: int) -> tuple[float, ...]:
    return tuple(step / steps for step in range(steps + 1))


def _valley_scale(measure: Measure, low: float, levels: Floats) -> ColourScale:
    counted = measure == "mistakes"
    first = f"{low:,.0f}" if counted else number(low, 2)
    if not len(levels):
        flat = (0.5 if low else 0.0,)
        return ColourScale(measure, levels, flat, (low, low), (first, first), levels)
    # Where there are solutions, only they are blank. Rounding must not lift a 0 into a shade.
    edges = levels if low else np.union1d([0.0], levels)
    edges = edges + (0.5 if counted else 1e-9 * levels[-1])
    strengths, high = _rising(len(edges)), float(levels[-1])
    span = (low, high + 0.1 * (high - low))
    ends = (first, f"> {number(high)}")
    return ColourScale(measure, edges, strengths, span, ends, levels[levels > 0])


def _margin_scale(best: float, depths: Floats) -> ColourScale:
    """Grey at these `depths` below 0, and purple from 0 up to the `best` margin."""
    levels = -depths[::-1]
    edges, strengths = levels, np.linspace(1, 0, len(levels) + 1)
    if best > 0:
        edges = np.append(levels, best * np.arange(_PURPLES) / _PURPLES)
        strengths = np.append(strengths, -np.arange(1, _PURPLES + 1) / _PURPLES)
    low = float(edges[0]) if len(edges) else best
    ends = (f"< {number(low)}" if len(levels) else number(low, 2), number(best, 2))
    span = (low - 0.1 * (best - low), best)
    return ColourScale("geometric_margin", edges, tuple(strengths.tolist()), span, ends, levels)
