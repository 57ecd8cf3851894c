"""The colour bar above a plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Shapes, stroke, text_size

STOP_SHARES: list[float] = np.linspace(0, 1, 33).tolist()

Stops = list[tuple[float, QColor]]
"""Each of `STOP_SHARES`, with a gradient's colour at that share of its length."""


def stops_of(colour_at: Callable[[float], QColor]) -> Stops:
    return [(share, colour_at(share)) for share in STOP_SHARES]


def gradient(start: Floats, end: Floats, stops: Stops) -> QBrush:
    """A blend between two pixels."""
    blend = QLinearGradient(*start.tolist(), *end.tolist())
    for share, colour in stops:
        blend.setColorAt(share, colour)
    return QBrush(blend)


def draw_colour_bar(
    canvas: Canvas, title: str, ends: tuple[str, str], stops: Stops, short_title: str = ""
) -> None:
    """A scale in the row above the plot, at the right. A narrow plot has the `short_title`."""
    if not canvas.target.legend:
        return
    sizes, muted, rect = canvas.sizes, canvas.colours.muted, canvas.viewport.rect
    y, gap = sizes.row / 2 - 1, sizes.gap / 2
    right = canvas.text(ends[1], (rect.right(), y), muted, (1, 0.5)).left() - gap
    # The upright axis has its name at the left of this row. The bar gives way to the words.
    words, room = f"{title}  {ends[0]}", right - gap - rect.left() - sizes.row
    spare = room - text_size(words, sizes.small_text)[0]
    width = min(sizes.colour_bar, rect.width() / 5, max(spare, sizes.row))
    if spare < sizes.row:
        words = f"{short_title or title}  {ends[0]}"
    left, top, bottom = right - width, y - gap, y + gap
    outline = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    fill, edge = gradient(outline[0], outline[1], stops), stroke(canvas.colours.border, 1)
    canvas.add(Shapes(outline[None], fill, edge), above=True)
    canvas.text(words, (left - gap, y), muted, (1, 0.5))
