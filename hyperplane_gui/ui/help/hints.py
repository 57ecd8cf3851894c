"""The first launch's hints. Each follows its handle until it is used or dismissed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.lines import chords
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.help.bubble import Bubble
from hyperplane_gui.ui.plots.data.boundary import normal_of, pivot_of
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.pane import Pane
from hyperplane_gui.ui.theme import Sizes

_GROUP = "hints"
_UP, _DOWN = np.array([0.0, -1.0]), np.array([0.0, 1.0])

_Place = tuple[Floats, Floats] | None
"""The point to point at, and the way on screen from it to the bubble. None hides the hint."""


def _on_line(state: State, frame: Frame, sizes: Sizes) -> _Place:
    """Near the end of the line that is further from the arrow, on the positive side."""
    line = state.plane.line(state.weights)
    ends, _ = chords(line[:, None], frame.inset(1.2 * sizes.row))
    arrow = normal_of(frame, sizes, line, pivot_of(state))
    if arrow is None or not len(ends):
        return None
    # The lower end is favoured, so that an arrow half-way along does not make the hint flicker.
    lower, upper = sorted(ends[0], key=lambda end: float(end[1]))
    crowded = np.hypot(*((lower - arrow.foot) / frame.per_pixel)) < sizes.normal
    return upper if crowded else lower, frame.heading(line[:2])


def _at_tip(state: State, frame: Frame, sizes: Sizes) -> _Place:
    arrow = normal_of(frame, sizes, state.plane.line(state.weights), pivot_of(state))
    if arrow is None:
        return None
    heading = frame.heading(arrow.tip - arrow.foot)
    return arrow.tip, _UP if heading[1] < -0.5 else _DOWN


def _at_weights(state: State, frame: Frame, sizes: Sizes) -> _Place:
    return None if state.display.globe else (state.slice.shadow(state.weights.vector), _DOWN)


class _Topic(NamedTuple):
    handle: str
    """As the hover names it."""
    pane: str
    text: str
    place: Callable[[State, Frame, Sizes], _Place]


_TOPICS = (
    _Topic("boundary", "data_pane", "Drag the line to slide it", _on_line),
    _Topic("normal", "data_pane", "Drag the tip to turn", _at_tip),
    _Topic("weights", "weight_pane", "Drag to set the weights", _at_weights),
)


def show_hints(desk: Desk) -> None:
    """Show those that the user has not yet had done with."""
    shown = {hint.topic for hint in desk.findChildren(_Hint) if not hint.done}
    for topic in _TOPICS:
        done = desk.preferences.contains(f"{_GROUP}/{topic.handle}")
        if topic not in shown and not done and (pane := desk.window.findChild(Pane, topic.pane)):
            _Hint(desk, pane, topic)


def show_hints_again(desk: Desk) -> None:
    desk.preferences.remove(_GROUP)
    desk.store.set(tool="move")
    show_hints(desk)


class _Hint(QObject):
    def __init__(self, desk: Desk, pane: Pane, topic: _Topic) -> None:
        super().__init__(desk)
        self.topic, self.done = topic, False
        self._desk, self._pane = desk, pane
        self._weights = desk.state.scene.weights
        name = f"{topic.handle}_hint"
        self._bubble = Bubble(pane, name, topic.text, desk.store.theme, self._finish)
        desk.store.changed.connect(self._follow)
        pane.installEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def _follow(self) -> None:
        store, state = self._desk.store, self._desk.state
        moved, self._weights = state.scene.weights != self._weights, state.scene.weights
        if moved and store.dragging and state.hover.handle == self.topic.handle:
            self._finish()
            return
        # An audience, a lesson, a run and the other tools each have something else to look at.
        busy = state.look.lecture or self._desk.aside or state.playhead or state.tool != "move"
        frame = self._pane.frame
        place = None if busy else self.topic.place(state, frame, store.theme.sizes)
        if place is not None and frame.box.holds(place[0]):
            self._bubble.point_at(frame.pixels(place[0]), place[1], frame.rect, store.theme)
            self._bubble.show()
        else:
            self._bubble.hide()

    def _finish(self) -> None:
        self.done = True
        self._desk.preferences.setValue(f"{_GROUP}/{self.topic.handle}", "done")
        self._desk.store.changed.disconnect(self._follow)
        self._pane.removeEventFilter(self)
        self._bubble.hide()
        self._bubble.deleteLater()
        self.deleteLater()
