"""A pane's drawings: each is kept until its inputs change, and drafts are redone on a worker."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.plots.engine.backdrop import Backdrop
from hyperplane_gui.ui.plots.engine.canvas import Canvas, Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.crash_guards import deferring_errors
from hyperplane_gui.ui.plots.engine.marks import Text
from hyperplane_gui.ui.plots.engine.view import (
    Layer,
    View,
    paint,
    placed_labels,
    with_labels_and_footer,
)
from hyperplane_gui.ui.plots.engine.viewport import Viewport


class _Drawn(NamedTuple):
    inputs: tuple[Any, ...]
    drawing: Drawing
    is_outdated: bool = False
    """Whether the drawing is of earlier inputs, and only stands in as a draft."""


class LayerCache(QObject):
    """Draws and paints a pane's layers, in the pixels of the `widget`."""

    labels_moved = Signal()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self._setting: tuple[Viewport, RenderTarget] | None = None
        self._state: State | None = None
        self._drawn: dict[Layer, _Drawn] = {}
        """The layers that are shown, all drawn for that viewport and target."""
        self._drafts: dict[Layer, _Drawn] = {}
        self._place = lru_cache(1)(placed_labels)
        self._backdrop = Backdrop()
        self._front: tuple[Viewport, Drawing] | None = None
        self._refiner = Job(widget)
        self.labels: list[QRectF] = []
        """Where the labels in the plot stand."""

    def draw(self, view: View, state: State, viewport: Viewport, target: RenderTarget) -> None:
        moved = (viewport, target) != self._setting
        drawn, kept = {}, {} if moved else self._drawn
        last, self._state = self._state, state
        only_a_sample_moved = last is not None and state.drags_on_from(last)
        for layer, inputs in view.shown(state):
            old = kept.get(layer)
            if old and old.inputs == inputs:
                drawn[layer] = old
            elif old and only_a_sample_moved and len(state.scene.problem) > layer.waits_above:
                drawn[layer] = _Drawn(inputs, old.drawing, is_outdated=True)
            else:
                canvas = Canvas(state, viewport, target, draft=True)
                drawn[layer] = _Drawn(inputs, layer.drawn(canvas, inputs))
        if moved or drawn != kept:
            self._present(drawn, viewport, target)
            self._refine(state, viewport, target)

    def _present(
        self, drawn: dict[Layer, _Drawn], viewport: Viewport, target: RenderTarget
    ) -> None:
        self._drawn, self._setting = drawn, (viewport, target)
        drawings = with_labels_and_footer(
            [one.drawing for one in drawn.values()], viewport, target, self._place
        )
        self._front = viewport, self._backdrop.take(viewport, target, drawings)
        self._widget.update()
        labels = [mark.rect for mark in drawings[0].above if isinstance(mark, Text)]
        if labels != self.labels:
            self.labels = labels
            self.labels_moved.emit()

    def _refine(self, state: State, viewport: Viewport, target: RenderTarget) -> None:
        drafts = {
            layer: one
            for layer, one in self._drawn.items()
            if one.is_outdated or one.drawing.is_draft
        }
        if drafts == self._drafts:
            return
        self._drafts = drafts

        def draw(progress: Progress) -> dict[Layer, _Drawn]:
            canvas = partial(Canvas, state, viewport, target, progress=progress)
            return {
                layer: _Drawn(one.inputs, layer.drawn(canvas(), one.inputs))
                for layer, one in drafts.items()
            }

        def show(exact: dict[Layer, _Drawn]) -> None:
            self._drafts = {}
            self._present(self._drawn | exact, viewport, target)

        if drafts:
            self._refiner.start_debounced(draw, show)
        else:
            self._refiner.cancel()

    @deferring_errors
    def paint(self) -> None:
        # If painting fails, `_front` stays None. Else the error notice would cause a repaint,
        # which would fail again, without end.
        front, self._front = self._front, None
        if front:
            with QPainter(self._widget) as painter:
                painter.drawPixmap(0, 0, self._backdrop.pixmap)
                paint(painter, front[0], [front[1]])
        self._front = front
