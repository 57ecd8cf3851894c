"""The widget that shows a view and hands the mouse to its grips."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsView

from hyperplane_gui.maths.box import Box
from hyperplane_gui.model.framing import viewable
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.plots.canvas import Medium
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.grips import nudge_sample
from hyperplane_gui.ui.plots.marks import Mark
from hyperplane_gui.ui.plots.screen import Screen, kept_from_qt
from hyperplane_gui.ui.plots.view import Grip, Pointer, View
from hyperplane_gui.ui.widgets import named

ARROWS = {
    Qt.Key.Key_Left: (-1.0, 0.0),
    Qt.Key.Key_Right: (1.0, 0.0),
    Qt.Key.Key_Up: (0.0, 1.0),
    Qt.Key.Key_Down: (0.0, -1.0),
}

_CLICK_PIXELS = 3


@cache
def collect_garbage_on_gui_thread() -> object:
    """A collection that happened to run on a worker would free widgets there, and crash."""
    return GarbageCollector(interval=2.0)


class _Press(NamedTuple):
    grip: Grip
    pointer: Pointer
    button: Qt.MouseButton


class Pane(pg.PlotWidget):  # type: ignore[misc]
    """Shows whichever view `choose` picks for the state."""

    _due = Signal()

    def __init__(self, desk: Desk, choose: Callable[[State], View], name: str, title: str) -> None:
        self._stale = True  # pyqtgraph's constructor sends a resize event
        super().__init__(background=None, enableMenu=False)
        collect_garbage_on_gui_thread()
        named(self, name, title)
        self._desk, self._choose = desk, choose
        self._press: _Press | None = None
        self._moved = False
        self._placed: Frame | None = None
        self._box = self.getViewBox()
        self._box.disableAutoRange()
        self._box.sigRangeChanged.connect(self._report_range)
        self.plotItem.hideButtons()
        self.plotItem.showAxes(False)
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._screen = Screen(self.viewport())
        self.scene().addItem(self._screen)
        self._due.connect(self._draw, Qt.ConnectionType.QueuedConnection)
        desk.store.changed.connect(self._follow)

    @property
    def view(self) -> View:
        return self._choose(self._desk.state)

    @property
    def frame(self) -> Frame:
        return self.view.frame(self._desk.state, (self.width(), self.height()), self._medium)

    @property
    def _medium(self) -> Medium:
        return Medium(self._desk.store.theme, self.devicePixelRatioF(), live=True)

    def marks(self, layer_name: str) -> list[Mark]:
        """What the layer of this name has drawn."""
        self._draw()
        return self._screen.marks(layer_name)

    @kept_from_qt()
    def _follow(self) -> None:
        if self.isVisible():
            self._place(self.frame)
        self._expire()

    def _expire(self) -> None:
        """However many changes come before the next frame, the layers are drawn once."""
        if not self._stale:
            self._stale = True
            self._due.emit()

    @kept_from_qt()
    def _draw(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self._screen.draw(self.view, self._desk.state, self.frame, self._medium)
            self._place(self.frame)

    def nudge(self, event: QKeyEvent) -> bool:
        """Act on an arrow key. Returns whether it was one."""
        arrow, selected = ARROWS.get(Qt.Key(event.key())), self._desk.state.selected
        if arrow is None or self.view.nudge is None:
            return False
        large = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        step = np.array(arrow) * (10 if large else 1)
        with self._desk.attempt():
            if selected is None:
                self.view.nudge(self._desk, self.frame, step)
            else:
                nudge_sample(self._desk, selected, step)
        return True

    def _place(self, frame: Frame) -> None:
        """Make pyqtgraph's view box agree with the frame."""
        if frame != self._placed:
            self._placed = frame
            self.plotItem.layout.setContentsMargins(*frame.margins)
            self.plotItem.layout.activate()
            self._box.setRange(xRange=frame.box[:2], yRange=frame.box[2:], padding=0)

    def _report_range(self) -> None:
        """A script may set the range through pyqtgraph."""
        frame = self._placed
        box = Box(*(float(end) for axis in self._box.viewRange() for end in axis))
        if frame and np.abs(np.subtract(box, frame.box)).max() > frame.resolution / 100:
            self._show_range(box)

    def _show_range(self, box: Box) -> None:
        if (name := self.view.range_name) and viewable(box):
            self._desk.store.show(**{name: box})

    def _pointer(self, event: QMouseEvent | QWheelEvent, frame: Frame) -> Pointer:
        pixel = np.array([event.position().x(), event.position().y()])
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(frame, self._desk.store.theme.sizes, pixel, shift)

    def _hover(self, event: QMouseEvent) -> _Press:
        pointer = self._pointer(event, self.frame)
        grip = self.view.grip(self._desk.state, pointer)
        self.viewport().setCursor(grip.cursor)
        self._desk.store.set(hover=grip.hover)
        return _Press(grip, pointer, event.button())

    def _pans(self, press: _Press) -> bool:
        free = press.grip.drag is None or press.button == Qt.MouseButton.MiddleButton
        return free and self.view.range_name is not None

    def _let_go(self) -> None:
        """End the gesture. Its release may never come, if a dialog or another window took it."""
        if self._press:
            self._press = None
            self._desk.store.end()

    @kept_from_qt()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press and event.button() != self._press.button:
            return
        self._let_go()
        self.setFocus()
        press = self._hover(event)
        with self._desk.attempt():
            if press.button == Qt.MouseButton.RightButton:
                if press.grip.right_click:
                    press.grip.right_click(self._desk)
                return
            self._desk.store.begin()
            self._press, self._moved = press, False
            if press.grip.press and press.button == Qt.MouseButton.LeftButton:
                press.grip.press(self._desk)

    mouseDoubleClickEvent = mousePressEvent

    @kept_from_qt()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None:
            self._hover(event)
            return
        pointer = self._pointer(event, press.pointer.frame)
        # A move with no button means a lost release, unless it is late news of the way here.
        if not event.buttons() & press.button:
            if (pointer.pixel != press.pointer.pixel).any():
                self._let_go()
                self._hover(event)
            return
        self._moved |= bool(np.abs(pointer.pixel - press.pointer.pixel).max() >= _CLICK_PIXELS)
        if not (self._moved and self._desk.store.dragging):
            return
        if self._pans(press):
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            box = press.pointer.frame.box
            self._show_range(Box.at(box.centre + press.pointer.point - pointer.point, box.size))
        elif press.grip.drag:
            with self._desk.attempt():
                press.grip.drag(self._desk, pointer)

    @kept_from_qt()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None or event.button() != press.button:
            return
        clicked = self._desk.store.dragging and not self._moved
        self._let_go()
        if clicked and press.grip.click and press.button == Qt.MouseButton.LeftButton:
            with self._desk.attempt():
                press.grip.click(self._desk)
        if self.rect().contains(event.position().toPoint()):
            self._hover(event)
        else:
            self._desk.store.set(hover=Hover())

    @kept_from_qt()
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom at the cursor. Over an axis of a stretched view, zoom that axis alone."""
        if self._press or not (self.view.range_name or self.view.zoom):
            event.ignore()
            return
        pointer = self._pointer(event, self.frame)
        factor = np.full(2, 0.85 ** (event.angleDelta().y() / 120))
        if self.view.zoom:
            self.view.zoom(self._desk, pointer, 1 / float(factor[0]))
            return
        if self._desk.state.display.stretch:
            rect = pointer.frame.rect
            factor[[pointer.pixel[0] < rect.left(), pointer.pixel[1] > rect.bottom()]] = 1.0
        box = pointer.frame.box
        self._show_range(
            Box.at(pointer.point + factor * (box.centre - pointer.point), factor * box.size)
        )

    @kept_from_qt()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.nudge(event))

    @kept_from_qt()
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._let_go()

    @kept_from_qt()
    def leaveEvent(self, event: QEvent) -> None:
        if self._press is None:
            self._desk.store.set(hover=Hover())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._expire()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._draw()
        super().paintEvent(event)
