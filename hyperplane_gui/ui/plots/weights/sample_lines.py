"""One line a sample, and the region of solutions between them."""

from functools import lru_cache

import numpy as np

from hyperplane_gui.maths.box import Box
from hyperplane_gui.maths.lines import FRAME, Polygon, chords
from hyperplane_gui.maths.margins import Assessment
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.ui.plots import duals
from hyperplane_gui.ui.plots.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.marks import Segments, stroke
from hyperplane_gui.ui.plots.view import layer
from hyperplane_gui.ui.theme import faded

_CUES_AT = np.array([[0.93, 0.07], [0.07, 0.93]])


def _draw(canvas: Canvas, cut: Slice, batch: duals.Batch) -> None:
    if not len(batch.rows):
        return
    ends, seen = chords(cut.lines(batch.rows), canvas.frame.box)
    ends, positive = canvas.frame.pixels(ends), cut.samples.y[batch.rows[seen]] > 0
    for y, mine in ((1, ends[positive]), (-1, ends[~positive])):
        if len(mine):
            colour = faded(canvas.colours.of_class(y), batch.opacity)
            canvas.add(Segments(mine, stroke(colour, batch.width)))
            if batch.cue:
                # A chord runs with its right side on its left, stretched axes or not.
                run = mine[:, 1] - mine[:, 0]
                sides = (run @ QUARTER_TURN / np.maximum(np.hypot(*run.T), 1e-9)[:, None])[:, None]
                duals.cues(canvas, _CUES_AT @ mine, sides, batch.cue, colour)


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


@lru_cache(maxsize=1)
def _in_view(cut: Slice, box: Box) -> Polygon:
    return cut.region.within(box)


@layer(lambda s: (s.slice, s.display.weight_shading != "geometric_margin"))
def region(canvas: Canvas, cut: Slice, filled: bool) -> None:
    if len(cut.region) and len(cut.samples) and filled:
        canvas.fill(_in_view(cut, canvas.frame.box), faded(canvas.colours.solutions, 0.17))


@layer(lambda s: (s.slice, s.shows("solutions")))
def region_outline(canvas: Canvas, cut: Slice, crowded: bool) -> None:
    seen, sizes = _in_view(cut, canvas.frame.box), canvas.sizes
    if not (len(seen) and len(cut.samples)):
        return
    purple, real = canvas.colours.solutions, seen.edges != FRAME
    ends = np.stack([seen.vertices, np.roll(seen.vertices, -1, axis=0)], axis=1)
    canvas.segments(ends[real], faded(purple, 0.55), sizes.line * 1.6)
    if not crowded:
        middle = seen.centroid
        duals.name_region(canvas, middle, canvas.frame.pixel_distances(seen.sides, middle).min())
