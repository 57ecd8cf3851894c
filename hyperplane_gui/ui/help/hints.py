"""The first launch's hints. Each follows its handle until it is used or dismissed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.help.bubble import Bubble
from hyperplane_gui.ui.plots.data.boundary import normal_of, pivot_of
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_GROUP = "hints"
_UP, _DOWN = np.array([0.0, -1.0]), np.array([0.0, 1.0])

_Place = tuple[Floats, Floats] | None
"""The point to point at, and the way on screen from it to the bubble. None hides the hint."""


def _on_line(state: State, viewport: Viewport, sizes: Sizes) -> _Place:
    """Near the end of the line that is further from the arrow, on the positive side."""
    line = state.plane.line(state.weights)
    ends, _ = chords(line[:, None], viewport.inset(1.2 * sizes.row))
    arrow = normal_of(viewport, sizes, line, pivot_of(state))
    if arrow is None or not len(ends):
        return None
    # The lower end is favoured, so that an arrow half-way along does not make the hint flicker.
    lower, upper = sorted(ends[0], key=lambda end: float(end[1]))
    crowded = np.hypot(*((lower - arrow.foot) / viewport.per_pixel)) < sizes.normal
    return upper if crowded else lower, viewport.heading(line[:2])


def _at_tip(state: State, viewport: Viewport, sizes: Sizes) -> _Place:
    arrow = normal_of(viewport, sizes, state.plane.line(state.weights), pivot_of(state))
    if arrow is None:
        return None
    heading = viewport.heading(arrow.tip - arrow.foot)
    return arrow.tip, _UP if heading[1] < -0.5 else _DOWN


def _at_weights(state: State, viewport: Viewport, sizes: Sizes) -> _Place:
    return None if state.display.globe else (state.slice.shadow(state.weights.vector), _DOWN)


class _Topic(NamedTuple):
    handle: str
    """As the hover names it."""
    pane: str
    text: str
    place: Callable[[State, Viewport, Sizes], _Place]


_TOPICS = (
    _Topic("boundary", "data_pane", "Drag the line to slide it", _on_line),
    _Topic("normal", "data_pane", "Drag the tip to turn", _at_tip),
    _Topic("weights", "weight_pane", "Drag to set the weights", _at_weights),
)


def show_hints(context: AppContext) -> None:
    """Show those that the user has not yet had done with."""
    shown = {hint.topic for hint in context.findChildren(_Hint) if not hint.done}
    for topic in _TOPICS:
        done = context.preferences.contains(f"{_GROUP}/{topic.handle}")
        if topic not in shown and not done and (pane := context.window.findChild(Pane, topic.pane)):
            _Hint(context, pane, topic)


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
        name = f"{topic.handle}_hint"
        self._bubble = Bubble(pane, name, topic.text, context.store.theme, self._finish)
        context.store.changed.connect(self._follow)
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
        # An audience, a lesson, a run and the other tools each have something else to look at.
        busy = (
            state.theme_choice.lecture
            or self._context.in_lesson
            or state.playhead
            or state.tool != "move"
        )
        viewport = self._pane.current_viewport
        place = None if busy else self.topic.place(state, viewport, store.theme.sizes)
        if place is not None and viewport.box.holds(place[0]):
            self._bubble.point_at(viewport.pixels(place[0]), place[1], viewport.rect, store.theme)
            self._bubble.show()
        else:
            self._bubble.hide()

    def _finish(self) -> None:
        self.done = True
        self._context.preferences.setValue(f"{_GROUP}/{self.topic.handle}", "done")
        self._context.store.changed.disconnect(self._follow)
        self._pane.removeEventFilter(self)
        self._bubble.hide()
        self._bubble.deleteLater()
        self.deleteLater()
