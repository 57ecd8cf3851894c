"""The few kinds of thing that a picture is made of, placed in pixels and ready to paint.

Everything is worked out before painting, because an error inside Qt's paint call can crash it.
A mark is never changed, but freezing would double the time that it takes to make one.
The same marks go to the screen, to images, to SVG and to PDF.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QStaticText,
)
from PySide6.QtSvg import QSvgRenderer

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.plots.engine.stamps import PHASES, Stamps, stamp_side

Symbol = Literal[
    "circle",
    "square",
    "diamond",
    "brackets",
    "up",
    "down",
    "left",
    "right",
    "plus",
    "cross",
    "star",
]
Anchor = tuple[float, float]
"""The point of a text that is placed: (0, 0) is its top left and (1, 1) its bottom right."""
_Stamped = tuple[QPainter.PixmapFragment, int, QPixmap]


def _outline(turn: float, *corners: tuple[float, float], repeats: int) -> list[list[float]]:
    """`corners` as (degrees clockwise from up, radius), repeated evenly round the centre."""
    degrees, radii = np.transpose(corners)
    angles = np.radians(turn + degrees + np.arange(repeats)[:, None] * 360 / repeats)
    points = np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=-1)
    outline: list[list[float]] = points.reshape(-1, 2).round(9).tolist()
    return outline


_ARM = (-20, 0.62), (20, 0.62), (45, 0.3)
_OUTLINES = {
    "diamond": _outline(-90, (0, 0.62), repeats=4),
    "up": _outline(0, (0, 0.7), repeats=3),
    "right": _outline(90, (0, 0.7), repeats=3),
    "down": _outline(180, (0, 0.7), repeats=3),
    "left": _outline(270, (0, 0.7), repeats=3),
    "plus": _outline(0, *_ARM, repeats=4),
    "cross": _outline(45, *_ARM, repeats=4),
    "star": _outline(0, (0, 0.72), (36, 0.36), repeats=5),
}
"""The corners of the symbols that are polygons, for a size of 1."""
_HALF_WIDTHS = {"circle": 0.5, "square": 0.45, "brackets": 0.5}
_ARRAY_FROM = 24
"""From this many points on, it is quicker to hand Qt an array than an object for each."""
# Handing Qt an enum calls back into Python, so these are made once.
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_SOLID = QPen(
    QBrush(QColor()), 1, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin
)


def stroke(colour: QColor, width: float, dashed: bool = False) -> QPen:
    pen = QPen(_SOLID)
    pen.setColor(colour)
    pen.setWidthF(width)
    if dashed:
        pen.setDashPattern([4.0, 3.0])
    return pen


@lru_cache(maxsize=4096)
def text_size(text: str, size: float, bold: bool = False) -> tuple[float, float]:
    metrics = QFontMetricsF(font(size, bold))
    return metrics.horizontalAdvance(text), metrics.height()


@lru_cache(maxsize=16)
def _ascent(size: float, bold: bool) -> float:
    return QFontMetricsF(font(size, bold)).ascent()


def _polygons(outlines: Floats) -> Iterator[QPolygonF]:
    """Each of `outlines` (k, n, 2) in turn, in one polygon that the next overwrites."""
    polygon: QPolygonF = create_qpolygonf(outlines.shape[1])
    points = ndarray_from_qpolygonf(polygon)
    for index in range(len(outlines)):
        points[:] = outlines[index]
        yield polygon


@dataclass(eq=False)
class Segments:
    ends: Floats
    """(k, 2, 2)"""
    pen: QPen

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen)
        ends = self.ends.reshape(-1, 4)
        if len(ends) < _ARRAY_FROM:
            painter.drawLines([QLineF(*pair) for pair in ends.tolist()])
            return
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends
        painter.drawLines(*lines.drawargs())


@dataclass(eq=False)
class Curves:
    points: Floats
    """(k, points, 2)"""
    pen: QPen

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen)
        for polygon in _polygons(self.points):
            painter.drawPolyline(polygon)


@dataclass(eq=False)
class Shapes:
    outlines: Floats
    """(k, corners, 2)"""
    fill: QColor | QBrush | None
    pen: QPen | None = None
    smooth: bool = True
    """A large shape whose edge lies under a line is quicker without smoothing."""

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.pen or _NO_PEN)
        painter.setBrush(self.fill or _NO_BRUSH)
        if not self.smooth:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for polygon in _polygons(self.outlines):
            painter.drawPolygon(polygon)
        if not self.smooth:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@dataclass(eq=False)
class Dots:
    centres: Floats
    """(k, 2)"""
    symbol: Symbol
    size: float
    fill: QColor | None
    pen: QPen | None = None
    stamp: tuple[Stamps, int] | None = None
    """If they are stamped, the stamps that they were added to and the number of the first."""
    _kept: _Stamped | None = field(default=None, init=False)

    def paint(self, painter: QPainter) -> None:
        if self.stamp:
            self._kept = self._kept or self._stamped(*self.stamp)
            painter.drawPixmapFragments(*self._kept)
            return
        painter.setPen(self.pen or _NO_PEN)
        painter.setBrush(self.fill or _NO_BRUSH)
        half = self.size * _HALF_WIDTHS.get(self.symbol, 1.0)
        for x, y in self.centres.tolist():
            if self.symbol == "circle":
                painter.drawEllipse(QPointF(x, y), half, half)
            elif self.symbol == "square":
                painter.drawRect(QRectF(x - half, y - half, 2 * half, 2 * half))
            elif self.symbol == "brackets":
                for u, v in product((-half, half), repeat=2):
                    bend = ((x + u / 2.2, y + v), (x + u, y + v), (x + u, y + v / 2.2))
                    painter.drawPolyline([QPointF(*point) for point in bend])
            else:
                corners = ((x + half * u, y + half * v) for u, v in _OUTLINES[self.symbol])
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def _stamped(self, stamps: Stamps, first: int) -> _Stamped:
        fill = self.fill.rgba() if self.fill else None
        rim = (self.pen.color().rgba(), self.pen.widthF()) if self.pen else None
        pixmap = _phases(self.symbol, self.size, fill, rim, stamps.ratio)
        return stamps.fragment(first), len(self.centres), pixmap


@lru_cache(maxsize=256)
def _phases(
    symbol: Symbol, size: float, fill: int | None, rim: tuple[int, float] | None, ratio: float
) -> QPixmap:
    """A grid of squares, each with the dot a little further right or down than the one before."""
    side = stamp_side(size, ratio)
    stamps = QPixmap(side * PHASES, side * PHASES)
    stamps.fill(Qt.GlobalColor.transparent)
    pen = stroke(QColor.fromRgba(rim[0]), rim[1]) if rim else None
    colour = None if fill is None else QColor.fromRgba(fill)
    places = side / 2 + np.arange(PHASES) * (side + 1 / PHASES)
    with QPainter(stamps) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        Dots(np.array([*product(places, places)]) / ratio, symbol, size, colour, pen).paint(painter)
    return stamps


@lru_cache(maxsize=512)
def _laid_out(text: str, size: float, bold: bool) -> QStaticText:
    """Qt lays it out when it is first painted, for one font. So the font is part of the key."""
    laid_out = QStaticText(text)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    return laid_out


@dataclass(eq=False)
class Text:
    """Plain text, never parsed as markup."""

    text: str
    rect: QRectF
    baseline: QPointF
    font: QFont
    colour: QColor
    backing: QColor | None = None
    laid_out: tuple[QPointF, QStaticText] | None = None
    """With its top left corner. It is quicker to paint, but only the GUI thread may do so."""

    @classmethod
    def at(
        cls,
        text: str,
        pixel: tuple[float, float],
        anchor: Anchor,
        size: float,
        bold: bool,
        colour: QColor,
        backing: QColor | None,
        keep_layout: bool = False,
    ) -> "Text":
        width, height = text_size(text, size, bold)
        left, top = pixel[0] - anchor[0] * width, pixel[1] - anchor[1] * height
        ascent = _ascent(size, bold)
        line, rect = round(top + ascent), QRectF(left, top, width, height)
        kept = (QPointF(left, line - ascent), _laid_out(text, size, bold)) if keep_layout else None
        return cls(text, rect, QPointF(left, line), font(size, bold), colour, backing, kept)

    def paint(self, painter: QPainter) -> None:
        if self.backing:
            painter.setPen(_NO_PEN)
            painter.setBrush(self.backing)
            painter.drawRoundedRect(self.rect.adjusted(-3, 0, 3, 0), 3, 3)
        painter.setFont(self.font)
        painter.setPen(self.colour)
        if self.laid_out:
            painter.drawStaticText(*self.laid_out)
        else:
            painter.drawText(self.baseline, self.text)


@dataclass(eq=False)
class Raster:
    image: QImage
    rect: QRectF
    smooth: bool = False
    ratio: int | None = None
    """The pixel ratio, if it is stretched by a whole factor. Painted twice, it is kept enlarged."""
    _was_painted: bool = field(default=False, init=False)

    @cached_property
    def _enlarged(self) -> QImage:
        enlarged = self.image.scaled(self.rect.size().toSize() * (self.ratio or 1))
        enlarged.setDevicePixelRatio(self.ratio or 1)
        return enlarged

    def paint(self, painter: QPainter) -> None:
        image = self._enlarged if self.ratio and self._was_painted else self.image
        self._was_painted = True
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(self.rect, image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@dataclass(eq=False)
class Typeset:
    """A formula, as the outlines of its signs."""

    svg: bytes
    rect: QRectF

    def paint(self, painter: QPainter) -> None:
        QSvgRenderer(QByteArray(self.svg)).render(painter, self.rect)


Mark = Segments | Curves | Shapes | Dots | Text | Raster | Typeset
