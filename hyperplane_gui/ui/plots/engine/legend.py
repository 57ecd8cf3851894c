"""The legend under a plot, and the colour bar above it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Shapes, stroke, text_size


class LegendEntry(NamedTuple):
    """One entry of a legend."""

    text: str
    symbol: Literal["circle", "square", "ring", "line", "side"]
    colour: QColor


def legend_row(canvas: Canvas) -> float:
    return canvas.viewport.size[1] - canvas.sizes.row / 2


def draw_legend(canvas: Canvas, entries: Sequence[LegendEntry], axis_name: str) -> None:
    """A row of entries under the plot, as many as fit beside the name of the axis."""
    if not canvas.target.legend:
        return
    sizes, rect, y = canvas.sizes, canvas.viewport.rect, legend_row(canvas)
    end = rect.right() - min(text_size(axis_name, sizes.small_text)[0], 0.5 * rect.width())
    x = sizes.gap
    for entry in entries:
        max_width = min(text_size(entry.text, sizes.small_text)[0], 0.28 * rect.width())
        if x + sizes.handle + max_width + 1.5 * sizes.gap > end:
            return
        _swatch(canvas, entry, np.array([x + sizes.handle / 2, y]))
        x += sizes.handle + sizes.gap / 2
        x = (
            canvas.text(entry.text, (x, y), canvas.colours.muted, max_width=max_width).right()
            + 1.4 * sizes.gap
        )


def _swatch(canvas: Canvas, entry: LegendEntry, centre: Floats) -> None:
    sizes = canvas.sizes
    half = np.array([sizes.handle / 2, 0.0])
    if entry.symbol == "ring":
        pen = stroke(entry.colour, sizes.hairline * 1.2)
        canvas.add(Dots(centre[None], "circle", sizes.sample * 1.1, None, pen), above=True)
    elif entry.symbol == "circle" or entry.symbol == "square":
        canvas.add(Dots(centre[None], entry.symbol, sizes.sample * 0.85, entry.colour), above=True)
    else:
        ends = np.array([[centre - half, centre + half]])
        canvas.add(Segments(ends, stroke(entry.colour, sizes.thin)), above=True)
    if entry.symbol == "side":
        triangle = centre + sizes.small_marker * np.array([[[0, -1.2], [0.8, 0], [-0.8, 0]]])
        canvas.add(Shapes(triangle, entry.colour), above=True)


def gradient(start: Floats, end: Floats, colour_at: Callable[[float], QColor]) -> QBrush:
    """A blend between two pixels. `colour_at` takes the share of the way."""
    blend = QLinearGradient(QPointF(*start), QPointF(*end))
    for share in np.linspace(0, 1, 33).tolist():
        blend.setColorAt(share, colour_at(share))
    return QBrush(blend)


def draw_colour_bar(
    canvas: Canvas, title: str, ends: tuple[str, str], colour_at: Callable[[float], QColor]
) -> None:
    """A scale in the row above the plot, at the right."""
    if not canvas.target.legend:
        return
    sizes, muted, rect = canvas.sizes, canvas.colours.muted, canvas.viewport.rect
    y, gap = sizes.row / 2 - 1, sizes.gap / 2
    right = canvas.text(ends[1], (rect.right(), y), muted, (1, 0.5)).left() - gap
    width = min(sizes.colour_bar, rect.width() / 5)
    bar = QRectF(right - width, y - gap, width, 2 * gap)
    corners = [bar.topLeft(), bar.topRight(), bar.bottomRight(), bar.bottomLeft()]
    outline = np.array([[corner.x(), corner.y()] for corner in corners])
    fill, edge = gradient(outline[0], outline[1], colour_at), stroke(canvas.colours.border, 1)
    canvas.add(Shapes(outline[None], fill, edge), above=True)
    canvas.text(f"{title}  {ends[0]}", (bar.left() - gap, y), muted, (1, 0.5))
