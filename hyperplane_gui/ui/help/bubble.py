"""A speech bubble over a pane."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.core.theme import Theme
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.widgets.basic import button, named


class Bubble(QWidget):
    """It is transparent to the mouse. A child would be too, so its button is the pane's child."""

    def __init__(
        self, pane: QWidget, name: str, text: str, theme: Theme, dismiss: Callable[[], None]
    ) -> None:
        super().__init__(pane)
        named(self, name, text).setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._text, self._theme = text, theme
        self._body, self._outline = QRectF(), QPainterPath()
        self._cross = button("×", f"dismiss_{name}", dismiss, "hint")
        self._cross.setAccessibleName(f"Dismiss the hint: {text}")
        self._cross.setParent(pane)
        self.destroyed.connect(self._cross.deleteLater)

    def point_at(self, target: Floats, away: Floats, within: QRectF, theme: Theme) -> None:
        """Stand off the pixel `target` along the unit vector `away`, but stay `within` the plot."""
        self._theme, sizes = theme, theme.sizes
        width = text_size(self._text, sizes.small_text)[0] + sizes.row + 1.5 * sizes.gap
        size = np.array([width, sizes.row + sizes.gap / 2])
        low = np.array([within.left(), within.top()]) + size / 2
        high = np.array([within.right(), within.bottom()]) - size / 2
        # Pushed in from an edge it would cover its target, so there it goes to the other side.
        offset = away * float(((size / 2 + 1.3 * sizes.row) / (np.abs(away) + 1e-9)).min())
        sides = (np.clip(target + side, low, high) for side in (offset, -offset))
        middle = max(sides, key=lambda at: min((np.abs(at - target) - size / 2).max(), sizes.row))
        self._body = QRectF(*np.rint(middle - size / 2), *size)
        self._outline = _outline(self._body, target, sizes.small_marker, sizes.radius, sizes.grab)
        self.setGeometry(self._outline.boundingRect().toAlignedRect())
        side = round(sizes.row)
        self._cross.setFixedSize(side, side)
        self._cross.move(self._body.toRect().topRight() + QPoint(-side - 1, round(sizes.gap / 4)))
        self.update()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._cross.setVisible(visible)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, sizes = self._theme.colours, self._theme.sizes
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.pos())
            painter.fillPath(self._outline, colours.ink)
            painter.setPen(colours.card)
            painter.setFont(font(sizes.small_text))
            words = self._body.translated(sizes.gap, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self._text)


def _outline(body: QRectF, target: Floats, half: float, radius: float, gap: float) -> QPainterPath:
    """A rounded `body` with a tail, twice `half` wide, that stops `gap` short of `target`."""
    inset = body.height() / 2
    root = np.array(
        [np.clip(target[0], body.left() + inset, body.right() - inset), body.center().y()]
    )
    heading = (target - root) / max(float(np.hypot(*(target - root))), 1.0)
    beside = 1.5 * half * heading @ QUARTER_TURN
    rounded, tail = QPainterPath(), QPainterPath()
    rounded.addRoundedRect(body, radius, radius)
    corners = (root + beside, target - gap * heading, root - beside)
    tail.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    return rounded.united(tail)
