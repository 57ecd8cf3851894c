"""Paints an exercise's figure, on screen or on paper. Shape tells the classes apart in grey."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.model.exercises.exact import Exact, written
from hyperplane_gui.model.exercises.exercise import Diagram, Point
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.core.theme import Colours, mixed

WIDTH, HEIGHT = 236, 246
"""A diagram is painted at this size. Scale the painter for another."""
_PLOT = QRectF(26, 4, 206, 206)
_MARKER = 3.8
_HALO = 9.0
_NAME_REACH = 11
_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class DiagramPainter:
    def __init__(self, diagram: Diagram, colours: Colours, painter: QPainter) -> None:
        self._diagram, self._colours, self._painter = diagram, colours, painter

    def paint(self) -> None:
        diagram, colours = self._diagram, self._colours
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._halos()
        self._paper()
        boundary = self._chords([diagram.boundary] if diagram.boundary else [])
        dashed = self._chords(diagram.dashed)
        segments = [QLineF(self._at(start), self._at(end)) for start, end in diagram.segments]
        arrows = [QLineF(self._at((0, 0)), self._at(tip)) for tip in diagram.arrows]
        self._lines(dashed, colours.ink, 0.8, Qt.PenStyle.DashLine)
        self._lines(boundary, colours.ink, 1.5)
        self._lines(segments, colours.ink, 1.3, Qt.PenStyle.DotLine)
        self._lines(
            [*arrows, *(barb for arrow in arrows for barb in _barbs(arrow))], colours.ink, 1.1
        )
        for point in diagram.points:
            if point.label is not None or point.at not in diagram.arrows:
                self._marker(self._at(point.at), point.label)
        self._names([*boundary, *dashed, *segments, *arrows])
        self._legend()

    def _at(self, point: Sequence[Exact | float]) -> QPointF:
        left, right, bottom, top = self._diagram.box
        return QPointF(
            _PLOT.left() + _PLOT.width() * (point[0] - left) / (right - left),
            _PLOT.top() + _PLOT.height() * (top - point[1]) / (top - bottom),
        )

    def _chords(self, lines: Sequence[Sequence[Exact]]) -> list[QLineF]:
        drawable = [line for line in lines if any(line[:2])]
        if not drawable:
            return []
        ends, _ = chords(np.array(drawable, dtype=float).T, self._diagram.box)
        return [QLineF(self._at(start), self._at(end)) for start, end in ends.tolist()]

    def _lines(
        self,
        lines: list[QLineF],
        colour: QColor,
        width: float,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        if lines:
            self._painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.FlatCap))
            self._painter.drawLines(lines)

    def _text(self, centre: QPointF, text: str, flags: Qt.AlignmentFlag = _CENTRE) -> None:
        """Aligned left, it starts at `centre`. Aligned right, it ends there."""
        before = {_LEFT: 0, _CENTRE: WIDTH / 2, _RIGHT: WIDTH}[flags]
        self._painter.drawText(QRectF(centre.x() - before, centre.y() - 8, WIDTH, 16), flags, text)

    def _paper(self) -> None:
        colours, (left, right, bottom, top) = self._colours, map(int, self._diagram.box)
        us, vs = range(left, right + 1), range(bottom, top + 1, 1 if top - bottom < 20 else 5)
        upright = {u: QLineF(self._at((u, bottom)), self._at((u, top))) for u in us}
        level = {v: QLineF(self._at((left, v)), self._at((right, v))) for v in vs}
        faint = mixed(colours.card, colours.muted, 0.35)
        self._lines([*upright.values(), *level.values()], faint, 0.5)
        self._lines([upright[0], level[0]], colours.muted, 0.9)
        self._painter.setFont(font(9))
        for u in (u for u in us if u % 2 == 0):
            self._text(upright[u].p1() + QPointF(0, 9), written(u))
        for v in (v for v in vs if v % 2 == 0):
            self._text(level[v].p1() - QPointF(5, 0), written(v), _RIGHT)
        self._painter.setFont(font(10))
        self._text(level[0].p2() + QPointF(-2, -7), self._diagram.axes[0], _RIGHT)
        self._text(upright[0].p2() + QPointF(3, 7), self._diagram.axes[1], _LEFT)

    def _marker(self, at: QPointF, label: int | None) -> None:
        """A filled circle, a hollow square and a triangle; with no class, a small dot."""
        painter, colours, r = self._painter, self._colours, _MARKER
        colour = colours.ink if label is None else colours.classes[label]
        painter.setPen(QPen(colour, 1.4, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(colours.card if label == 1 else colour)
        if label == 1:
            painter.drawRect(QRectF(at.x() - r, at.y() - r, 2 * r, 2 * r))
        elif label == 2:
            corners = QPointF(0, -r), QPointF(r, 0.7 * r), QPointF(-r, 0.7 * r)
            painter.drawPolygon(QPolygonF([at + corner for corner in corners]))
        else:
            radius = r / 2 if label is None else r
            painter.drawEllipse(at, radius, radius)

    def _halos(self) -> None:
        """As in the panes, a support vector lies on a disc. A ring would mean a mistake."""
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(mixed(self._colours.card, self._colours.muted, 0.35))
        for point in self._diagram.points:
            if point.support:
                self._painter.drawEllipse(self._at(point.at), _HALO, _HALO)

    def _names(self, lines: list[QLineF]) -> None:
        """Each goes to the corner of its point that is farthest from everything else."""
        self._painter.setPen(self._colours.ink)
        self._painter.setFont(font(10, bold=True))
        taken = [QLineF(at, at) for at in (self._at(point.at) for point in self._diagram.points)]
        box = self._diagram.box
        across, up = self._at((box.right, 0)), self._at((0, box.top))
        taken += [QLineF(at, at) for at in (across - QPointF(7, 7), up + QPointF(8, 7))]
        for point in self._diagram.points:
            own = self._at(point.at)
            others = [*lines, *(line for line in taken if line.p1() != own)]
            place = max(_corners(own, point), key=lambda at: _room(at, others))
            self._text(place, point.name)
            taken.append(QLineF(place, place))

    def _legend(self) -> None:
        diagram, at = self._diagram, QPointF(_PLOT.left() + _MARKER, HEIGHT - 8)
        self._painter.setFont(font(10))
        for label in sorted({point.label for point in diagram.points if point.label is not None}):
            self._marker(at, label)
            self._painter.setPen(self._colours.ink)
            self._text(at + QPointF(8, 0), diagram.classes[label], _LEFT)
            at += QPointF(36, 0)
        self._painter.setPen(self._colours.muted)
        self._text(QPointF(_PLOT.right(), at.y()), diagram.caption, _RIGHT)


def _barbs(arrow: QLineF) -> list[QLineF]:
    turns = (-155, 155) if arrow.length() else ()
    return [QLineF.fromPolar(6, arrow.angle() + turn).translated(arrow.p2()) for turn in turns]


def _corners(at: QPointF, point: Point) -> list[QPointF]:
    reach = (_NAME_REACH + 4 * point.support) / math.sqrt(2)
    return [at + QPointF(u, v) * reach for v, u in product((-1, 1), (1, -1))]


def _room(at: QPointF, lines: Sequence[QLineF]) -> float:
    """How far `at` is from the nearest of `lines`, up to as far as matters."""
    room = float(_NAME_REACH)
    for line in lines:
        run, offset = complex(line.dx(), line.dy()), complex(at.x() - line.x1(), at.y() - line.y1())
        along = min(max((offset / run).real, 0), 1) if run else 0
        room = min(room, abs(offset - along * run))
    return room
