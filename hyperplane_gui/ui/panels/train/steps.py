"""The step table: one row an update, following the playhead."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from hyperplane_gui.files.export.step_table import COLUMNS, step_header, step_row
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import Panel, column, label, menu_button, named, row
from hyperplane_gui.ui.widgets.commands import Commands

Index = QModelIndex | QPersistentModelIndex

_TEXT, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_THROTTLE_MS = 100
"""Under Play or a scrub the table moves no more often than this, to leave time for the panes."""
_LEAST_ROWS = 4
_SAMPLE_COLUMNS = tuple(map(COLUMNS.index, ("pass", "sample", "score")))
_CACHED_ROWS = 100
_SIZED_COLUMNS = 12
"""The weights beyond these columns are made as wide as the last of them."""


class Steps(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._throttle = QTimer(self, singleShot=True, interval=_THROTTLE_MS)
        self._throttle.timeout.connect(self.refresh)
        self._model = _StepModel(self)
        self._table = named(_StepView(self._model), "step_table", "Step table")
        self._table.selectionModel().currentRowChanged.connect(self._jump)
        height = round(context.store.theme.sizes.row)
        self._table.verticalHeader().setDefaultSectionSize(height)
        self._table.setMinimumHeight(_LEAST_ROWS * height)
        export = menu_button("Copy or save", "steps_menu_button", commands.menus["steps_menu"])
        self.setLayout(column(row(label("Step table", "strong"), None, export), self._table, gap=3))

    def present(self, state: State) -> None:
        head, table = state.playhead, self._table
        if self._model.present(head.run if head else None, state.scene.features):
            table.fit_columns()
        online = learner_of(state.scene.settings).online
        for section in _SAMPLE_COLUMNS:
            table.setColumnHidden(section, not online)
        throttled = self._throttle.isActive() and (state.playing or self.context.store.dragging)
        if head and table.currentIndex().row() != head.update and not throttled:
            self._throttle.start()
            # In the leftmost column on show, so that the table does not scroll sideways.
            table.setCurrentIndex(self._model.index(head.update, max(table.columnAt(0), 0)))

    def _jump(self, index: QModelIndex) -> None:
        head = self.context.state.playhead
        if head and index.isValid() and index.row() != head.update:
            self.context.playback.go_to(index.row())


class _StepModel(QAbstractTableModel):
    """Works out only the rows that are looked at, so the length of the run costs nothing."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self._shown: tuple[Run | None, int] | None = None
        self._header: list[str] = []
        self._rows = 0
        self._cells: Callable[[int], list[str]] | None = None

    def present(self, run: Run | None, features: int) -> bool:
        """Returns whether that changed anything."""
        if (run, features) == self._shown:
            return False
        self.beginResetModel()
        self._shown = (run, features)
        # With "update" written out, two features would not fit beside it.
        self._header = ["#", *step_header(features)[1:]]
        self._rows = run.updates + 1 if run else 0
        self._cells = lru_cache(_CACHED_ROWS)(partial(step_row, run)) if run else None
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._header)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _TEXT and self._cells:
            return self._cells(index.row())[index.column()]
        return _RIGHT if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        horizontal = orientation == Qt.Orientation.Horizontal
        return self._header[section] if horizontal and role == _TEXT else None


class _StepView(QTableView):
    def __init__(self, model: _StepModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setModel(model)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        columns.setMinimumSectionSize(1)
        columns.setDefaultAlignment(_RIGHT)
        columns.setHighlightSections(False)
        columns.setSectionsClickable(False)

    def fit_columns(self) -> None:
        """Size the columns by a few rows from all over the run, so that they hold still."""
        model, metrics, header = self.model(), self.fontMetrics(), self.horizontalHeader()
        count = model.rowCount()
        rows = {min(row, count - 1) for row in (0, 1, 2, count // 2, count - 2, count) if row >= 0}
        padding = metrics.horizontalAdvance("0") + 2
        widths = []
        for section in range(min(model.columnCount(), _SIZED_COLUMNS)):
            texts = [model.index(row, section).data() or "" for row in rows]
            title = model.headerData(section, Qt.Orientation.Horizontal)
            widths.append(max(map(metrics.horizontalAdvance, [title, *texts])) + padding)
        room = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width()
        spare = max(room - sum(widths), 0) // len(widths)
        for section, width in enumerate(widths):
            header.resizeSection(section, width + spare)
        for section in range(_SIZED_COLUMNS, model.columnCount()):
            header.resizeSection(section, header.sectionSize(_SIZED_COLUMNS - 1))
        # Qt would put this off, and until then could not scroll to the playhead.
        self.doItemsLayout()

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, since Qt's search would read every one of millions of rows."""
