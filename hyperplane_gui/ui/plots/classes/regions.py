"""Where each class wins in data space: tints, borders, softmax, and one against the rest."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes import regions as exact
from hyperplane_gui.maths.classes.assessment import softmax
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import Polygon
from hyperplane_gui.maths.geometry.score_field import GriddedField, LinearField
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.classes import (
    Fields,
    class_update,
    compared_fields,
    exact_fields,
    own_boundaries,
)
from hyperplane_gui.model.view.display import DataShading
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.data.levels import PROBABILITY_SHADE
from hyperplane_gui.ui.plots.engine.argb import argb, rgb
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.colour_bar import draw_colour_bar, stops_of
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke
from hyperplane_gui.ui.plots.engine.view import layer

_TINT = 0.1
_CELLS = 128
_SHADES = 64
_SURE = 0.9


@dataclass(frozen=True, eq=False)
class _Sampled:
    """Values on the grid of `_sampled`, as a field that can be contoured over that grid's box."""

    values: Floats

    def __call__(self, *grid: Floats) -> Floats:
        return self.values

    @property
    def field(self) -> GriddedField:
        return GriddedField(self, _CELLS, on_grid=self)


def _sampled(fields: Fields, box: Box) -> Floats:
    """Each class's scores on a grid, (K, rows, columns), from the bottom left."""
    u, v = np.linspace(*box[:2], _CELLS + 1), np.linspace(*box[2:], _CELLS + 1)
    return np.array(
        [
            one.a * u + (one.b * v + one.c)[:, None]
            if isinstance(one, LinearField)
            else one.sampled(u, v)
            for one in fields
        ]
    )


def _lines(fields: Fields) -> Floats | None:
    return np.array(fields).T if isinstance(fields[0], LinearField) else None


def _regions(fields: Fields, box: Box) -> tuple[list[Floats], list[Floats]]:
    """Each class's outline, and the curves between them."""
    if (lines := _lines(fields)) is not None:
        parts = exact.regions(lines, box)
        return [part.vertices for part in parts], list(exact.borders(parts).values())
    scores, outlines, curves = _sampled(fields, box), [], []
    for k, own in enumerate(scores):
        # A class that scores like an earlier one wins nowhere, and is no rival to it.
        twins = [j for j, other in enumerate(fields) if other == fields[k]]
        if twins[0] < k or len(twins) == len(fields):
            outlines.append(box.corners[: 4 * (twins[0] == k)])
            continue
        lead = _Sampled(own - np.delete(scores, twins, axis=0).max(axis=0)).field
        outlines.append(lead.region(0.0, math.inf, box))
        curves += lead.level(0.0, box)
    return outlines, curves


def _shaded(state: State, shading: DataShading) -> tuple[Fields] | None:
    fields = exact_fields(state) if state.display.data_shading == shading else None
    return (fields,) if fields else None


@layer(lambda s: _shaded(s, "sides"))
def tints(canvas: Canvas, fields: Fields) -> None:
    outlines, colours = canvas.cache.of(_regions)(fields, canvas.viewport.box)[0], canvas.colours
    for outline, colour in zip(outlines, colours.classes, strict=False):
        canvas.fill(outline, mixed(colours.card, colour, _TINT))


@layer(lambda s: (found, s.hover.handle == "boundary") if (found := exact_fields(s)) else None)
def borders(canvas: Canvas, fields: Fields, hovered: bool) -> None:
    curves, blue = canvas.cache.of(_regions)(fields, canvas.viewport.box)[1], canvas.colours.weights
    if hovered:
        canvas.polylines(curves, faded(blue, 0.22), canvas.sizes.glow)
    with canvas.legend_entry("border"):
        canvas.polylines(curves, blue, canvas.sizes.line)


@layer(lambda s: (compared_fields(s),), "compare")
def compared_borders(canvas: Canvas, compared: tuple[tuple[Run, Fields], ...]) -> None:
    for run, fields in compared:
        learner = LEARNERS[run.settings.learner]
        curves = _regions(fields, canvas.viewport.box)[1]
        with canvas.legend_entry(learner.short_title, rank=10):
            colour = canvas.colours.named(learner.colour)
            canvas.polylines(curves, colour, canvas.sizes.thin, dashed=True)


def _old_fields(state: State) -> tuple[Fields] | None:
    update = class_update(state)
    fields = exact_fields(state, update.step.before) if update else None
    return (fields,) if fields and exact_fields(state) and not own_boundaries(state) else None


@layer(_old_fields)
def old_borders(canvas: Canvas, fields: Fields) -> None:
    pale = faded(canvas.colours.weights, 0.7)
    with canvas.legend_entry("old border"):
        canvas.polylines(_regions(fields, canvas.viewport.box)[1], pale, canvas.sizes.thin, True)


