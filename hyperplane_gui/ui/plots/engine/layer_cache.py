"""A view's drawings on screen: kept while their inputs last, and made exact in the background."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.plots.engine.canvas import Canvas, Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Mark, Text
from hyperplane_gui.ui.plots.engine.view import Layer, View, paint, with_labels
from hyperplane_gui.ui.plots.engine.viewport import Viewport


@contextmanager
def deferring_errors() -> Iterator[None]:
    """Report an error later. Let out of an override of a pyqtgraph class, it would segfault."""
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
    """The one item of a pane's scene. Its coordinates are the pixels of the `viewport`."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._viewport = viewport
        self._drawn: dict[Layer, _Drawn] = {}
        self._backdrop = _Backdrop()
        self._front: tuple[Viewport, Drawing] | None = None
        self._refiner = Job(viewport)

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

    def marks(self, layer_name: str) -> list[Mark]:
        drawing = next(
            one.drawing for layer, one in self._drawn.items() if layer.name == layer_name
        )
        labels = [label.at(next(label.places())) for label in drawing.labels]
        return [*drawing.inside, *drawing.above, *labels]

    def _present(self, drawn: dict[Layer, _Drawn]) -> None:
        self._drawn = drawn
        viewport, target = next(iter(drawn.values()))[:2]
        drawings = with_labels([one.drawing for one in drawn.values()])
        self._front = viewport, self._backdrop.take(viewport, target, drawings)
        self._viewport.update()

    def _refine(self, state: State, drafts: dict[Layer, _Drawn]) -> None:
        def draw(progress: Progress) -> dict[Layer, _Drawn]:
            return {
                layer: old._replace(
                    drawing=layer.drawn(Canvas(state, *old[:2], False, progress), old.inputs)
                )
                for layer, old in drafts.items()
            }

        if drafts:
            self._refiner.start_at_rest(draw, lambda exact: self._present(self._drawn | exact))
        else:
            self._refiner.cancel()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    @deferring_errors()
    def paint(self, painter: QPainter, *_: object) -> None:
        # A picture that fails is not tried again: the message would repaint it, for ever.
        front, self._front = self._front, None
        if front:
            painter.drawPixmap(0, 0, self._backdrop.pixmap)
            paint(painter, front[0], [front[1]])
        self._front = front


def _drafts(drawn: dict[Layer, _Drawn]) -> dict[Layer, _Drawn]:
    return {layer: one for layer, one in drawn.items() if one.drawing.is_draft}


class _Backdrop:
    """The marks that last from frame to frame and have nothing changing under them, as pixels."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._last: set[Mark] = set()
        self._held: tuple[Viewport, RenderTarget, list[Mark], list[Mark]] | None = None

    def take(self, viewport: Viewport, target: RenderTarget, drawings: list[Drawing]) -> Drawing:
        """Take what it can of the `drawings`, and return the rest."""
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
        if self._held != (viewport, target, under, around):
            self._held = (viewport, target, under, around)
            self._bake(viewport, target, Drawing(under, around))
        taken = set(around)
        return Drawing(inside[len(under) :], [mark for mark in above if mark not in taken])

    def _bake(self, viewport: Viewport, target: RenderTarget, drawing: Drawing) -> None:
        size = (QSize(*viewport.size) * target.ratio).expandedTo(QSize(1, 1))
        if self.pixmap.size() != size:
            self.pixmap = QPixmap(size)
        self.pixmap.setDevicePixelRatio(target.ratio)
        self.pixmap.fill(target.theme.colours.card)
        with QPainter(self.pixmap) as painter:
            paint(painter, viewport, [drawing])
