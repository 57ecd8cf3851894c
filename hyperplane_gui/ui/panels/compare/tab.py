"""The Compare tab: the learners' answers side by side, and the pinned classifiers."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.compare.comparison import Comparison
from hyperplane_gui.ui.panels.compare.ghosts import Ghosts
from hyperplane_gui.ui.widgets.basic import column
from hyperplane_gui.ui.widgets.commands import Commands


def compare_tab(context: AppContext, commands: Commands) -> QWidget:
    page = QWidget()
    gap = context.store.theme.sizes.row
    page.setLayout(column(Comparison(context), Ghosts(context, commands), None, gap=gap))
    return page
