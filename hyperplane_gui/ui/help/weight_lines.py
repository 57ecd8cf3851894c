"""The first screen's sentence on what a line in weight space is, with a link to its lesson."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.view.penalty import shows_loss
from hyperplane_gui.model.view.weight_views import SLICE, WEIGHT_PANE
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.widgets.basic import LiveLabel, button, named, row

_SENTENCE = "Each line is all the weights that give one sample a score of 0."
_LESSON = "lesson_7"


class WeightLinesHint(QWidget):
    """It takes the line under the legend while no note needs it, until its link is followed."""

    def __init__(self, context: AppContext, pane: Pane, preference: str) -> None:
        super().__init__(pane)
        self._context, self._pane, self._preference = context, pane, preference
        sentence = named(LiveLabel("caption", shrink=True), "weight_lines_hint", _SENTENCE)
        sentence.setText(_SENTENCE)
        link = button("See why ›", "weight_lines_lesson", self._open_lesson, "quiet")
        link.setToolTip("Open the lesson on weight space")
        box = row(sentence, link, gap=0)
        box.setStretchFactor(sentence, 1)
        self.setLayout(box)
        context.store.panels.add(self.follow)
        pane.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.follow()
        return False

    def follow(self) -> None:
        context, state = self._context, self._context.state
        # A run or an overlay can lengthen the legend to two lines.
        busy = (
            state.theme_choice.lecture
            or context.in_lesson
            or context.documents.slide_count > 1
            or state.playhead
            or state.display.overlays
            or state.display.third_view
            or shows_loss(state)
            or context.preferences.contains(self._preference)
        )
        lines = WEIGHT_PANE.view(state) is SLICE and len(state.scene.problem) > 0
        self.setVisible(lines and not busy and not SLICE.notes(state))
        gap, height = round(context.store.theme.sizes.gap), self.sizeHint().height()
        self.setGeometry(gap, self._pane.height() - height, self._pane.width() - gap, height)

    def _open_lesson(self) -> None:
        self._context.preferences.setValue(self._preference, "done")
        if lesson := self._context.window.findChild(QAction, _LESSON):
            lesson.trigger()
