"""The few kinds of thing that a picture is made of, placed in pixels and ready to paint.

Everything is worked out before painting, because an error inside Qt's paint call can crash it.
The same marks go to the screen, to images, to SVG and to PDF.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QPainter, QPen, QPixmap, QPolygonF

from hyperplane_gui.maths.arrays import Floats

Symbol = Literal["circle", "square", "diamond"]

_NO_PEN = QPen(Qt.PenStyle.NoPen)


def stroke(colour: QColor, width: float, dashed: bool = False) -> QPen:
    pen = QPen(colour, width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashed:
        pen.setDashPattern([4.0, 3.0])
    return pen


def _polygon(points: Floats) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


@dataclass(frozen=True, eq=False)
class Segments:
    ends: Floats
    """(k, 2, 2)"""
    pen: QPen

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen)
        painter.drawLines([QLineF(*ends) for ends in self.ends.reshape(-1, 4).tolist()])


@dataclass(frozen=True, eq=False)
class Curves:
    points: Floats
    """(k, points, 2)"""
    pen: QPen

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen)
        for curve in self.points:
            painter.drawPolyline(_polygon(curve))


@dataclass(frozen=True, eq=False)
class Shapes:
    outlines: Floats
    """(k, corners, 2)"""
    fill: QColor | QBrush | None
    pen: QPen | None = None
    smooth: bool = True
    """A large shape whose edge lies under a line is quicker without smoothing."""

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen or _NO_PEN)
        painter.setBrush(self.fill or Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.smooth)
        for outline in self.outlines:
            painter.drawPolygon(_polygon(outline))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@dataclass(frozen=True, eq=False)
class Dots:
    centres: Floats
    """(k, 2)"""
    symbol: Symbol
    size: float
    fill: QColor | None
    pen: QPen | None = None
    stamp_ratio: float | None = None
    """If given, one dot is painted at this pixel ratio and copied, which is quicker for many."""

    def paint(self, painter: QPainter) -> None:
        if self.stamp_ratio:
            self._stamp(painter, self.stamp_ratio)
            return
        painter.setPen(self.pen or _NO_PEN)
        painter.setBrush(self.fill or Qt.BrushStyle.NoBrush)
        half = self.size * {"circle": 0.5, "square": 0.45, "diamond": 0.62}[self.symbol]
        for x, y in self.centres.tolist():
            if self.symbol == "circle":
                painter.drawEllipse(QPointF(x, y), half, half)
            elif self.symbol == "square":
                painter.drawRect(QRectF(x - half, y - half, 2 * half, 2 * half))
            else:
                corners = ((x - half, y), (x, y - half), (x + half, y), (x, y + half))
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def _stamp(self, painter: QPainter, ratio: float) -> None:
        half = round((self.size * 0.7 + 2) * ratio)
        stamp = QPixmap(2 * half, 2 * half)
        stamp.setDevicePixelRatio(ratio)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as inner:
            inner.setRenderHint(QPainter.RenderHint.Antialiasing)
            middle = np.full((1, 2), half / ratio)
            Dots(middle, self.symbol, self.size, self.fill, self.pen).paint(inner)
        draw = painter.drawPixmap
        for x, y in ((np.rint(self.centres * ratio) - half) / ratio).tolist():
            draw(QPointF(x, y), stamp)


@dataclass(frozen=True, eq=False)
class Text:
    """Plain text, never parsed as markup."""

    text: str
    rect: QRectF
    baseline: QPointF
    font: QFont
    colour: QColor
    backing: QColor | None = None

    def moved(self, right: float, down: float) -> "Text":
        rect, baseline = self.rect.translated(right, down), self.baseline + QPointF(right, down)
        return Text(self.text, rect, baseline, self.font, self.colour, self.backing)

    def paint(self, painter: QPainter) -> None:
        if self.backing:
            painter.setPen(_NO_PEN)
            painter.setBrush(self.backing)
            painter.drawRoundedRect(self.rect.adjusted(-3, 0, 3, 0), 3, 3)
        painter.setFont(self.font)
        painter.setPen(self.colour)
        painter.drawText(self.baseline, self.text)


@dataclass(frozen=True, eq=False)
class Raster:
    image: QImage
    rect: QRectF
    smooth: bool = False

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(self.rect, self.image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


Mark = Segments | Curves | Shapes | Dots | Text | Raster
