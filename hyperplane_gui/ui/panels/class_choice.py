"""The choice of the class that is added to, and whose weights and lines are on show."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine.marks import Dots, Symbol
from hyperplane_gui.ui.plots.engine.sample_markers import CLASS_SYMBOLS
from hyperplane_gui.ui.widgets.fields import ComboBox

_ICON_PIXELS = 48


class ClassChoice(ComboBox[int]):
    def __init__(self, context: AppContext, name: str) -> None:
        super().__init__(name, "The chosen class", [], context.store.choose_class)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self._context = context
        self._shown: object = None

    def follow(self) -> None:
        scene, theme = self._context.state.scene, self._context.store.theme
        if (shown := (scene.names.classes, scene.classifier.chosen, theme)) == self._shown:
            return
        self._shown = shown
        self.offer(enumerate(scene.names.titles))
        for k in range(self.count()):
            self.setItemIcon(k, QIcon(marker_icon(CLASS_SYMBOLS[k], theme.colours.classes[k])))
        self.present(scene.classifier.chosen)


def marker_icon(symbol: Symbol, colour: QColor) -> QPixmap:
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        Dots(np.full((1, 2), _ICON_PIXELS / 2), symbol, 0.62 * _ICON_PIXELS, colour).paint(painter)
    return pixmap
