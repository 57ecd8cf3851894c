"""The dialog that asks which columns and classes of a table to take."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
)

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.files.tables import ColumnChoice, Table, extract, suggest
from hyperplane_gui.files.tables.suggestion import has_several_classes
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.data_summary import summary
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.documents.scatter import Scatter
from hyperplane_gui.ui.documents.table_source import LoadedTable
from hyperplane_gui.ui.widgets import fields
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role

_PREVIEW_ROWS = 20
_SIZE_IN_ROWS = QSize(43, 31)
_MAX_INLINE_VALUES = 100_000
_TRANSPOSE = "Samples are columns"
_PROMPT = "Choose the label, its classes and the features."
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class ImportDialog(QDialog):
    def __init__(
        self,
        context: AppContext,
        loaded: LoadedTable,
        last: ColumnChoice | None,
        on_accept: Callable[[LoadedTable, ColumnChoice], None],
    ) -> None:
        """It starts from the `last` choice, if there was one and it still fits the table."""
        super().__init__(context.window)
        title = loaded.table.title
        named(self, "import", "Choose columns").setWindowTitle(f"Choose columns: {title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context = context
        self._job = Job(self)
        self._job.failed.connect(self._show_error)
        self.finished.connect(self._job.close)
        self.accepted.connect(lambda: on_accept(self._loaded, self._choice))

        self._heading = named(label(wrap=True), "import_heading", "What to check")
        self._transpose = named(QCheckBox(_TRANSPOSE), "import_transpose", _TRANSPOSE)
        self._transpose.clicked.connect(self._load_transposed)
        self._label = fields.ComboBox[int]("import_label", "Label", [], self._set_label)
        self._every = fields.ComboBox[bool](
            "import_classes", "Classes", [], lambda every: self._change(every_class=every)
        )
        self._positive = fields.ComboBox[str]("import_positive", "Class +1", [], self._set_positive)
        self._negative = fields.ComboBox[str | None](
            "import_negative", "Class −1", [], lambda name: self._change(negative=name)
        )
        self._features = named(QListWidget(), "import_features", "Features")
        self._features.itemChanged.connect(self._toggle)
        self._scatter = named(Scatter(context.store.theme), "import_scatter", "The chosen samples")
        self._outcome = named(label(wrap=True), "import_outcome", "What will be opened")
        self._open = button("Open", "import_open", self.accept)
        self._preview = _preview_table(round(context.store.theme.sizes.row))
        self._lay_out()
        self._set_table(loaded, last)

    @property
    def _table(self) -> Table:
        return self._loaded.table

    def _lay_out(self) -> None:
        sizes = self._context.store.theme.sizes
        form = self._form = QFormLayout()
        for combo in (self._label, self._every, self._positive, self._negative):
            combo.setSizeAdjustPolicy(combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            form.addRow(combo.accessibleName(), combo)
        likely = button("Suggested", "import_suggested", self._tick_suggested, "quiet")
        nothing = button("None", "import_none", lambda: self._change(features=()), "quiet")
        cancel = button("Cancel", "import_cancel", self.reject)
        for one in (likely, nothing, cancel):
            one.setAutoDefault(False)
        self._open.setDefault(True)
        choices = column(form, row(label("Features"), None, likely, nothing), self._features)
        middle = row(choices, self._scatter, gap=2 * sizes.gap)
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        end = row(self._outcome, cancel, self._open)
        end.setStretch(0, 1)
        top = row(self._heading, self._transpose, gap=2 * sizes.gap)
        top.setStretch(0, 1)
        box = column(top, middle, self._preview, end, gap=sizes.gap)
        box.setStretch(1, 1)
        box.setContentsMargins(*[round(2 * sizes.gap)] * 4)
        self.setLayout(box)
        self.resize((_SIZE_IN_ROWS * sizes.row).boundedTo(self._context.window.size()))
        self._label.setFocus()

    def _set_table(self, loaded: LoadedTable, last: ColumnChoice | None = None) -> None:
        self._loaded = loaded
        _, table, suggestion = loaded
        self._choice = last if last and _fits(last, table) else suggestion.choice
        with_role(self._heading, "").setText(" ".join(suggestion.questions) or _PROMPT)
        self._label.offer((j, one.name) for j, one in enumerate(table.columns) if one.classes)
        self._transpose.setVisible(table.can_transpose)
        self._features.clear()
        self._features.addItems([one.name for one in table.columns])
        _fill_preview(self._preview, table)
        self._change()

    def _load_transposed(self, transpose: bool) -> None:
        """Read the source again. If it cannot be read that way, the table stays as it is."""
        source = replace(self._loaded.source, transpose=transpose)

        def load(progress: Progress) -> LoadedTable | InputError:
            try:
                return source.load(progress)
            except InputError as error:
                return error

        def show(loaded: LoadedTable | InputError) -> None:
            if isinstance(loaded, InputError):
                way = "columns" if transpose else "rows"
                with_role(self._heading, "bad").setText(f"The samples cannot be {way}. {loaded}")
                self._change()
            else:
                self._set_table(loaded)

        self._open.setEnabled(False)
        self._job.start(load, show)

    def _set_label(self, index: int) -> None:
        self._choice = suggest(self._table, index).choice
        self._change()

    def _set_positive(self, name: str) -> None:
        """Choosing the class that is −1 swaps the two."""
        old = self._choice
        self._change(positive=name, negative=old.positive if name == old.negative else old.negative)

    def _toggle(self, item: QListWidgetItem) -> None:
        self._change(features=tuple(sorted({*self._choice.features} ^ {self._features.row(item)})))

    def _tick_suggested(self) -> None:
        self._change(features=suggest(self._table, self._choice.label).choice.features)

    def _change(self, **changes: Any) -> None:
        table, choice = self._table, replace(self._choice, **changes)
        self._choice = choice
        self._present(choice)

        def work(progress: Progress) -> tuple[Scene, tuple[str, ...]]:
            result = extract(table, choice)
            return opening_scene(result.samples, result.names), result.notes

        quick = table.rows * len(choice.features) <= _MAX_INLINE_VALUES
        self._job.start(work, lambda found: self._show(*found), inline=quick)

    def _present(self, choice: ColumnChoice) -> None:
        rows = dict(self._table.columns[choice.label].classes)
        # A table whose rows are all of class −1 has no word for +1.
        for name in filter(None, (choice.positive, choice.negative)):
            rows.setdefault(name, 0)
        classes = [(name, f"{name} ({count:,})") for name, count in rows.items()]
        others = [one for one in classes if one[0] != choice.positive]
        rest = [(None, "all the others")] if len(others) != 1 or choice.negative is None else []
        self._transpose.setChecked(self._loaded.source.transpose)
        self._positive.offer(classes)
        self._negative.offer([*rest, *others])
        self._label.present(choice.label)
        self._every.offer([(True, f"all {len(rows)}"), (False, "two, or one against the rest")])
        self._every.present(choice.every_class)
        self._form.setRowVisible(
            self._every, has_several_classes(self._table.columns[choice.label])
        )
        for combo in (self._positive, self._negative):
            self._form.setRowVisible(combo, not choice.every_class)
        self._positive.present(choice.positive)
        self._negative.present(choice.negative)
        ticked = set(choice.features)
        with QSignalBlocker(self._features):
            for j, one in enumerate(self._table.columns):
                item = self._features.item(j)
                item.setCheckState(_TICKS[j in ticked])
                item.setHidden(j == choice.label or not one.can_be_feature)

    def _show(self, scene: Scene, notes: tuple[str, ...]) -> None:
        self._scatter.present(scene)
        with_role(self._outcome, "").setText(summary(scene, notes))
        self._open.setEnabled(True)

    def _show_error(self, cause: str) -> None:
        self._scatter.present(None)
        with_role(self._outcome, "bad").setText(cause)
        self._open.setEnabled(False)


def _fits(choice: ColumnChoice, table: Table) -> bool:
    """The file may have been changed since the choice was made."""
    there = max(choice.label, *choice.features) < len(table.columns)
    if not there or (choice.every_class and not has_several_classes(table.columns[choice.label])):
        return False
    return choice.positive in table.columns[choice.label].classes


def _preview_table(row_height: int) -> QTableWidget:
    preview = named(QTableWidget(), "import_preview", "The first rows")
    preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    preview.setTabKeyNavigation(False)
    preview.setWordWrap(False)
    preview.verticalHeader().setDefaultSectionSize(row_height)
    preview.setFixedHeight(7 * row_height)
    return preview


def _fill_preview(preview: QTableWidget, table: Table) -> None:
    """Show the first rows, as they were understood, beside their lines in the file."""
    rows = table.preview(_PREVIEW_ROWS)
    preview.setRowCount(len(rows))
    preview.setColumnCount(len(table.columns))
    preview.setHorizontalHeaderLabels([one.name for one in table.columns])
    preview.setVerticalHeaderLabels([str(line) for line in table.lines[: len(rows)]])
    for i, cells in enumerate(rows):
        for j, cell in enumerate(cells):
            preview.setItem(i, j, QTableWidgetItem(cell))
    preview.resizeColumnsToContents()
