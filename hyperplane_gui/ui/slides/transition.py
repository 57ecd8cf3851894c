"""From one slide to the next: the old picture fades, and what the two share glides."""

import numpy as np
from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.lift import FEATURE_BOX
from hyperplane_gui.ui.core.context import AppContext

_FADE_MS = 250
_GLIDE_SECONDS = 0.8


class Transition(QWidget):
    """It lies over the `stage` while it fades, and the mouse goes through it."""

    def __init__(self, context: AppContext, stage: QWidget) -> None:
        super().__init__(context.window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._context, self._stage = context, stage
        self._picture = QPixmap()
        self._before: State | None = None
        self._fade = QVariantAnimation(self, duration=_FADE_MS, startValue=1.0, endValue=0.0)
        self._fade.valueChanged.connect(self._repaint)
        self._fade.finished.connect(self.hide)
        context.documents.turning.connect(self._begin)
        context.documents.switched.connect(self._glide)
        self.hide()

    def _begin(self) -> None:
        if self._context.state.theme_choice.lecture:
            self._before = self._context.state
            self._picture = self._context.window.grab(self._stage.geometry())

    def _glide(self) -> None:
        context, before, after = self._context, self._before, self._context.state
        self._before = None
        if before is None:
            return
        self.setGeometry(self._stage.geometry())
        self.show()
        self.raise_()
        self._fade.stop()
        self._fade.start()
        if after.display.third_view == FEATURE_BOX.key != before.display.third_view:
            context.store.lift_requested.emit()
        elif _same_picture(before, after):
            context.glides.glide_ranges(before.display, _GLIDE_SECONDS)
            if before.scene.all_weights != after.scene.all_weights:
                context.playback.glide_from(before.scene.all_weights, _GLIDE_SECONDS)

    def _repaint(self, _opacity: float) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._fade.currentValue())
            painter.drawPixmap(0, 0, self._picture)


def _same_picture(before: State, after: State) -> bool:
    """Whether the weights and the ranges of one mean the same in the other."""
    old, new = before.scene, after.scene
    views = [
        (s.display.data_view, s.display.data_axes, s.display.slice_axes) for s in (before, after)
    ]
    return (
        views[0] == views[1]
        and not (old.kernel_map or new.kernel_map)
        and len(old.all_weights.values) == len(new.all_weights.values)
        and np.array_equal(old.problem.x, new.problem.x)
    )
