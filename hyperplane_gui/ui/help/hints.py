"""The first launch's hints. Each follows its handle until it is used or dismissed."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.help.bubble import Bubble
from hyperplane_gui.ui.help.weight_lines import WeightLinesHint
from hyperplane_gui.ui.plots.data.arrow import arrow_of
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_GROUP = "hints"
_MOST_SAMPLES = 2000
"""Among more, there is no free place for a bubble, and looking for one would slow the panes."""
_MOST_LINES = 100


def _samples_and_handles(state: State, viewport: Viewport, sizes: Sizes) -> Floats:
    """The samples, and points along the boundary and its arrow, as far as the arrow's label."""
    segments = state.score_field.level(0.0, viewport.box)
    if arrow := arrow_of(state, viewport, sizes):
        along = arrow.tip - arrow.tail
        pixels = max(float(np.hypot(*(along / viewport.per_pixel))), 1.0)
        segments.append(np.array([arrow.tail, arrow.tip + along * sizes.row / pixels]))
    return np.vstack([state.positions, *(np.linspace(start, end, 60) for start, end in segments)])


def _lines_of_mistakes(state: State, viewport: Viewport, sizes: Sizes) -> Floats:
    """Points along the bold lines of weight space. Off the faint ones too, there is no room."""
    if not state.weights.norm:
        return np.zeros((0, 2))  # This is then the only handle, so its hint must show.
    ends, _ = chords(
        state.slice.lines(np.flatnonzero(state.assessment.wrong)[:_MOST_LINES]), viewport.box
    )
    return np.linspace(ends[:, 0], ends[:, 1], 30).reshape(-1, 2)


def _edges(rect: QRectF) -> Floats:
    """Pixels (k, 2) along the top and the bottom of `rect`."""
    across = np.linspace(rect.left(), rect.right(), 20)
    return np.array([(x, y) for x in across for y in (rect.top(), rect.bottom())])


class _Topic(NamedTuple):
    handle: str
    """The name that `Hover` gives the handle."""
    pane: str
    text: str
    obstacles: Callable[[State, Viewport, Sizes], Floats]
    """The points (k, 2) of the pane that the bubble must not cover."""


_TOPICS = (
    _Topic("boundary", "data_pane", "Drag the line to slide it", _samples_and_handles),
    _Topic("normal", "data_pane", "Drag the tip", _samples_and_handles),
    _Topic("weights", "weight_pane", "Drag to set the weights", _lines_of_mistakes),
)


def show_hints(context: AppContext) -> None:
    """Show the hints that the user has neither used nor dismissed."""
    shown = {hint.topic for hint in context.findChildren(_Hint) if not hint.done}
    for topic in _TOPICS:
        done = context.preferences.contains(f"{_GROUP}/{topic.handle}")
        if topic not in shown and not done and (pane := context.window.findChild(Pane, topic.pane)):
            _Hint(context, pane, topic)
    if pane := context.window.findChild(Pane, "weight_pane"):
        sentence = pane.findChild(WeightLinesHint)
        (sentence or WeightLinesHint(context, pane, f"{_GROUP}/weight_lines")).follow()


def show_hints_again(context: AppContext) -> None:
    context.preferences.remove(_GROUP)
    context.store.set(tool="move")
    show_hints(context)


class _Hint(QObject):
    def __init__(self, context: AppContext, pane: Pane, topic: _Topic) -> None:
        super().__init__(context)
        self.topic, self.done = topic, False
        self._context, self._pane = context, pane
        self._weights = context.state.scene.weights
        self._placed_for: object = None
        name = f"{topic.handle}_hint"
        self._bubble = Bubble(pane, name, topic.text, context.store.theme, self._finish)
        context.store.changed.connect(self._follow)
        pane.labels_moved.connect(self._follow)
        pane.installEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def _follow(self) -> None:
        store, state = self._context.store, self._context.state
        moved, self._weights = state.scene.weights != self._weights, state.scene.weights
        if moved and store.dragging and state.hover.handle == self.topic.handle:
            self._finish()
            return
        # Hints would distract from a lecture, a lesson, a run, a drag or another tool.
        busy = (
            state.theme_choice.lecture
            or self._context.in_lesson
            or state.playhead
            or store.dragging
            or state.tool != "move"
            or len(state.scene.problem) > _MOST_SAMPLES
        )
        viewport = self._pane.current_viewport
        # Finding a free place is too slow to repeat whenever the pointer moves.
        picture = (
            bool(busy),
            state.scene,
            state.display,
            state.pivot,
            viewport.size,
            state.theme_choice,
            self._pane.labels,
        )
        if picture == self._placed_for:
            return
        self._placed_for = picture
        find = None if busy else self._pane.view.hint_anchors.get(self.topic.handle)
        anchor = find(state, viewport, store.theme.sizes) if find else None
        if anchor is not None and viewport.box.holds(anchor[0]):
            target, clear_of = viewport.pixels(anchor[0]), self._obstacles(viewport)
            self._bubble.point_at(target, anchor[1], viewport.rect, clear_of, store.theme)
        else:
            self._bubble.hide()

    def _obstacles(self, viewport: Viewport) -> Floats:
        """In pixels. They include the labels, and the bubbles that are placed before this one."""
        points = self.topic.obstacles(
            self._context.state, viewport, self._context.store.theme.sizes
        )
        earlier = [
            hint._bubble.body
            for hint in takewhile(lambda hint: hint is not self, self._context.findChildren(_Hint))
            if not hint.done and hint._pane is self._pane and not hint._bubble.isHidden()
        ]
        return np.vstack([viewport.pixels(points), *map(_edges, [*self._pane.labels, *earlier])])

    def _finish(self) -> None:
        self.done = True
        self._context.preferences.setValue(f"{_GROUP}/{self.topic.handle}", "done")
        self._context.store.changed.disconnect(self._follow)
        self._pane.labels_moved.disconnect(self._follow)
        self._pane.removeEventFilter(self)
        self._bubble.hide()
        self._bubble.deleteLater()
        self.deleteLater()
