"""Arrows, and how one shows that it is not drawn to scale."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke

_ALONG_ARROW = np.linspace((1, 0), (0, 1), 6)
"""The points of an arrow that labels stay off, as shares of its tail and its tip."""


def draw_arrow(
    canvas: Canvas,
    tail: Floats,
    tip: Floats,
    colour: QColor,
    width: float,
    short: float = 0.0,
    dotted: bool = False,
    broken: bool = False,
) -> None:
    """It ends `short` pixels before its `tip`, to leave room for a marker there.

    A `broken` arrow has the two slanted strokes that mark a break in an axis.
    """
    viewport, sizes = canvas.viewport, canvas.sizes
    whole = float(np.hypot(*((tip - tail) / viewport.per_pixel)))
    if whole < 1:
        return
    length = max(whole - short, whole / 2)
    tip = tail + (tip - tail) * (length / whole)
    canvas.keep_clear(viewport.pixels(_ALONG_ARROW @ (tail, tip)), sizes.grab)
    head = min(sizes.arrowhead, length * 0.7)
    neck = tip - (tip - tail) * 0.8 * head / length
    if broken and length > 1.8 * sizes.arrowhead:
        _broken_segment(canvas, tail, neck, colour, width)
    elif dotted:
        pen = stroke(colour, width)
        pen.setDashPattern([1.2, 1.0])
        canvas.add(Segments(viewport.pixels(np.array([[tail, neck]])), pen))
    else:
        canvas.segments(np.array([[tail, neck]]), colour, width)
    if viewport.inset(-head).holds(tip):
        canvas.arrowheads(viewport.pixels(tip[None]), viewport.heading(tip - tail), head, colour)


def _broken_segment(
    canvas: Canvas, start: Floats, end: Floats, colour: QColor, width: float
) -> None:
    viewport, sizes = canvas.viewport, canvas.sizes
    first, last = viewport.pixels(np.array([start, end]))
    along = sizes.small_marker * viewport.heading(end - start)
    near, far = (first + last) / 2 - 0.55 * along, (first + last) / 2 + 0.55 * along
    slant = 1.2 * along @ QUARTER_TURN + 0.5 * along
    canvas.add(Segments(np.array([[first, near], [far, last]]), stroke(colour, width)))
    strokes = np.array([[near - slant, near + slant], [far - slant, far + slant]])
    canvas.add(Segments(strokes, stroke(colour, sizes.thin)))


def scaled_name(name: str, scale: float) -> str:
    """The vector that an arrow really is: w, w ÷ 20 or w × 5."""
    if scale == 1:
        return name
    return f"{name} ÷ {number(1 / scale)}" if scale < 1 else f"{name} × {number(scale)}"


def draw_scaled_arrow(
    canvas: Canvas, tail: Floats, tip: Floats, scale: float, colour: QColor, width: float
) -> None:
    """An arrow that is broken if it is shortened, and dotted if it is magnified."""
    draw_arrow(canvas, tail, tip, colour, width, dotted=scale > 1, broken=scale < 1)
