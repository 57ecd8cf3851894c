"""One line a sample, and the region of solutions between them."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.lines import FRAME, chords
from hyperplane_gui.maths.margins import Assessment
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.ui.plots.canvas import Canvas, text_size
from hyperplane_gui.ui.plots.marks import Segments, stroke
from hyperplane_gui.ui.plots.view import layer
from hyperplane_gui.ui.theme import faded

MOST_LINES = 150
"""With more samples than this, only the lines that bound the region or are lit are drawn."""

_MOST_CUES = 40
_MOST_THICK = 16
_CUES_AT = np.array([0.07, 0.93])
_REGION_NAME = "every sample right"


def drawn_rows(cut: Slice) -> Ints:
    return np.arange(len(cut.samples)) if len(cut.samples) <= MOST_LINES else cut.bounding


def _draw(canvas: Canvas, cut: Slice, rows: Ints, opacity: float, width: float, cue: float) -> None:
    """Lines in their classes' colours, with triangles of size `cue` on their right sides."""
    frame = canvas.frame
    ends, seen = chords(cut.lines[:, rows], frame.box)
    rows, ends = rows[seen], frame.pixels(ends)
    for y in (1, -1):
        mine = cut.samples.y[rows] == y
        if not mine.any():
            continue
        colour = faded(canvas.colours.of_class(y), opacity)
        canvas.add(Segments(ends[mine], stroke(colour, width)))
        if cue:
            start, run = ends[mine, :1], ends[mine, 1:] - ends[mine, :1]
            headings = _across(run[:, 0], frame.heading(cut.lines[:2, rows[mine]].T))
            headings = np.repeat(headings, len(_CUES_AT), axis=0)
            bases = (start + _CUES_AT[:, None] * run).reshape(-1, 2)
            canvas.pointers(bases + cue * headings, headings, cue, colour, 0.75)


def _across(runs: Floats, sides: Floats) -> Floats:
    """Unit vectors at right angles to `runs` on the picture, stretched or not, towards `sides`."""
    normals = runs[:, ::-1] * (1, -1) / np.maximum(np.hypot(*runs.T), 1e-9)[:, None]
    return np.where((normals * sides).sum(axis=1, keepdims=True) < 0, -normals, normals)


@layer(lambda s: (s.slice, s.shows("corners")))
def lines(canvas: Canvas, cut: Slice, only_bounding: bool) -> None:
    sizes, rows = canvas.sizes, drawn_rows(cut)
    few = len(rows) <= _MOST_CUES
    opacity = 0.12 if only_bounding and len(cut.region) else 0.55 if few else 0.3
    _draw(canvas, cut, np.setdiff1d(rows, cut.bounding), opacity, sizes.hairline, sizes.cue * few)
    _draw(canvas, cut, cut.bounding[:MOST_LINES], 0.8, sizes.hairline, sizes.cue)


@layer(lambda s: (s.slice, s.assessment))
def violated_lines(canvas: Canvas, cut: Slice, fit: Assessment) -> None:
    sizes, rows = canvas.sizes, drawn_rows(cut)
    rows = rows[fit.wrong[rows]]
    if len(rows) <= _MOST_THICK:
        width = sizes.line * 0.9 if len(rows) <= _MOST_THICK / 2 else sizes.thin
        _draw(canvas, cut, rows, 1.0, width, sizes.cue * 1.4)
    else:
        _draw(canvas, cut, rows, 0.9, sizes.hairline, 0.0)


@layer(lambda s: (s.slice, s.lit) if s.lit else None)
def lit_lines(canvas: Canvas, cut: Slice, rows: tuple[int, ...]) -> None:
    sizes = canvas.sizes
    canvas.lines(cut.lines[:, rows], faded(canvas.colours.focus, 0.6), sizes.glow * 0.85)
    _draw(canvas, cut, np.array(rows), 1.0, sizes.line * 0.9, sizes.cue * 1.9)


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
    middle = seen.centroid
    room = canvas.frame.pixel_distances(seen.sides, middle).min()
    if not crowded and room > 0.4 * text_size(_REGION_NAME, sizes.text, True)[0]:
        places = middle + np.outer([0, 1, -1], [0, sizes.row * canvas.frame.per_pixel[1]])
        canvas.label(_REGION_NAME, places, purple, bold=True, optional=True)
