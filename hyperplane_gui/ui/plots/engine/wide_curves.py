"""Quick ways to draw a curve that is wider than a pixel: as straight steps, with no joins.

Qt takes four times as long over a wide line with joins or round ends as over its steps. Steps
leave faint seams, which a little overlap hides. The overlap would show in a translucent colour,
so such curves are steps only in a draft. A figure is never drawn in these ways.
"""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.cuboid import segments_of
from hyperplane_gui.maths.geometry.score_field import LinearField, ScoreField
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Curves, Segments, stroke

_OVERLAP = 0.15
"""In device pixels. With less the seams look pale, and with more the edges look rough."""


def draw_level(
    canvas: Canvas, field: ScoreField, score: float, colour: QColor, width: float
) -> None:
    """As `Canvas.level`."""
    if isinstance(field, LinearField) or not _suits_overlap(canvas, colour, width):
        canvas.level(field, score, colour, width)
        return
    for curve in field.level(score, canvas.viewport.box):
        canvas.add(SteppedCurves(canvas.viewport.pixels(curve[None]), stroke(colour, width)))


def draw_joined_segments(canvas: Canvas, ends: Floats, colour: QColor, width: float) -> None:
    """Short segments (k, 2, 2) that join into a smooth line."""
    if not len(ends):
        return
    pixels, pen = canvas.viewport.pixels(ends), stroke(colour, width)
    if _suits_overlap(canvas, colour, width):
        canvas.add(SteppedSegments(pixels, pen))
    else:
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        canvas.add(Segments(pixels, pen))


def draw_translucent_curves(canvas: Canvas, points: Floats, colour: QColor, width: float) -> None:
    """As `Canvas.curves`, but a draft has seams."""
    if points.size and canvas.draft and _is_wide(canvas, width):
        steps = segments_of(canvas.viewport.pixels(points))
        canvas.add(Segments(steps, stroke(colour, width)))
        canvas.drawing.is_draft = True
    else:
        canvas.curves(points, colour, width)


def _is_wide(canvas: Canvas, width: float) -> bool:
    return width * canvas.target.ratio > 1


def _suits_overlap(canvas: Canvas, colour: QColor, width: float) -> bool:
    return canvas.target.live and colour.alpha() == 255 and _is_wide(canvas, width)


class SteppedSegments(Segments):
    def paint(self, painter: QPainter) -> None:
        ends = _as_complex(self.ends)
        _paint_steps(painter, ends[:, 0], ends[:, 1], self.pen)


class SteppedCurves(Curves):
    def paint(self, painter: QPainter) -> None:
        for points in _as_complex(self.points):
            _paint_steps(painter, points[:-1], points[1:], self.pen)


def _as_complex(points: Floats) -> np.ndarray:
    return np.ascontiguousarray(points).view(complex)[..., 0]


def _paint_steps(painter: QPainter, starts: np.ndarray, ends: np.ndarray, pen: QPen) -> None:
    headings = ends - starts
    headings /= np.abs(headings) + 1e-30
    # At a bend each step goes further, to fill the notch on the outside.
    reach = np.full(len(starts) + 1, _OVERLAP / painter.device().devicePixelRatioF())
    reach[1:-1] += np.abs(headings[1:] - headings[:-1]) * (pen.widthF() / 4)
    steps = np.empty((len(starts), 2), complex)
    steps[:, 0], steps[:, 1] = starts - reach[:-1] * headings, ends + reach[1:] * headings
    Segments(steps.view(float).reshape(-1, 2, 2), pen).paint(painter)
