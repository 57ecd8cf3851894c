"""Draws a pane's annotations."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.text.inline_maths import TextPart
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.core.typesetting import MATHS_SCALE, svg_of, typeset_parts
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Curves, Shapes, Text, Typeset, stroke, text_size

_BASELINE = 0.36
"""How far the baseline lies below the middle of a label, in sizes of its type."""
_NEAR = 2
"""A stroke within this many pictures' widths is drawn whole. Qt misdraws one further off."""
_typeset: set[str] = set()
"""The labels that have been typeset once, so that it is quick to do again."""


class _Piece(NamedTuple):
    part: TextPart
    box: QRectF
    """From the start of its baseline."""


def annotations(canvas: Canvas, shown: tuple[Annotation, ...]) -> None:
    for one in shown:
        points = np.array(one.points)
        if one.kind == "label":
            _label(canvas, one.text, points[0])
        elif one.kind == "arrow":
            draw_arrow(canvas, points[0], points[1], canvas.colours.ink, canvas.sizes.line)
        else:
            _stroke(canvas, points)


def label_reach(text: str, size: float) -> Floats:
    """Half the width and height of a label."""
    boxes = [piece.box for piece in _pieces(text, size, "black", text in _typeset)]
    height = max((box.height() for box in boxes), default=size)
    return np.array([sum(box.width() for box in boxes) / 2, height / 2])


def _stroke(canvas: Canvas, points: Floats) -> None:
    colour, width, pixels = canvas.colours.ink, canvas.sizes.line, canvas.viewport.pixels(points)
    if len(points) == 1:
        canvas.dots(points, 2 * width, colour)
    elif np.abs(pixels).max() > _NEAR * max(canvas.viewport.size):
        canvas.path(points, colour, width)
    else:
        pen = stroke(colour, width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        canvas.add(Curves(pixels[None], pen))


def _pieces(text: str, size: float, colour: str, typeset: bool) -> list[_Piece]:
    pieces = []
    for part in typeset_parts(text) if typeset else [TextPart(text, False)]:
        if part.is_maths:
            svg = svg_of(part.text, MATHS_SCALE * size, colour)
            box = QSvgRenderer(QByteArray(svg)).viewBoxF()
        else:
            width, height = text_size(part.text, size)
            box = QRectF(0, -height / 2 - _BASELINE * size, width, height)
        pieces.append(_Piece(part, box))
    return pieces


def _label(canvas: Canvas, text: str, point: Floats) -> None:
    if not (text and canvas.viewport.inset(-canvas.viewport.size[0]).holds(point)):
        return
    size, ink = canvas.sizes.formula, canvas.colours.ink
    # Typesetting a formula is slow the first time, so a draft shows it as it was typed.
    as_typed = canvas.draft and "$" in text and text not in _typeset
    canvas.drawing.is_draft |= as_typed
    pieces = _pieces(text, size, ink.name(), not as_typed)
    if not as_typed:
        _typeset.add(text)
    x, y = canvas.viewport.pixels(point).tolist()
    width, plot = sum(piece.box.width() for piece in pieces), canvas.viewport.rect
    left, boxes, whole = x - width / 2, [], QRectF()
    if plot.contains(x, y):
        left = max(min(left, plot.right() - width - 3), plot.left() + 3)
    for _, box in pieces:
        boxes.append(box.translated(left - box.left(), y + _BASELINE * size))
        left += box.width()
        whole = whole.united(boxes[-1])
    a, b, c, d = whole.left() - 3, whole.top(), whole.right() + 3, whole.bottom()
    corners = np.array([[(a, b), (c, b), (c, d), (a, d)]])
    canvas.add(Shapes(corners, faded(canvas.colours.card, 0.72)))
    canvas.keep_clear(np.linspace((a + size / 2, y), (c - size / 2, y), 2 + len(text)), d - b)
    for (part, _), box in zip(pieces, boxes, strict=True):
        if part.is_maths:
            canvas.add(Typeset(svg_of(part.text, MATHS_SCALE * size, ink.name()), box))
        else:
            canvas.add(Text.at(part.text, (box.left(), y), (0, 0.5), size, False, ink, None))
