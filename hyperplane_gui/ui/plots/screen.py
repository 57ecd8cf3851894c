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
from hyperplane_gui.ui.jobs import Job
from hyperplane_gui.ui.plots.canvas import Canvas, Drawing, Medium
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.marks import Mark, Text
from hyperplane_gui.ui.plots.view import Layer, View, paint, with_labels


@contextmanager
def kept_from_qt() -> Iterator[None]:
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


class Screen(pg.GraphicsObject):  # type: ignore[misc]
    """The one item of a pane's scene. Its coordinates are the pixels of the `viewport`."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._viewport = viewport
        self._drawn: dict[Layer, _Drawn] = {}
        self._backdrop = _Backdrop()
        self._front: tuple[Frame, Drawing] | None = None
        self._refiner = Job(viewport)

    def draw(self, view: View, state: State, frame: Frame, medium: Medium) -> None:
        drawn, kept = {}, self._drawn
        moved = not kept or next(iter(kept.values()))[:2] != (frame, medium)
        for layer in view.layers:
            inputs, old = layer.inputs(state), None if moved else kept.get(layer)
            if old and old.inputs == inputs:
                drawn[layer] = old
            else:
                drawing = layer.drawn(Canvas(frame, medium, hasty=True), inputs)
                drawn[layer] = _Drawn(frame, medium, inputs, drawing)
        if _rough(drawn) != _rough(kept):
            self._refine(_rough(drawn))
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
        frame, medium = next(iter(drawn.values()))[:2]
        drawings = with_labels([one.drawing for one in drawn.values()])
        self._front = frame, self._backdrop.take(frame, medium, drawings)
        self._viewport.update()

    def _refine(self, rough: dict[Layer, _Drawn]) -> None:
        def draw(progress: Progress) -> dict[Layer, _Drawn]:
            return {
                layer: old._replace(
                    drawing=layer.drawn(Canvas(*old[:2], False, progress), old.inputs)
                )
                for layer, old in rough.items()
            }

        if rough:
            self._refiner.start_at_rest(draw, lambda exact: self._present(self._drawn | exact))
        else:
            self._refiner.cancel()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    @kept_from_qt()
    def paint(self, painter: QPainter, *_: object) -> None:
        # A picture that fails is not tried again: the message would repaint it, for ever.
        front, self._front = self._front, None
        if front:
            painter.drawPixmap(0, 0, self._backdrop.pixmap)
            paint(painter, front[0], [front[1]])
        self._front = front


def _rough(drawn: dict[Layer, _Drawn]) -> dict[Layer, _Drawn]:
    return {layer: one for layer, one in drawn.items() if one.drawing.rough}


class _Backdrop:
    """The marks that last from frame to frame and have nothing changing under them, as pixels."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._last: set[Mark] = set()
        self._held: tuple[Frame, Medium, list[Mark], list[Mark]] | None = None

    def take(self, frame: Frame, medium: Medium, drawings: list[Drawing]) -> Drawing:
        """Take what it can of the `drawings`, and return the rest."""
        inside = [mark for drawing in drawings for mark in drawing.inside]
        above = [mark for drawing in drawings for mark in drawing.above]
        under = list(takewhile(self._last.__contains__, inside))
        near = frame.rect.adjusted(-1, -1, 1, 1)
        around: list[Mark] = [
            mark
            for mark in above
            if mark in self._last and isinstance(mark, Text) and not mark.rect.intersects(near)
        ]
        self._last = {*inside, *above}
        if self._held != (frame, medium, under, around):
            self._held = (frame, medium, under, around)
            self._bake(frame, medium, Drawing(under, around))
        taken = set(around)
        return Drawing(inside[len(under) :], [mark for mark in above if mark not in taken])

    def _bake(self, frame: Frame, medium: Medium, drawing: Drawing) -> None:
        size = (QSize(*frame.size) * medium.ratio).expandedTo(QSize(1, 1))
        if self.pixmap.size() != size:
            self.pixmap = QPixmap(size)
        self.pixmap.setDevicePixelRatio(medium.ratio)
        self.pixmap.fill(medium.theme.colours.card)
        with QPainter(self.pixmap) as painter:
            paint(painter, frame, [drawing])
