"""The confusion table as a control."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from hyperplane_gui.model.state import Hover
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.classes.confusion import cell_handle, confusion_view
from hyperplane_gui.ui.plots.engine.pane import ARROWS, Pane
from hyperplane_gui.ui.plots.engine.view import Handle


class ConfusionTable(Pane):
    """The arrow keys move from cell to cell, and Enter does what a click does."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, confusion_view, "confusion_pane", "Confusion table")
        self._store = context.store

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        by_tab = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        # The focus can pass through just before a scene of two classes hides the table.
        if by_tab and self._store.state.scene.multiclass:
            self._move((0.0, 0.0))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._store.state.hover.cell:
            self._store.set(hover=Hover())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self._move(ARROWS[key])
        elif key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif click := self._move((0.0, 0.0)).click:
            click(self._store)

    def _move(self, step: tuple[float, float]) -> Handle:
        state = self._store.state
        cell = np.add(state.hover.cell, (-step[1], step[0])) if state.hover.cell else np.zeros(2)
        true, predicted = map(int, cell.clip(0, len(state.scene.names.classes) - 1))
        handle = cell_handle(state, true, predicted, "Press Enter")
        self._store.set(hover=handle.hover)
        return handle
