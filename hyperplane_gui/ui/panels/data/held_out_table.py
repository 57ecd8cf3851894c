"""The held-out samples as a table, under the training samples. It can be read but not edited."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import held_out_name
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.data.table_model import Index, SampleTableModel
from hyperplane_gui.ui.panels.data.table_view import SampleGrid
from hyperplane_gui.ui.widgets.basic import LiveLabel, column, named, row
from hyperplane_gui.ui.widgets.commands import Commands


class _HeldOutModel(SampleTableModel):
    can_add = False

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) & ~Qt.ItemFlag.ItemIsEditable

    def row_name(self, row: int) -> str:
        return held_out_name(row)


class HeldOutTable(QWidget):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__()
        self._store = context.store
        self._title = named(LiveLabel("strong"), "held_out_title", "The held-out samples")
        self._grid = SampleGrid(context, _HeldOutModel(context))
        named(self._grid, "held_out_samples", "Held-out samples")
        self._grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._grid.setTabKeyNavigation(False)
        self._grid.clicked.connect(lambda index: self._select(index.row()))
        self._grid.verticalHeader().sectionClicked.connect(self._select)
        self._grid.selectionModel().currentRowChanged.connect(self._follow_keys)
        self._back = commands.link("put_back", "Put back")
        heading = row(self._title, self._back)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._grid, gap=2))
        self.hide()

    def present(self, state: State) -> None:
        held = state.scene.dataset.held_out
        self.setVisible(held is not None)
        if held and state.held_out:
            self._title.setText(
                f"{len(held):,} held out" + (f": {held.source}" * bool(held.source))
            )
            self._back.setText("Add to training" if held.source else "Put back")
            rows, selected = self._grid.rows, state.selected_held_out
            moved = selected != rows.state.selected
            rows.present(state.held_out)
            if moved and selected is not None and not self._grid.hasFocus():
                self._grid.setCurrentIndex(rows.index(selected, 0))

    def _select(self, row: int) -> None:
        self._store.set(selected=None, selected_held_out=row)

    def _follow_keys(self, index: Index) -> None:
        """The cursor also moves when rows come and go, and then nothing is selected."""
        if index.isValid() and self._store.state.selected_held_out is not None:
            self._select(index.row())
