"""The field in which a label is typed. Each key is at once an edit, so nothing waits in it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from hyperplane_gui.model.annotation import LONGEST_LABEL, Annotation
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.annotations.tools import replaced
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.widgets.basic import named


class LabelEditor(QLineEdit):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context.window, maxLength=LONGEST_LABEL)
        named(self, "label_text", "The label").setPlaceholderText("Words and $maths$, then Enter")
        self._context = context
        self._pane: Pane | None = None
        self._label = Annotation("label", "", ())
        self.hide()
        self.textEdited.connect(self._write)
        self.returnPressed.connect(self._close)
        context.store.label_requested.connect(self._open)
        context.store.panels.add(self._follow)
        context.documents.switched.connect(self._close)

    def _open(self, label: Annotation) -> None:
        window, store = self._context.window, self._context.store
        if not isinstance(pane := window.focusWidget(), Pane):
            return
        store.close_undo_entry()
        self._pane, self._label, sizes = pane, label, store.theme.sizes
        x, y = pane.current_viewport.pixels(np.array(label.points[0])).tolist()
        self.resize(round(0.8 * sizes.side_panel), self.sizeHint().height())
        corner = pane.mapTo(window, QPoint(round(x - self.width() / 2), round(y + sizes.row)))
        self.move(min(max(corner.x(), 0), window.width() - self.width()), corner.y())
        self.setText(label.text)
        self.show()
        self.raise_()
        self.setFocus()

    def _write(self, text: str) -> None:
        old, self._label = self._label, replace(self._label, text=text.strip())
        if old == self._label:
            self._label = old
            return
        scene = replaced(self._context.state.scene, old, self._label if self._label.text else None)
        self._context.store.edit(scene, "write a label", merge_id="label")

    def _follow(self) -> None:
        state = self._context.state
        if self._pane and (
            state.tool != "label"
            or (self._label.text and self._label not in state.scene.annotations)
        ):
            self._close()

    def _close(self) -> None:
        pane, self._pane = self._pane, None
        if pane and self.hasFocus():
            pane.setFocus()
        self.hide()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._close()