@layer(lambda s: _shaded(s, "probability"))
def probabilities(canvas: Canvas, fields: Fields) -> None:
    """The winner's colour, by how much likelier it is than the next class: blank on a border."""
    box, colours = canvas.viewport.box, canvas.colours
    p = softmax(np.nan_to_num(_sampled(fields, box)))
    top, second = p[0], np.zeros_like(p[0])
    for one in p[1:]:
        second, top = np.maximum(second, np.minimum(top, one)), np.maximum(top, one)
    card, hues = rgb(colours.card), np.array([rgb(colour) for colour in colours.classes])
    strengths = np.linspace(0, PROBABILITY_SHADE, _SHADES + 1)[:, None]
    palette = argb(card + strengths * (hues - card)[:, None], np.ones((len(hues), _SHADES + 1)))
    image = palette[p.argmax(axis=0), np.rint((top - second) * _SHADES).astype(np.intp)]
    across, up = canvas.viewport.extent / _CELLS / 2
    canvas.image(image[::-1], canvas.viewport.rect.adjusted(-across, -up, across, up), smooth=True)
    for k, own in enumerate(p):
        # Log-odds are nearly linear between grid points, so their contours are smooth.
        with np.errstate(divide="ignore"):
            odds = np.clip(np.log(own) - np.log(np.delete(p, k, axis=0).sum(axis=0)), -700, 700)
        curves = _Sampled(odds).field.level(math.log(_SURE / (1 - _SURE)), box)
        canvas.polylines(curves, faded(colours.classes[k], 0.8), canvas.sizes.hairline)
        if curves:
            places = along(max(curves, key=len), 0.15)
            canvas.label(f"P = {number(_SURE)}", places, colours.classes[k], optional=True)

    def grey(share: float) -> QColor:
        return mixed(colours.card, colours.muted, PROBABILITY_SHADE * share)

    draw_colour_bar(canvas, "P(best) − P(next)", ("0", "1"), stops_of(grey), "ΔP")


@layer(lambda s: (fields,) if (fields := own_boundaries(s)) else None)
def against_rest(canvas: Canvas, fields: Fields) -> None:
    """Each class's own boundary, and hatching where no class, or more than one, claims a point."""
    colours, sizes, box = canvas.colours, canvas.sizes, canvas.viewport.box
    if (lines := _lines(fields)) is not None:
        strokes = [_hatching(canvas, zone) for zone in exact.ambiguous_zones(lines, box)]
    else:
        strokes = [_grid_hatching(canvas, _sampled(fields, box))]
    grey = mixed(colours.card, colours.muted, 0.5)
    if len(ends := np.concatenate([np.zeros((0, 2, 2)), *strokes])):
        with canvas.legend_entry(
            "claimed by none or several", Swatch("hatch", None, grey.rgba(), 1)
        ):
            canvas.add(Segments(ends, stroke(grey, sizes.hairline)))
    with canvas.legend_entry("s = 0", Swatch("line", None, colours.muted.rgba(), sizes.thin)):
        for field, colour in zip(fields, colours.classes, strict=False):
            canvas.level(field, 0.0, colour, sizes.thin)


def _hatching(canvas: Canvas, zone: Polygon) -> Floats:
    """The ends (k, 2, 2), in pixels, of diagonals in `zone`. All zones share the same diagonals."""
    start = canvas.viewport.pixels(zone.vertices)
    end, gap = np.roll(start, -1, axis=0), canvas.sizes.gap * 1.2
    first, last = start.sum(axis=1), end.sum(axis=1)
    sums = gap * np.arange(math.floor(first.min() / gap) + 1, math.ceil(first.max() / gap))
    with np.errstate(all="ignore"):
        share = (sums[:, None] - first) / (last - first)
        x = start[:, 0] + share * (end - start)[:, 0]
    crosses = (share >= 0) & (share <= 1)
    across = np.column_stack(
        [
            x.min(axis=1, where=crosses, initial=np.inf),
            x.max(axis=1, where=crosses, initial=-np.inf),
        ]
    )
    ends: Floats = np.stack([across, sums[:, None] - across], axis=-1)[crosses.any(axis=1)]
    return ends


def _grid_hatching(canvas: Canvas, scores: Floats) -> Floats:
    """The same for curved zones, along every third diagonal of their grid."""
    unclear = (np.count_nonzero(scores > 0, axis=0) != 1) & np.isfinite(scores).all(axis=0)
    runs = []
    for offset in range(-_CELLS, _CELLS, 3):
        changes = np.flatnonzero(np.diff(unclear.diagonal(offset), prepend=False, append=False))
        runs.append(changes.reshape(-1, 2, 1) - 0.5 + (max(offset, 0), max(-offset, 0)))
    box = canvas.viewport.box
    return canvas.viewport.pixels(box.corners[0] + np.concatenate(runs) * box.size / _CELLS)
