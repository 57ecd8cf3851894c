"""The step table: one row an update or a visit, as far as the playhead."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QSizePolicy, QTableView

from hyperplane_gui.files.export.step_table import (
    SAMPLE_COLUMNS,
    of_each_class,
    step_header,
    step_row,
)
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import learner_on_show, step_unit
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import Panel, column, label, menu_button, named, row

Index = QModelIndex | QPersistentModelIndex

_TEXT, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_THROTTLE_MS = 100
"""Under Play or a scrub the table moves no more often than this, to leave time for the panes."""
_LEAST_ROWS = 4
_CACHED_ROWS = 100
_KEPT_VISITS = 1_000_000
"""At least this many of the latest visits are listed. A run can have more than Qt has rows for."""
_SIZED_COLUMNS = 12
"""The weights beyond these columns are made as wide as the last of them."""


class Steps(Panel):
    def __init__(self, context: AppContext, menu: QMenu | None = None) -> None:
        """The `menu` that exports the table gets a button while there is a run."""
        super().__init__(context)
        self._throttle = QTimer(self, singleShot=True, interval=_THROTTLE_MS)
        self._throttle.timeout.connect(self.refresh)
        self._model = _StepModel(self)
        self._presenting = False
        view = _StepView(self._model, context.playback.step)
        self._table = named(view, "step_table", "Step table")
        self._table.selectionModel().currentRowChanged.connect(self._jump)
        height = round(context.store.theme.sizes.row)
        self._table.verticalHeader().setDefaultSectionSize(height)
        self._table.setMinimumHeight(_LEAST_ROWS * height)
        title = row(label("Steps", "strong"), None)
        self._export = menu and menu_button("Copy or save", "steps_menu_button", menu)
        if self._export:
            title.addWidget(self._export)
        box = column(title, self._table, gap=3)
        box.setStretchFactor(self._table, 1)
        self.setLayout(box)

    def present(self, state: State) -> None:
        head, table, model = state.playhead, self._table, self._model
        online, every_visit = (
            learner_on_show(state).online is not None,
            step_unit(state) == "sample",
        )
        if self._export:
            self._export.setVisible(head is not None)
        last = _last_row(head, every_visit)
        first = max(0, last // _KEPT_VISITS - 1) * _KEPT_VISITS if every_visit else 0
        run, kernel = head.run if head else None, state.scene.kernel_map is not None
        listing = _Listing(run, state.scene.features, kernel, online, every_visit, first)
        if state.scene.multiclass:
            listing = listing._replace(classes=state.scene.names.titles)
        throttled = self._throttle.isActive() and (state.playing or self.context.store.dragging)
        # A slider's drag makes a new run in each frame.
        if throttled and listing != model.listing:
            return
        self._presenting = True
        if listing != model.listing:
            model.reset_to(listing)
            table.fit_columns()
            self._throttle.start()
        elif throttled:
            last = first + model.rowCount() - 1
        if head and not model.rowCount() - 1 == table.currentIndex().row() == last - first:
            self._throttle.start()
            model.list_until(last)
            table.select_last_row()
        self._presenting = False

    def _jump(self, index: QModelIndex) -> None:
        if index.isValid() and not self._presenting:
            self._go_to(self._model.listing.first + index.row())

    def _go_to(self, number: int) -> None:
        head, playback = self.context.state.playhead, self.context.playback
        if head and self._model.listing.every_visit:
            playback.show(Playhead.at_visit(head.run, min(number, head.run.visits)))
        else:
            playback.go_to(number)


def _last_row(head: Playhead | None, every_visit: bool) -> int:
    """The update or the visit that the playhead is at."""
    if head is None:
        return 0
    if not every_visit:
        return head.update
    return head.run.visits if head.at_verdict else head.visits_done


class _Listing(NamedTuple):
    run: Run | None = None
    features: int = 0
    kernel: bool = False
    online: bool = False
    every_visit: bool = False
    first: int = 0
    """The update or the visit in the top row."""
    classes: tuple[str, ...] = ()


class _StepModel(QAbstractTableModel):
    """Works out only the rows that are looked at, so the length of the run costs nothing."""

    def __init__(self, parent: Panel) -> None:
        super().__init__(parent)
        self.listing = _Listing()
        self._header: list[str] = []
        self._rows = 0
        self._cells: Callable[[int], list[str]] | None = None

    def reset_to(self, listing: _Listing) -> None:
        """Start a new table, with no rows yet."""
        self.beginResetModel()
        self.listing, self._rows = listing, 0
        run, features, kernel, _, every_visit, _, classes = listing
        # With "update" written out, two features would not fit beside it.
        self._header = ["#", *of_each_class(step_header(features, kernel), classes)[1:]]
        self._cells = None
        if run:
            self._cells = lru_cache(_CACHED_ROWS)(partial(step_row, run, every_visit=every_visit))
        self.endResetModel()

    def list_until(self, last: int) -> None:
        rows = last - self.listing.first + 1
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()

    def typical_rows(self) -> list[list[str]]:
        """The cells of a few rows from all over the run, listed yet or not."""
        run, every_visit = self.listing.run, self.listing.every_visit
        if run is None or self._cells is None:
            return []
        last = run.visits if every_visit else run.updates
        rows = [self._cells(min(k, last)) for k in (0, 1, 2, last // 2, max(last - 1, 0), last)]
        # A kernel's α changes from row to row, and can reach the number of passes.
        return [*rows, [str(run.passes)] * len(self._header)] if self.listing.kernel else rows

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._header)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role == _TEXT and self._cells:
            return self._cells(self.listing.first + index.row())[index.column()]
        return _RIGHT if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        horizontal = orientation == Qt.Orientation.Horizontal
        return self._header[section] if horizontal and role == _TEXT else None


class _StepView(QTableView):
    def __init__(self, model: _StepModel, step: Callable[[], None]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._model, self._step = model, step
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
        model, metrics, header = self._model, self.fontMetrics(), self.horizontalHeader()
        rows, hidden = model.typical_rows(), () if model.listing.online else SAMPLE_COLUMNS
        padding = metrics.horizontalAdvance("0") + 2
        widths = {}
        for section in range(min(model.columnCount(), _SIZED_COLUMNS)):
            self.setColumnHidden(section, section in hidden)
            if section in hidden:
                continue
            texts = [cells[section] for cells in rows]
            title = str(model.headerData(section, Qt.Orientation.Horizontal))
            widths[section] = max(map(metrics.horizontalAdvance, [title, *texts])) + padding
        room = self.contentsRect().width() - self.verticalScrollBar().sizeHint().width()
        spare = max(room - sum(widths.values()), 0) // max(len(widths), 1)
        for section, width in widths.items():
            header.resizeSection(section, width + spare)
        for section in range(_SIZED_COLUMNS, model.columnCount()):
            header.resizeSection(section, header.sectionSize(_SIZED_COLUMNS - 1))

    def select_last_row(self) -> None:
        # Qt would put this off, and until then could not scroll to the row.
        self.updateGeometries()
        # In the leftmost column on show, so that the table does not scroll sideways.
        self.setCurrentIndex(
            self._model.index(self._model.rowCount() - 1, max(self.columnAt(0), 0))
        )
        self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the playhead's row in view when more settings appear above the table."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_columns()
        self.scrollToBottom()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The row below the playhead is not listed yet, so ↓ takes a step."""
        if event.key() == Qt.Key.Key_Down:
            self._step()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Do nothing: a press scrolls another row under the pointer, which must not be chosen."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing, for the same reason."""

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, since Qt's search would read every one of millions of rows."""
