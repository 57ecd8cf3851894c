"""A pane's drawings: each is kept until its inputs change, and drafts are redone on a worker."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.plots.engine.canvas import Canvas, Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Mark, Text
from hyperplane_gui.ui.plots.engine.view import Layer, View, annotated, paint
from hyperplane_gui.ui.plots.engine.viewport import Viewport


@contextmanager
def deferring_errors() -> Iterator[None]:
    """Report an error later, since one that leaves an override of a pyqtgraph class segfaults."""
    try:
        yield
    except Exception as error:
        QTimer.singleShot(0, partial(sys.excepthook, type(error), error, error.__traceback__))


class _Drawn(NamedTuple):
    viewport: Viewport
    target: RenderTarget
    inputs: tuple[Any, ...] | None
    drawing: Drawing


class LayerCache(pg.GraphicsObject):  # type: ignore[misc]
    """Paints a pane's layers, behind pyqtgraph's items, in the pixels of the `widget`."""

    labels_moved = Signal()

    def __init__(self, widget: QWidget) -> None:
        super().__init__()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(-1)
        self._widget = widget
        self._drawn: dict[Layer, _Drawn] = {}
        self._backdrop = _Backdrop()
        self._front: tuple[Viewport, Drawing] | None = None
        self._refiner = Job(widget)
        self.labels: list[QRectF] = []
        """Where the labels in the plot stand."""

    def draw(self, view: View, state: State, viewport: Viewport, target: RenderTarget) -> None:
        drawn, kept = {}, self._drawn
        moved = not kept or next(iter(kept.values()))[:2] != (viewport, target)
        for layer in view.layers:
            inputs, old = layer.inputs(state), None if moved else kept.get(layer)
            if old and old.inputs == inputs:
                drawn[layer] = old
            else:
                drawing = layer.drawn(Canvas(state, viewport, target, draft=True), inputs)
                drawn[layer] = _Drawn(viewport, target, inputs, drawing)
        if _drafts(drawn) != _drafts(kept):
            self._refine(state, _drafts(drawn))
        if drawn != kept:
            self._present(drawn)

    def _present(self, drawn: dict[Layer, _Drawn]) -> None:
        self._drawn = drawn
        viewport, target = next(iter(drawn.values()))[:2]
        drawings = annotated([one.drawing for one in drawn.values()], viewport, target)
        self._front = viewport, self._backdrop.take(viewport, target, drawings)
        self._widget.update()
        labels = [mark.rect for mark in drawings[0].above if isinstance(mark, Text)]
        if labels != self.labels:
            self.labels = labels
            self.labels_moved.emit()

    def _refine(self, state: State, drafts: dict[Layer, _Drawn]) -> None:
        def draw(progress: Progress) -> dict[Layer, _Drawn]:
            return {
                layer: old._replace(
                    drawing=layer.drawn(Canvas(state, *old[:2], False, progress), old.inputs)
                )
                for layer, old in drafts.items()
            }

        if drafts:
            self._refiner.start_debounced(draw, lambda exact: self._present(self._drawn | exact))
        else:
            self._refiner.cancel()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    @deferring_errors()
    def paint(self, painter: QPainter, *_: object) -> None:
        # If painting fails, `_front` stays None. Else the error notice would cause a repaint,
        # which would fail again, without end.
        front, self._front = self._front, None
        if front:
            painter.drawPixmap(0, 0, self._backdrop.pixmap)
            paint(painter, front[0], [front[1]])
        self._front = front


def _drafts(drawn: dict[Layer, _Drawn]) -> dict[Layer, _Drawn]:
    return {layer: one for layer, one in drawn.items() if one.drawing.is_draft}


class _Backdrop:
    """A pixmap of the marks that stay the same between frames, up to the first that changes."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._last: set[Mark] = set()
        self._contents: tuple[Viewport, RenderTarget, list[Mark], list[Mark]] | None = None

    def take(self, viewport: Viewport, target: RenderTarget, drawings: list[Drawing]) -> Drawing:
        """Put the unchanged marks of `drawings` in the pixmap, and return the others."""
        inside = [mark for drawing in drawings for mark in drawing.inside]
        above = [mark for drawing in drawings for mark in drawing.above]
        under = list(takewhile(self._last.__contains__, inside))
        near = viewport.rect.adjusted(-1, -1, 1, 1)
        around: list[Mark] = [
            mark
            for mark in above
            if mark in self._last and isinstance(mark, Text) and not mark.rect.intersects(near)
        ]
        self._last = {*inside, *above}
        if self._contents != (viewport, target, under, around):
            self._contents = (viewport, target, under, around)
            self._repaint(viewport, target, Drawing(under, around))
        taken = set(around)
        return Drawing(inside[len(under) :], [mark for mark in above if mark not in taken])

    def _repaint(self, viewport: Viewport, target: RenderTarget, drawing: Drawing) -> None:
        size = (QSize(*viewport.size) * target.ratio).expandedTo(QSize(1, 1))
        if self.pixmap.size() != size:
            self.pixmap = QPixmap(size)
        self.pixmap.setDevicePixelRatio(target.ratio)
        self.pixmap.fill(target.theme.colours.card)
        with QPainter(self.pixmap) as painter:
            paint(painter, viewport, [drawing])
