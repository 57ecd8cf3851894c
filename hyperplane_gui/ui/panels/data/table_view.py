"""The table of samples: its keys, and its link to the selection in the panes."""

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
    QWidget,
)

from hyperplane_gui.model import edits
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.data.delegate import RIGHT, SampleDelegate
from hyperplane_gui.ui.panels.data.table_model import SampleTableModel
from hyperplane_gui.ui.widgets.basic import named

_Key = Qt.Key
_OWN_KEYS = (_Key.Key_Delete, _Key.Key_Backspace, _Key.Key_Home, _Key.Key_End, _Key.Key_Escape)
_Modifier = Qt.KeyboardModifier
_COMMAND = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_MOST_FITTED_ROWS, _MOST_FITTED_FEATURES = 999, 2
"""Beyond these the columns would be too narrow, and the table scrolls sideways."""


class _RowNumbers(QHeaderView):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical, sectionsClickable=True)

    def sizeHint(self) -> QSize:
        """The last numbers are the longest. Qt would measure 200, at each change of style."""
        size = QSize(0, 0)
        for row in range(self.count())[-10:]:
            size = size.expandedTo(self.sectionSizeFromContents(row))
        return size


class SampleGrid(QTableView):
    """How a table of samples looks."""

    def __init__(self, context: AppContext, rows: SampleTableModel) -> None:
        # The columns are measured at once, in the font of the window's style sheet.
        super().__init__(context.window, wordWrap=False, cornerButtonEnabled=False)
        self._context = context
        self.rows = rows
        self.setVerticalHeader(_RowNumbers())
        self.setModel(self.rows)
        self._cells = SampleDelegate(self, self.rows, context)
        self.setItemDelegate(self._cells)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setSectionsClickable(False)
        side = self.verticalHeader()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(round(context.store.theme.sizes.row + 2))
        for header in (side, self.horizontalHeader()):
            header.setHighlightSections(False)
            header.setDefaultAlignment(RIGHT)
        self.rows.modelReset.connect(self._fit_columns)
        self._fit_columns()

    def _fit_columns(self) -> None:
        header, sizes = self.horizontalHeader(), self._context.store.theme.sizes
        scene, mode = self.rows.state.scene, QHeaderView.ResizeMode
        fitted = len(scene.problem) <= _MOST_FITTED_ROWS and scene.columns <= _MOST_FITTED_FEATURES
        header.setMinimumSectionSize(round(1.3 * sizes.row))
        header.setSectionResizeMode(mode.Stretch if fitted else mode.Interactive)
        for column in range(self.rows.columnCount()):
            text = self.rows.headerData(column, Qt.Orientation.Horizontal) or ""
            width = header.fontMetrics().horizontalAdvance(text) + 1.5 * sizes.gap
            header.resizeSection(column, int(np.clip(width, 0.75 * sizes.field, 1.6 * sizes.field)))
        header.setSectionResizeMode(scene.columns, mode.Fixed)
        names = scene.names.classes if scene.multiclass else ()
        widest = max(map(header.fontMetrics().horizontalAdvance, names), default=0)
        width = round(
            min(max(widest, 2 * sizes.gap * bool(names)) + 2 * sizes.gap, 1.3 * sizes.field)
        )
        header.resizeSection(scene.columns, max(width, header.minimumSectionSize()))
        if scene.multiclass and not fitted:
            header.resizeSection(scene.columns + 2, width)  # the class that wins


class SampleTable(SampleGrid):
    """Only the user's clicks and keys report a selection, so following the store emits none."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, SampleTableModel(context))
        named(self, "samples", "Samples")
        self._cells.stepped.connect(self._step)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().sectionClicked.connect(lambda row: self.go_to(row, 0))

    def present(self, state: State) -> None:
        self.rows.present(state)
        cursor = self.currentIndex()
        if state.selected is None:
            if self.rows.is_sample(cursor.row()) and not self.hasFocus():
                self.clearSelection()
        elif state.selected != cursor.row():
            self.setCurrentIndex(self.rows.index(state.selected, max(cursor.column(), 0)))

    def go_to(self, row: int, column: int) -> None:
        self.setFocus()
        self.rows.present(self._context.state)  # the model lags during a drag
        self.setCurrentIndex(self.rows.index(row, column))
        self._report()

    def _report(self) -> None:
        row = self.currentIndex().row()
        self._context.store.set(selected=row if self.rows.is_sample(row) else None)

    def _step(self, step: int) -> bool:
        """Move through the cells that can be typed in. Returns whether there was one."""
        cursor, width = self.currentIndex(), self.rows.class_column + 1
        place = cursor.row() * width + min(cursor.column(), width - 1) + step
        row, column = divmod(place, width)
        within = 0 <= row < self.rows.rowCount()
        if within:
            self.go_to(row, column)
        return within

    def _on_class(self) -> bool:
        cursor = self.currentIndex()
        return self.rows.is_sample(cursor.row()) and cursor.column() == self.rows.class_column

    def _flip(self) -> None:
        scene = edits.flip_sample(self._context.state.scene, self.currentIndex().row())
        self._context.store.edit(scene, "flip the class")

    def _delete(self) -> None:
        row = self.currentIndex().row()
        if self.rows.is_sample(row):
            scene = edits.remove_samples(self._context.state.scene, np.array([row]))
            self._context.store.edit(scene, "delete a sample")

    def event(self, event: QEvent) -> bool:
        """Keep typing from the window's single-key shortcuts."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = event.text() and not event.modifiers() & _COMMAND
            if typing or event.key() in _OWN_KEYS:
                event.accept()
                return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Past either end of the table, Tab leaves it."""
        return self._step(1 if forward else -1) or QWidget.focusNextPrevChild(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.currentIndex()
        if key == _Key.Key_Escape:
            self.clearFocus()
            return
        # A Mac has no Del key. There Ctrl+Backspace is ⌘⌫, which deletes an item from a list.
        if key == _Key.Key_Delete or (key == _Key.Key_Backspace and event.modifiers() & _COMMAND):
            self._delete()
        elif key == _Key.Key_Space and self._on_class():
            self._flip()
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Backspace):
            if cursor.isValid() and cursor.column() <= self.rows.class_column:
                self.edit(cursor)
        else:
            super().keyPressEvent(event)
        # Else an arrow key at the table's edge would go on to nudge the sample.
        event.accept()
        self._report()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._report()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._report()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._on_class() and self.indexAt(event.position().toPoint()) == self.currentIndex():
            self._flip()
        else:
            super().mouseDoubleClickEvent(event)
