"""The Compare tab: the learners' answers side by side, and the pinned classifiers."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.comparison import Comparison
from hyperplane_gui.ui.panels.ghosts import Ghosts
from hyperplane_gui.ui.widgets import column


def compare_tab(desk: Desk, commands: Commands) -> QWidget:
    page = QWidget()
    gap = desk.store.theme.sizes.row
    page.setLayout(column(Comparison(desk), Ghosts(desk, commands), None, gap=gap))
    return page
