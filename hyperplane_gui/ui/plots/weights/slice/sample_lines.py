"""One line a sample, and the region of solutions between them.

The SVM's picture leaves the lines out, since its constraints are y·s = 1 and not y·s = 0.
"""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import Polygon, chords
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.penalty import shows_loss
from hyperplane_gui.model.view.street import price_of, shows_street
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights import constraint_style

_SIDE_MARKERS_AT = np.array([[0.93, 0.07], [0.07, 0.93]])


def side_marker_places(ends: Floats) -> tuple[Floats, Floats]:
    """For chords with these `ends` (k, 2, 2) in pixels, what `draw_side_markers` takes."""
    # A chord runs with its right side on its left, stretched axes or not.
    run = ends[:, 1] - ends[:, 0]
    sides = run @ QUARTER_TURN / np.maximum(np.hypot(*run.T), 1e-9)[:, None]
    return _SIDE_MARKERS_AT @ ends, sides[:, None]


def _draw(canvas: Canvas, slice_: Slice, group: constraint_style.LineGroup) -> None:
    if not len(group.rows):
        return
    ends, visible = chords(slice_.lines(group.rows), canvas.viewport.box)
    ends, positive = canvas.viewport.pixels(ends), slice_.samples.y[group.rows[visible]] > 0
    if group.side_marker:
        bases, sides = side_marker_places(ends)
    for y, chosen in ((1, positive), (-1, ~positive)):
        if len(mine := chosen.nonzero()[0]):
            colour = faded(canvas.colours.of_class(y), group.opacity)
            with constraint_style.class_entry(canvas, y):
                canvas.add(Segments(ends.take(mine, 0), stroke(colour, group.width)))
            if group.side_marker:
                constraint_style.draw_side_markers(
                    canvas, bases.take(mine, 0), sides.take(mine, 0), group.side_marker, colour
                )


@layer(lambda s: None if shows_street(s) or shows_loss(s) else (s.slice, s.shows("corners")))
def lines(canvas: Canvas, slice_: Slice, only_bounding: bool) -> None:
    for group in constraint_style.base_groups(canvas.sizes, slice_, only_bounding):
        _draw(canvas, slice_, group)
    constraint_style.note_thinning(canvas, slice_, "line")


@layer(lambda s: None if shows_street(s) or shows_loss(s) else (s.slice, s.assessment))
def violated_lines(canvas: Canvas, slice_: Slice, assessment: Assessment) -> None:
    with constraint_style.mistakes_entry(canvas):
        _draw(canvas, slice_, constraint_style.violated(canvas.sizes, slice_, assessment))


@layer(lambda s: (s.slice, s.highlighted) if s.highlighted else None)
def highlighted_lines(canvas: Canvas, slice_: Slice, rows: tuple[int, ...]) -> None:
    canvas.lines(slice_.lines(np.array(rows)), *constraint_style.focus_glow(canvas))
    _draw(canvas, slice_, constraint_style.highlighted(canvas.sizes, rows))


@layer(
    lambda s: (held.slice, held.highlighted) if (held := s.held_out) and held.highlighted else None
)
def held_out_lines(canvas: Canvas, slice_: Slice, rows: tuple[int, ...]) -> None:
    """A held-out sample is no constraint, so its line is dashed, and shown only in focus."""
    for row in rows:
        line, sizes = slice_.lines(np.array([row])), canvas.sizes
        canvas.lines(line, *constraint_style.focus_glow(canvas))
        with canvas.legend_entry("held out"):
            colour = canvas.colours.of_class(slice_.samples.y[row])
            canvas.lines(line, colour, sizes.thin, dashed=True)


def _shows_region(state: State) -> bool:
    """A soft margin does not look for weights that get every sample right."""
    return not (shows_street(state) and price_of(state))


def _in_view(slice_: Slice, box: Box) -> Polygon:
    return slice_.region.within(box)


def _fills_region(state: State) -> bool:
    """The map of the geometric margin has purple shades of its own there."""
    return _shows_region(state) and state.display.weight_shading != "geometric_margin"


@layer(lambda s: (s.slice,) if _fills_region(s) else None)
def region(canvas: Canvas, slice_: Slice) -> None:
    if len(slice_.region) and len(slice_.samples):
        fill_region(canvas, canvas.cache.of(_in_view)(slice_, canvas.viewport.box))


def is_region_labelled(state: State) -> bool:
    """Not among other marks, nor where a held-out sample could belie "every sample right"."""
    return not (state.shows("solutions") or shows_street(state) or state.scene.held_out)


@layer(lambda s: (s.slice, is_region_labelled(s)) if _shows_region(s) else None)
def region_outline(canvas: Canvas, slice_: Slice, labelled: bool) -> None:
    visible = canvas.cache.of(_in_view)(slice_, canvas.viewport.box)
    if len(visible) and len(slice_.samples):
        outline_region(canvas, visible, labelled)


def fill_region(canvas: Canvas, visible: Polygon) -> None:
    with constraint_style.solutions_entry(canvas):
        canvas.fill(visible.vertices, faded(canvas.colours.solutions, 0.17))


def outline_region(canvas: Canvas, visible: Polygon, labelled: bool) -> None:
    purple = faded(canvas.colours.solutions, 0.55)
    with constraint_style.solutions_entry(canvas):
        canvas.segments(visible.real_sides, purple, canvas.sizes.line * 1.6)
    if labelled:
        middle = visible.centroid
        clearance = canvas.viewport.pixel_distances(visible.sides, middle).min()
        constraint_style.label_region(canvas, middle, clearance)
