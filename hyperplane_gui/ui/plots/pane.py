"""The widget that shows a view and hands the mouse to its grips."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent, QWheelEvent

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.box import Box
from hyperplane_gui.model.framing import viewable
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.jobs import Job
from hyperplane_gui.ui.plots.canvas import Canvas, Drawing, Medium
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.grips import nudge_sample
from hyperplane_gui.ui.plots.marks import Mark
from hyperplane_gui.ui.plots.view import Grip, Layer, Pointer, View, paint, with_labels
from hyperplane_gui.ui.widgets import named

ARROWS = {
    Qt.Key.Key_Left: (-1.0, 0.0),
    Qt.Key.Key_Right: (1.0, 0.0),
    Qt.Key.Key_Up: (0.0, 1.0),
    Qt.Key.Key_Down: (0.0, -1.0),
}

_REST_MS = 90
"""How long a rough drawing must stay unchanged before the exact one is started."""
_CLICK_PIXELS = 3


@cache
def collect_garbage_on_gui_thread() -> object:
    """A collection that happened to run on a worker would free widgets there, and crash."""
    return GarbageCollector(interval=2.0)


@contextmanager
def _kept_from_qt() -> Iterator[None]:
    """Report an error later. Let out of an override of a pyqtgraph class, it would segfault."""
    try:
        yield
    except Exception as error:
        QTimer.singleShot(0, partial(sys.excepthook, type(error), error, error.__traceback__))


class _Drawn(NamedTuple):
    frame: Frame
    medium: Medium
    inputs: tuple[Any, ...] | None
    drawing: Drawing


class _Press(NamedTuple):
    grip: Grip
    pointer: Pointer
    button: Qt.MouseButton


class _Picture(pg.GraphicsObject):  # type: ignore[misc]
    """The one item of the pane's scene, whose coordinates are the widget's pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.drawn: dict[Layer, _Drawn] = {}
        self._drawings: list[Drawing] = []
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def present(self, drawn: dict[Layer, _Drawn]) -> None:
        if drawn.keys() != self.drawn.keys() or any(drawn[k] is not self.drawn[k] for k in drawn):
            self.drawn = drawn
            self._drawings = with_labels([one.drawing for one in drawn.values()])
            self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    @_kept_from_qt()
    def paint(self, painter: QPainter, *_: object) -> None:
        # A picture that fails is not tried again: the message would repaint it, for ever.
        drawings, self._drawings = self._drawings, []
        if self.frame:
            paint(painter, self.frame, drawings)
        self._drawings = drawings


class Pane(pg.PlotWidget):  # type: ignore[misc]
    """Shows whichever view `choose` picks for the state."""

    def __init__(self, desk: Desk, choose: Callable[[State], View], name: str, title: str) -> None:
        self._picture: _Picture | None = None
        super().__init__(background=None, enableMenu=False)
        collect_garbage_on_gui_thread()
        named(self, name, title)
        self._desk, self._choose = desk, choose
        self._press: _Press | None = None
        self._moved = False
        self._box = self.getViewBox()
        self._box.disableAutoRange()
        self._box.sigRangeChanged.connect(self._report_range)
        self.plotItem.hideButtons()
        self.plotItem.showAxes(False)
        self.setAcceptDrops(False)
        self._picture = self._item = _Picture()
        self.scene().addItem(self._item)
        self._refiner = Job(self)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._refine)
        desk.store.changed.connect(self.refresh)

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
        drawing = next(d.drawing for one, d in self._item.drawn.items() if one.name == layer_name)
        labels = [label.at(next(label.places())) for label in drawing.labels]
        return [*drawing.inside, *drawing.above, *labels]

    @_kept_from_qt()
    def refresh(self) -> None:
        if self._picture is None or not self.isVisible():
            return
        state, item, frame, medium = self._desk.state, self._item, self.frame, self._medium
        drawn = {}
        for one in self.view.layers:
            inputs, old = one.inputs(state), item.drawn.get(one)
            if old and old[:3] == (frame, medium, inputs):
                drawn[one] = old
                continue
            drawing = one.drawn(Canvas(frame, medium, hasty=True), inputs)
            drawn[one] = _Drawn(frame, medium, inputs, drawing)
            if drawing.rough or (old and old.drawing.rough):
                self._refiner.cancel()
                self._rest.start()
        if not item.drawn or next(iter(item.drawn.values())).medium != medium:
            self.setBackground(medium.theme.colours.card)
        moved, item.frame = frame != item.frame, frame
        item.present(drawn)
        if moved:
            self._place(frame)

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
        self.plotItem.layout.setContentsMargins(*frame.margins)
        self.plotItem.layout.activate()
        self._box.setRange(xRange=frame.box[:2], yRange=frame.box[2:], padding=0)

    def _report_range(self) -> None:
        """A script may set the range through pyqtgraph."""
        frame = self._item.frame
        box = Box(*(float(end) for axis in self._box.viewRange() for end in axis))
        if frame and np.abs(np.subtract(box, frame.box)).max() > frame.resolution / 100:
            self._show_range(box)

    def _show_range(self, box: Box) -> None:
        if (name := self.view.range_name) and viewable(box):
            self._desk.store.show(**{name: box})

    def _refine(self) -> None:
        rough = {one: old for one, old in self._item.drawn.items() if old.drawing.rough}

        def draw(progress: Progress) -> dict[Layer, _Drawn]:
            return {
                one: old._replace(
                    drawing=one.drawn(Canvas(old.frame, old.medium, progress=progress), old.inputs)
                )
                for one, old in rough.items()
            }

        def show(exact: dict[Layer, _Drawn]) -> None:
            drawn = self._item.drawn
            current = {one: new for one, new in exact.items() if drawn.get(one) is rough[one]}
            self._item.present(drawn | current)

        if rough:
            self._refiner.start(draw, show)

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

    @_kept_from_qt()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press:
            return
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

    @_kept_from_qt()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None:
            self._hover(event)
            return
        pointer = self._pointer(event, press.pointer.frame)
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

    @_kept_from_qt()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None or event.button() != press.button:
            return
        self._press = None
        clicked = self._desk.store.dragging and not self._moved
        self._desk.store.end()
        if clicked and press.grip.click and press.button == Qt.MouseButton.LeftButton:
            with self._desk.attempt():
                press.grip.click(self._desk)
        if self.rect().contains(event.position().toPoint()):
            self._hover(event)
        else:
            self._desk.store.set(hover=Hover())

    @_kept_from_qt()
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

    @_kept_from_qt()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.nudge(event))

    def leaveEvent(self, event: QEvent) -> None:
        if self._press is None:
            self._desk.store.set(hover=Hover())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
