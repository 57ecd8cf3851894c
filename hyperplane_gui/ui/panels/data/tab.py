"""The Data tab."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.data_summary import class_count, class_counts, size_of
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.data.column_menu import ColumnMenu
from hyperplane_gui.ui.panels.data.held_out_table import HeldOutTable
from hyperplane_gui.ui.panels.data.table_view import SampleTable
from hyperplane_gui.ui.widgets.basic import (
    LiveLabel,
    Panel,
    check_box,
    column,
    label,
    menu_button,
    named,
    row,
)
from hyperplane_gui.ui.widgets.commands import Commands

_CATCH_UP_MS = 200
"""Numbers that change faster than this cannot be read, and drawing them would slow the panes."""


class DataTab(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._title = named(LiveLabel("strong"), "data_title", "The data set")
        self._size = named(LiveLabel("caption"), "data_size", "Its size")
        self._classes = {
            1: named(LiveLabel("good"), "data_positives", "Class +1"),
            -1: named(LiveLabel("bad"), "data_negatives", "Class −1"),
        }
        self._counts = named(label(wrap=True), "data_classes", "The classes")
        self._grid = grid = SampleTable(context)
        self._held_out = HeldOutTable(context, commands)
        self._standardise = check_box(
            "Standardise", "standardise_box", commands.actions["standardise"].trigger
        )
        columns = menu_button("Columns", "columns_button", ColumnMenu(context, grid), "menu")
        keys = "Type in the + row (T) to add. Tab moves on, Space flips a class, Del deletes."
        heading = row(self._title, commands.link("add_class", "Add a class"))
        heading.setStretch(0, 1)
        box = column(
            column(heading, self._size, *self._classes.values(), self._counts, gap=2),
            grid,
            self._held_out,
            label(keys, "caption", wrap=True),
            row(self._standardise, None, columns),
        )
        # The tables share whatever height is left, so that the buttons stay in view.
        for table, share in ((grid, 3), (self._held_out, 2)):
            table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            table.setMinimumHeight(round(5 * context.store.theme.sizes.row))
            box.setStretchFactor(table, share)
        self.setLayout(box)
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(lambda: self._present_tables(context.state))
        context.typing_wanted.connect(self._add)

    def present(self, state: State) -> None:
        scene, samples = state.scene, state.scene.problem
        self._title.setText(scene.names.title or "Untitled")
        self._size.setText(size_of(scene))
        for y, line in self._classes.items():
            line.setHidden(scene.multiclass)
            line.setText(class_count(scene, y))
        self._counts.setVisible(scene.multiclass)
        if scene.multiclass and (counts := class_counts(scene)) != self._counts.text():
            self._counts.setText(counts)
        self._standardise.setChecked(scene.standardization is not None)
        self._standardise.setEnabled(len(samples) > 1)
        if not (self.context.store.dragging or state.playing or state.glide):
            self._present_tables(state)
        elif not self._catch_up.isActive():
            self._catch_up.start()

    def _present_tables(self, state: State) -> None:
        self._grid.present(state)
        self._held_out.present(state)

    def _add(self) -> None:
        self._grid.go_to(len(self.context.state.scene.problem), 0)
        self._grid.edit(self._grid.currentIndex())
