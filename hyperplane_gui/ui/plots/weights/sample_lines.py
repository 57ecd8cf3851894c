"""One line a sample, and the region of solutions between them."""

import numpy as np

from hyperplane_gui.maths.lines import FRAME, chords
from hyperplane_gui.maths.margins import Assessment
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.ui.plots import duals
from hyperplane_gui.ui.plots.canvas import Canvas
from hyperplane_gui.ui.plots.marks import Segments, stroke
from hyperplane_gui.ui.plots.view import layer
from hyperplane_gui.ui.theme import faded

_CUES_AT = np.array([0.07, 0.93])


def _draw(canvas: Canvas, cut: Slice, batch: duals.Batch) -> None:
    if not len(batch.rows):
        return
    frame, lines = canvas.frame, cut.lines(batch.rows)
    ends, seen = chords(lines, frame.box)
    rows, ends = batch.rows[seen], frame.pixels(ends)
    for y in (1, -1):
        mine = cut.samples.y[rows] == y
        if not mine.any():
            continue
        colour = faded(canvas.colours.of_class(y), batch.opacity)
        canvas.add(Segments(ends[mine], stroke(colour, batch.width)))
        if batch.cue:
            start, run = ends[mine, :1], ends[mine, 1:] - ends[mine, :1]
            sides = frame.heading(lines[:2, seen[mine]].T)[:, None]
            duals.cues(canvas, start + _CUES_AT[:, None] * run, run, sides, batch.cue, colour)


@layer(lambda s: (s.slice, s.shows("corners")))
def lines(canvas: Canvas, cut: Slice, only_bounding: bool) -> None:
    for batch in duals.resting(canvas.sizes, cut, only_bounding):
        _draw(canvas, cut, batch)


@layer(lambda s: (s.slice, s.assessment))
def violated_lines(canvas: Canvas, cut: Slice, fit: Assessment) -> None:
    _draw(canvas, cut, duals.violated(canvas.sizes, cut, fit))


@layer(lambda s: (s.slice, s.lit) if s.lit else None)
def lit_lines(canvas: Canvas, cut: Slice, rows: tuple[int, ...]) -> None:
    sizes = canvas.sizes
    canvas.lines(cut.lines(np.array(rows)), faded(canvas.colours.focus, 0.6), sizes.glow * 0.85)
    _draw(canvas, cut, duals.lit(sizes, rows))


@layer(lambda s: (s.slice, s.display.weight_shading != "geometric_margin"))
def region(canvas: Canvas, cut: Slice, filled: bool) -> None:
    if len(cut.region) and len(cut.samples) and filled:
        sides = cut.region.sides[:, cut.region.edges != FRAME]
        canvas.area(sides, faded(canvas.colours.solutions, 0.17))


@layer(lambda s: (s.slice, s.shows("solutions")))
def region_outline(canvas: Canvas, cut: Slice, crowded: bool) -> None:
    seen, sizes = cut.region.within(canvas.frame.box), canvas.sizes
    if not (len(seen) and len(cut.samples)):
        return
    purple, real = canvas.colours.solutions, seen.edges != FRAME
    ends = np.stack([seen.vertices, np.roll(seen.vertices, -1, axis=0)], axis=1)
    canvas.segments(ends[real], purple, sizes.thin * 1.2)
    if not crowded:
        middle = seen.centroid
        duals.name_region(canvas, middle, canvas.frame.pixel_distances(seen.sides, middle).min())
