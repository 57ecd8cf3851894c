"""A finished layout of marks, which every format paints in the same way."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QPainter

from hyperplane_gui.model.view.export_options import Size
from hyperplane_gui.ui.plots.engine.canvas import Drawing
from hyperplane_gui.ui.plots.engine.view import paint
from hyperplane_gui.ui.plots.engine.viewport import Viewport


class Part(Protocol):
    def paint(self, painter: QPainter) -> None: ...


class Plot(NamedTuple):
    """The drawings of one view, and where they go."""

    corner: QPoint
    viewport: Viewport
    drawings: list[Drawing]

    def paint(self, painter: QPainter) -> None:
        painter.translate(self.corner)
        paint(painter, self.viewport, self.drawings)


@dataclass(frozen=True)
class Picture:
    size: Size
    background: QColor | None
    parts: tuple[Part, ...]

    def paint(self, painter: QPainter, pixels: Size) -> None:
        """Paint it over a rectangle of this many `pixels`."""
        if self.background:
            painter.fillRect(QRect(0, 0, *pixels), self.background)
        painter.scale(pixels[0] / self.size[0], pixels[1] / self.size[1])
        for part in self.parts:
            painter.save()
            part.paint(painter)
            painter.restore()
