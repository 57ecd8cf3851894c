"""The widget that shows a view and passes mouse and key events to its handles."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsView

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.ranges import viewable
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.crash_guards import (
    collect_garbage_on_gui_thread,
    deferring_errors,
)
from hyperplane_gui.ui.plots.engine.devices import Motion, pinched, scrolled, sizes_for
from hyperplane_gui.ui.plots.engine.handles import nudge_sample
from hyperplane_gui.ui.plots.engine.layer_cache import LayerCache
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View
from hyperplane_gui.ui.plots.engine.view_box import ViewBoxLink
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.widgets.basic import named

ARROWS = {
    Qt.Key.Key_Left: (-1.0, 0.0),
    Qt.Key.Key_Right: (1.0, 0.0),
    Qt.Key.Key_Up: (0.0, 1.0),
    Qt.Key.Key_Down: (0.0, -1.0),
}

_CLICK_PIXELS = 3
_HINT_REFRESH_MS = 200


class _Press(NamedTuple):
    handle: Handle
    pointer: Pointer
    button: Qt.MouseButton


class Pane(pg.PlotWidget):  # type: ignore[misc]
    """Shows whichever view `choose` picks for the state.

    Items added with `addItem` lie over the view, in its coordinates, and `setRange` pans and zooms.
    """

    labels_moved = Signal()
    _draw_requested = Signal()

    def __init__(
        self, context: AppContext, choose: Callable[[State], View], name: str, title: str
    ) -> None:
        self._stale = True  # pyqtgraph's constructor sends a resize event
        super().__init__(background=None, enableMenu=False)
        collect_garbage_on_gui_thread()
        named(self, name, title)
        self._context, self._choose = context, choose
        self._press: _Press | None = None
        self._moved = False
        self._hovered: tuple[Pointer, Hover] | None = None
        """Where the pointer last was in this pane, and what it found there."""
        self._hint_refresh = QTimer(self, singleShot=True, interval=_HINT_REFRESH_MS)
        self._hint_refresh.timeout.connect(self._refresh_hint)
        self._view_box = ViewBoxLink(self, lambda: self.current_viewport, self._show_range)
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._layers = LayerCache(self.viewport())
        self._layers.labels_moved.connect(self.labels_moved)
        self._draw_requested.connect(self._draw, Qt.ConnectionType.QueuedConnection)
        context.store.changed.connect(self._follow)
        context.store.panels.add(self._view_box.sync)

    @property
    def view(self) -> View:
        return self._choose(self._context.state)

    @property
    def current_viewport(self) -> Viewport:
        return self.view.viewport(self._context.state, (self.width(), self.height()), self._target)

    @property
    def labels(self) -> list[QRectF]:
        """Where the labels stood when it was last drawn."""
        return self._layers.labels

    @property
    def _target(self) -> RenderTarget:
        return RenderTarget(self._context.store.theme, self.devicePixelRatioF(), live=True)

    @deferring_errors
    def _follow(self) -> None:
        if self._hovered and not self._hint_refresh.isActive():
            self._hint_refresh.start()
        self._schedule_draw()

    @deferring_errors
    def _refresh_hint(self) -> None:
        """A key or a run can change what lies under a pointer that stands still."""
        store = self._context.store
        if self._hovered is None or store.dragging or not self.isVisible():
            return
        pointer, hover = self._hovered
        if hover != store.state.hover:
            self._hovered = None
            return
        found = self.view.handle_at(store.state, pointer._replace(viewport=self.current_viewport))
        if found.hover.hint != hover.hint:
            self._show_hover(pointer, found)

    def _schedule_draw(self) -> None:
        """However many changes come before the next frame, the layers are drawn once."""
        if not self._stale:
            self._stale = True
            self._draw_requested.emit()

    @deferring_errors
    def _draw(self) -> None:
        if self._stale and self.isVisible() and self.updatesEnabled():
            self._stale = False
            view, state, target = self.view, self._context.state, self._target
            viewport = view.viewport(state, (self.width(), self.height()), target)
            self._layers.draw(view, state, viewport, target)

    def nudge(self, event: QKeyEvent) -> bool:
        """Act on an arrow key. Returns whether it was one."""
        arrow, store = ARROWS.get(Qt.Key(event.key())), self._context.store
        if arrow is None or self.view.nudge is None:
            return False
        large = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        step = np.array(arrow) * (10 if large else 1)
        store.set(glide=None)  # The keys act on the scene's weights, so draw those.
        with self._context.reporting_errors():
            if store.state.selected is None:
                self.view.nudge(store, store.state, self.current_viewport, step)
            else:
                nudge_sample(store, store.state.selected, step)
        return True

    def _show_range(self, box: Box) -> None:
        if (with_range := self.view.with_range) and viewable(box):
            self._context.store.set(display=with_range(self._context.state.display, box))

    def _pointer(self, event: QSinglePointEvent, viewport: Viewport) -> Pointer:
        pixel = np.array([event.position().x(), event.position().y()])
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(viewport, sizes_for(event, self._context.store.theme.sizes), pixel, shift)

    def _hover(self, event: QMouseEvent) -> _Press:
        pointer = self._pointer(event, self.current_viewport)
        handle = self.view.handle_at(self._context.state, pointer)
        self._show_hover(pointer, handle)
        return _Press(handle, pointer, event.button())

    def _show_hover(self, pointer: Pointer, handle: Handle) -> None:
        self.viewport().setCursor(handle.cursor)
        self._context.store.set(hover=handle.hover)
        self._hovered = (pointer, handle.hover) if handle.hover.hint else None
        self._hint_refresh.stop()

    def _pans(self, press: _Press) -> bool:
        free = press.handle.drag is None or press.button == Qt.MouseButton.MiddleButton
        return free and self.view.with_range is not None

    def _end_gesture(self) -> None:
        """The release may never come, if a dialog or another window took it."""
        if self._press:
            self._press = None
            self._context.store.end()

    @deferring_errors
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press and event.button() != self._press.button:
            return
        self._end_gesture()
        self.setFocus()
        press = self._hover(event)
        with self._context.reporting_errors():
            if press.button == Qt.MouseButton.RightButton:
                if press.handle.right_click:
                    press.handle.right_click(self._context.store)
                return
            self._context.store.begin()
            self._press, self._moved = press, False
            if press.handle.press and press.button == Qt.MouseButton.LeftButton:
                press.handle.press(self._context.store)

    mouseDoubleClickEvent = mousePressEvent

    @deferring_errors
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.isVisible():  # A key has closed it while a button was down.
            self._end_gesture()
            return
        press = self._press
        if press is None:
            self._hover(event)
            return
        pointer = self._pointer(event, press.pointer.viewport)
        # A move with no button down means that the release was lost. X11 may also deliver the
        # move that led to the press after it, which is harmless.
        if not event.buttons() & press.button:
            if (pointer.pixel != press.pointer.pixel).any():
                self._end_gesture()
                self._hover(event)
            return
        self._moved |= bool(np.abs(pointer.pixel - press.pointer.pixel).max() >= _CLICK_PIXELS)
        if not (self._moved and self._context.store.dragging):
            return
        if self._pans(press):
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            box = press.pointer.viewport.box
            self._show_range(Box.at(box.centre + press.pointer.point - pointer.point, box.size))
        elif press.handle.drag:
            with self._context.reporting_errors():
                press.handle.drag(self._context.store, pointer)

    @deferring_errors
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        if press is None or event.button() != press.button:
            return
        clicked = self._context.store.dragging and not self._moved
        self._end_gesture()
        if clicked and press.handle.click and press.button == Qt.MouseButton.LeftButton:
            with self._context.reporting_errors():
                press.handle.click(self._context.store)
        if self.isVisible() and self.rect().contains(event.position().toPoint()):
            self._hover(event)
        else:
            self._context.store.set(hover=Hover())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._move_view(event, scrolled(event, pans=self.view.zoom is None))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (motion := pinched(event)):
            self._move_view(event, motion)
            return True
        return bool(super().event(event))

    @deferring_errors
    def _move_view(self, event: QSinglePointEvent, motion: Motion) -> None:
        """Pan, or zoom at the cursor. Over an axis of a stretched view, zoom that axis alone."""
        if self._press or not (self.view.with_range or self.view.zoom):
            event.ignore()
            return
        pointer = self._pointer(event, self.current_viewport)
        factor = np.full(2, 1 / motion.zoom)
        if self.view.zoom:
            self.view.zoom(self._context.store, pointer, motion.zoom)
            return
        if self._context.state.display.stretch or not math.isclose(*pointer.viewport.per_pixel):
            rect = pointer.viewport.rect
            factor[[pointer.pixel[0] < rect.left(), pointer.pixel[1] > rect.bottom()]] = 1.0
        box = pointer.viewport.box
        under = pointer.viewport.points(pointer.pixel - motion.pan)
        self._show_range(Box.at(under + factor * (box.centre - pointer.point), factor * box.size))

    @deferring_errors
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.nudge(event))

    @deferring_errors
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._end_gesture()

    @deferring_errors
    def leaveEvent(self, event: QEvent) -> None:
        if self._press is None:
            self._context.store.set(hover=Hover())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._schedule_draw()
        if self.isVisible():
            # Not at once: the change that resized this pane may be about to close it.
            QTimer.singleShot(0, self, self._view_box.sync)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._draw()
        self._view_box.sync()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._draw()
        self._layers.paint()
        # pyqtgraph's scene is slow to paint, even when it is empty.
        if self._view_box.has_items:
            self._view_box.sync()
            super().paintEvent(event)
