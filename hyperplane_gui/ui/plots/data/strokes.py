"""Wide curves on the screen, painted as straight steps that overlap a little.

Qt takes four times as long over a wide line with joins or round ends as over its steps. The
overlap hides the seams, but would show in a translucent colour, and is of no use in a vector file.
"""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPen

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Curves, Segments

_OVERLAP = 0.15
"""In device pixels. With less the seams look pale, and with more the edges look rough."""


def suits_steps(canvas: Canvas, colour: QColor, width: float) -> bool:
    return canvas.target.live and colour.alpha() == 255 and width * canvas.target.ratio > 1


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
