"""A speech bubble over a pane."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.core.theme import Sizes, Theme
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.widgets.basic import button, named

_DISTANCES = (1.3, 2.0, 2.7, 3.4, 4.2)
"""From the target to the body, in rows of text."""
_TURNS = np.radians(sorted(range(-165, 181, 15), key=abs))


class Bubble(QWidget):
    """It is transparent to the mouse. A child would be too, so its button is the pane's child."""

    def __init__(
        self, pane: QWidget, name: str, text: str, theme: Theme, dismiss: Callable[[], None]
    ) -> None:
        super().__init__(pane)
        named(self, name, text).setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._text, self._theme = text, theme
        self.body, self._outline = QRectF(), QPainterPath()
        self._cross = button("×", f"dismiss_{name}", dismiss, "hint")
        self._cross.setAccessibleName(f"Dismiss the hint: {text}")
        self._cross.setParent(pane)
        self.destroyed.connect(self._cross.deleteLater)

    def point_at(
        self, target: Floats, away: Floats, within: QRectF, clear_of: Floats, theme: Theme
    ) -> None:
        """Stand off the pixel `target`, as nearly along the unit vector `away` as there is room.

        It stays `within` the plot and `clear_of` the pixels (k, 2). With no such place it hides.
        """
        self._theme, sizes = theme, theme.sizes
        width = text_size(self._text, sizes.small_text)[0] + sizes.row + 1.5 * sizes.gap
        size = np.array([width, sizes.row + sizes.gap / 2])
        places = _places(target, away, size, within, sizes)
        middle = next((at for at in places if _is_clear(at, size, target, clear_of, sizes)), None)
        self.setVisible(middle is not None)
        if middle is None:
            return
        self.body = QRectF(*np.rint(middle - size / 2), *size)
        self._outline = _outline(self.body, target, sizes.small_marker, sizes.radius, sizes.grab)
        self.setGeometry(self._outline.boundingRect().toAlignedRect())
        side = round(sizes.row)
        self._cross.setFixedSize(side, side)
        self._cross.move(self.body.toRect().topRight() + QPoint(-side - 1, round(sizes.gap / 4)))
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
            words = self.body.translated(sizes.gap, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self._text)


def _places(
    target: Floats, away: Floats, size: Floats, within: QRectF, sizes: Sizes
) -> Iterator[Floats]:
    """Middles for a body of this `size`, the nearest and the most nearly along `away` first."""
    low = np.array([within.left(), within.top()]) + size / 2
    high = np.array([within.right(), within.bottom()]) - size / 2
    for rows, turn in product(_DISTANCES, _TURNS):
        heading = np.cos(turn) * away + np.sin(turn) * away @ QUARTER_TURN
        reach = ((size / 2 + rows * sizes.row) / (np.abs(heading) + 1e-9)).min()
        yield np.clip(target + reach * heading, low, high)


def _is_clear(middle: Floats, size: Floats, target: Floats, pixels: Floats, sizes: Sizes) -> bool:
    """Whether the body leaves `target` and `pixels` free, and its tail crosses none of them."""
    if (np.abs(target - middle) < size / 2 + sizes.row).all():
        return False
    if (np.abs(pixels - middle) < size / 2 + sizes.grab).all(axis=1).any():
        return False
    half = (size[0] - size[1]) / 2
    root = np.array([np.clip(target[0], middle[0] - half, middle[0] + half), middle[1]])
    length = float(np.hypot(*(root - target)))
    heading = (root - target) / length
    along, beside = (pixels - target) @ heading, (pixels - target) @ (heading @ QUARTER_TURN)
    return not ((along > sizes.grab) & (along < length) & (np.abs(beside) < sizes.grab)).any()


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
