"""What goes round a plot: grid and ticks, axis names, the legend, a colour bar and remarks."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.model.framing import round_up
from hyperplane_gui.model.notation import number
from hyperplane_gui.ui.plots.canvas import Canvas
from hyperplane_gui.ui.plots.frame import Margins
from hyperplane_gui.ui.plots.marks import Dots, Segments, Shapes, stroke, text_size
from hyperplane_gui.ui.theme import Sizes, faded

_LONGEST_TICK = 6
"""Ticks with more characters than this are given as offsets from a round value."""


class Key(NamedTuple):
    """One entry of a legend."""

    text: str
    symbol: Literal["circle", "square", "ring", "line", "side"]
    colour: QColor


def plot_margins(sizes: Sizes, right: float = 0.0) -> Margins:
    """Room for a row above the plot, and below it for the ticks and the legend."""
    return Margins(*map(round, (sizes.tick_labels, sizes.row, right + sizes.gap, 2 * sizes.row)))


def ticks(low: float, high: float, most: float) -> Floats:
    """Round values between `low` and `high`, no more than about `most` of them."""
    step = round_up((high - low) / max(most, 1.5))
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step


def axes(canvas: Canvas, names: tuple[str, str]) -> None:
    """The grid, the lines through 0, ticks and names. An unnamed upright axis has no ticks."""
    frame, sizes, muted = canvas.frame, canvas.sizes, canvas.colours.muted
    rect, box = frame.rect, frame.box
    most = frame.extent / (1.15 * sizes.tick_labels)
    across = ticks(box.left, box.right, most[0])
    up = ticks(box.bottom, box.top, most[1]) if names[1] else np.zeros(1)
    columns = frame.pixels(np.column_stack([across, 0 * across]))[:, 0]
    rows = frame.pixels(np.column_stack([0 * up, up]))[:, 1]
    # On the middle of a pixel a thin line is sharp.
    ends = np.array(
        [[[x, rect.top()], [x, rect.bottom()]] for x in np.floor(columns) + 0.5]
        + [[[rect.left(), y], [rect.right(), y]] for y in np.floor(rows) + 0.5]
    ).reshape(-1, 2, 2)
    zero = np.append(across, up) == 0
    canvas.add(Segments(ends[~zero], stroke(faded(muted, 0.1), sizes.hairline)))
    canvas.add(Segments(ends[zero], stroke(faded(muted, 0.45), sizes.hairline)))

    labels, name = _tick_labels(across, names[0])
    for text, x in zip(labels, columns, strict=True):
        if text_size(text, sizes.small_text)[0] / 2 < frame.size[0] - x:
            canvas.text(text, (x, rect.bottom() + sizes.row / 2), muted, (0.5, 0.5))
    ink, room = canvas.colours.ink, 0.5 * rect.width()
    canvas.text(name, (rect.right(), _legend_row(canvas)), ink, (1, 0.5), room=room)
    if names[1]:
        labels, name = _tick_labels(up, names[1])
        for text, y in zip(labels, rows, strict=True):
            canvas.text(text, (rect.left() - sizes.gap / 2, y), muted, (1, 0.5))
        canvas.text(name, (rect.left(), sizes.row / 2 - 1), ink, room=room)


def _tick_labels(values: Floats, name: str) -> tuple[list[str], str]:
    labels = [number(value, 13) for value in values.tolist()]
    if len(values) < 2 or max(map(len, labels)) <= _LONGEST_TICK:
        return labels, name
    step = float(f"{values[1] - values[0]:.0e}")
    coarse = 10.0 ** math.ceil(math.log10(10 * step))
    offset = math.floor(values[0] / coarse + 0.5) * coarse if np.abs(values).min() > coarse else 0.0
    labels = [_short(round((value - offset) / step) * step) for value in values.tolist()]
    shift = f" {'−' if offset > 0 else '+'} {number(abs(offset), 13)}" if offset else ""
    return labels, name + shift


def _short(value: float) -> str:
    mantissa, exponent = f"{value:.3e}".split("e")
    return min(number(value), f"{number(float(mantissa))}e{number(int(exponent))}", key=len)


def _legend_row(canvas: Canvas) -> float:
    return canvas.frame.size[1] - canvas.sizes.row / 2


def legend(canvas: Canvas, keys: Sequence[Key], axis_name: str) -> None:
    """A row of keys under the plot, as many as fit beside the name of the axis."""
    if not canvas.medium.legend:
        return
    sizes, rect, y = canvas.sizes, canvas.frame.rect, _legend_row(canvas)
    end = rect.right() - min(text_size(axis_name, sizes.small_text)[0], 0.5 * rect.width())
    x = sizes.gap
    for key in keys:
        room = min(text_size(key.text, sizes.small_text)[0], 0.28 * rect.width())
        if x + sizes.handle + room + 1.5 * sizes.gap > end:
            return
        _swatch(canvas, key, np.array([x + sizes.handle / 2, y]))
        x += sizes.handle + sizes.gap / 2
        x = canvas.text(key.text, (x, y), canvas.colours.muted, room=room).right() + 1.4 * sizes.gap


def _swatch(canvas: Canvas, key: Key, centre: Floats) -> None:
    sizes = canvas.sizes
    half = np.array([sizes.handle / 2, 0.0])
    if key.symbol == "ring":
        pen = stroke(key.colour, sizes.hairline * 1.2)
        canvas.add(Dots(centre[None], "circle", sizes.sample * 1.1, None, pen), above=True)
    elif key.symbol == "circle" or key.symbol == "square":
        canvas.add(Dots(centre[None], key.symbol, sizes.sample * 0.85, key.colour), above=True)
    else:
        ends = np.array([[centre - half, centre + half]])
        canvas.add(Segments(ends, stroke(key.colour, sizes.thin)), above=True)
    if key.symbol == "side":
        cue = centre + sizes.cue * np.array([[[0, -1.2], [0.8, 0], [-0.8, 0]]])
        canvas.add(Shapes(cue, key.colour), above=True)


def gradient(start: Floats, end: Floats, colour_at: Callable[[float], QColor]) -> QBrush:
    """A blend between two pixels. `colour_at` takes the share of the way."""
    blend = QLinearGradient(QPointF(*start), QPointF(*end))
    for share in np.linspace(0, 1, 33).tolist():
        blend.setColorAt(share, colour_at(share))
    return QBrush(blend)


def colour_bar(
    canvas: Canvas, title: str, ends: tuple[str, str], colour_at: Callable[[float], QColor]
) -> None:
    """A scale in the row above the plot, at the right."""
    if not canvas.medium.legend:
        return
    sizes, muted, rect = canvas.sizes, canvas.colours.muted, canvas.frame.rect
    y, gap = sizes.row / 2 - 1, sizes.gap / 2
    right = canvas.text(ends[1], (rect.right(), y), muted, (1, 0.5)).left() - gap
    width = min(sizes.colour_bar, rect.width() / 5)
    bar = QRectF(right - width, y - gap, width, 2 * gap)
    corners = [bar.topLeft(), bar.topRight(), bar.bottomRight(), bar.bottomLeft()]
    outline = np.array([[corner.x(), corner.y()] for corner in corners])
    fill, edge = gradient(outline[0], outline[1], colour_at), stroke(canvas.colours.border, 1)
    canvas.add(Shapes(outline[None], fill, edge), above=True)
    canvas.text(f"{title}  {ends[0]}", (bar.left() - gap, y), muted, (1, 0.5))


def caption(canvas: Canvas, text: str) -> None:
    """A few words in the row above the plot, at the right."""
    corner = (canvas.frame.rect.right(), canvas.sizes.row / 2 - 1)
    canvas.text(text, corner, canvas.colours.muted, (1, 0.5))


def remarks(canvas: Canvas, lines: Sequence[str]) -> None:
    """Sentences in the plot's top left corner."""
    sizes, rect = canvas.sizes, canvas.frame.rect
    backing, room = faded(canvas.colours.card, 0.85), rect.width() - 2 * sizes.gap
    y = rect.top() + sizes.gap / 2
    for remark in lines:
        for line in _wrapped(remark, sizes.small_text, room):
            corner = (rect.left() + sizes.gap, y)
            y = canvas.text(line, corner, canvas.colours.ink, (0, 0), backing=backing).bottom()


def _wrapped(text: str, size: float, room: float) -> list[str]:
    width = text_size(text, size)[0]
    return (
        textwrap.wrap(text, max(8, int(0.95 * len(text) * room / width)))
        if width > room
        else [text]
    )
