"""The menu that adds, names and removes the table's columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu

from hyperplane_gui.model import columns
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.data.table_view import SampleTable
from hyperplane_gui.ui.widgets.basic import named

_NAME_WIDTH = 160


class ColumnMenu(QMenu):
    """It acts on the column of the table's cursor, or on the last feature."""

    def __init__(self, context: AppContext, table: SampleTable) -> None:
        super().__init__(table)
        named(self, "columns_menu", "Columns")
        self._context, self._table = context, table
        self.aboutToShow.connect(self._fill)
        header = table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._open_at)
        header.sectionDoubleClicked.connect(self._ask_name)

    def _open_at(self, point: QPoint) -> None:
        table, header = self._table, self._table.horizontalHeader()
        table.go_to(max(table.rowAt(0), 0), header.logicalIndexAt(point))
        self.popup(header.viewport().mapToGlobal(point))

    def _fill(self) -> None:
        self._context.commit_typing()
        scene, column = self._context.state.scene, self._table.currentIndex().column()
        if not 0 <= column < scene.columns:
            column = scene.columns - 1
        name = self.fontMetrics().elidedText(
            " ".join(scene.names.features[column].split()), Qt.TextElideMode.ElideRight, _NAME_WIDTH
        )
        name = name.replace("&", "&&")
        self.clear()
        add = self.addAction("Add a column", self._add)
        self.addAction(f"Rename “{name}”…", partial(self._ask_name, column))
        remove = self.addAction(f"Remove “{name}”", partial(self._remove, column))
        # A lesson's tasks and answers are written for its own features.
        add.setEnabled(not self._context.in_lesson)
        remove.setEnabled(not self._context.in_lesson and scene.columns > 1)

    def _add(self) -> None:
        self._edit(columns.add_column, "add a column")
        scene = self._context.state.scene
        self._table.go_to(0, scene.columns - 1 if len(scene.dataset) else 0)

    def _remove(self, column: int) -> None:
        self._edit(partial(columns.remove_column, column=column), "remove a column")

    def _ask_name(self, column: int) -> None:
        names = self._context.state.scene.names.features
        if not 0 <= column < len(names):
            return
        dialog = named(QInputDialog(self._context.window), "column_name", "The column's name")
        dialog.setWindowTitle("Rename")
        dialog.setLabelText(f"Name of column {column + 1}")
        dialog.setTextValue(names[column])
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(partial(self._rename, column))
        dialog.open()

    def _rename(self, column: int, name: str) -> None:
        self._edit(partial(columns.rename_column, column=column, name=name), "rename a column")

    def _edit(self, change: Callable[[Scene], Scene], label: str) -> None:
        with self._context.reporting_errors():
            self._context.store.edit(change(self._context.state.scene), label)
