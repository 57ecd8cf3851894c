"""The timeline in the training bar, with its keys and its choice of curve."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hyperplane_gui.ui.commands.train import toggle_curve
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.charts.timeline import TIMELINE_VIEW
from hyperplane_gui.ui.plots.engine.pane import ARROWS, Pane
from hyperplane_gui.ui.widgets.basic import button, column, row

_STRIDES = 100
"""An arrow key crosses a long run in this many presses, or in a tenth as many with Shift."""


class TimelinePane(Pane):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context, lambda state: TIMELINE_VIEW, "timeline_pane", "Timeline")
        self._switch = button("", "curve_link", lambda: toggle_curve(context), "quiet")
        self._switch.setAccessibleName("Plot the mistakes or the loss")
        self.setLayout(column(row(None, self._switch), None))
        context.store.panels.add(self._offer_other_curve)
        self._offer_other_curve()

    def _offer_other_curve(self) -> None:
        state = self._context.state
        self._switch.setVisible(state.playhead is not None)
        self._switch.setText("Loss" if state.display.curve == "mistakes" else "Mistakes")

    def nudge(self, event: QKeyEvent) -> bool:
        arrow, head = ARROWS.get(Qt.Key(event.key())), self._context.state.playhead
        if arrow is None or head is None:
            return False
        large = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        stride = max(1, head.run.updates // _STRIDES) * (10 if large else 1)
        self._context.playback.go_to(head.update + round(sum(arrow)) * stride)
        return True
