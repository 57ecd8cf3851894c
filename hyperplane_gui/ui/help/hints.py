"""The first launch's hints. Each follows its handle until it is used or dismissed."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.help.bubble import Bubble
from hyperplane_gui.ui.plots.engine.pane import Pane

_GROUP = "hints"


class _Topic(NamedTuple):
    handle: str
    """The name that `Hover` gives the handle."""
    pane: str
    text: str


_TOPICS = (
    _Topic("boundary", "data_pane", "Drag the line to slide it"),
    _Topic("normal", "data_pane", "Drag the arrow's tip"),
    _Topic("weights", "weight_pane", "Drag to set the weights"),
)


def show_hints(context: AppContext) -> None:
    """Show the hints that the user has neither used nor dismissed."""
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
        # Hints would distract from a lecture, a lesson, a run or another tool.
        busy = (
            state.theme_choice.lecture
            or self._context.in_lesson
            or state.playhead
            or state.tool != "move"
        )
        viewport = self._pane.current_viewport
        find = None if busy else self._pane.view.hint_anchors.get(self.topic.handle)
        anchor = find(state, viewport, store.theme.sizes) if find else None
        if anchor is not None and viewport.box.holds(anchor[0]):
            self._bubble.point_at(viewport.pixels(anchor[0]), anchor[1], viewport.rect, store.theme)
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
