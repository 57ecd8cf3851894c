"""The Train tab."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.comparison import Comparison
from hyperplane_gui.ui.panels.dual import DualSum
from hyperplane_gui.ui.panels.ghosts import Ghosts
from hyperplane_gui.ui.panels.settings import SettingsForm
from hyperplane_gui.ui.panels.steps import Steps
from hyperplane_gui.ui.widgets import column


def train_tab(desk: Desk, commands: Commands) -> QWidget:
    sections = column(Comparison(desk), DualSum(desk), Ghosts(desk, commands), gap=3)
    steps = Steps(desk, commands)
    sections.addWidget(steps, stretch=1)
    page = QWidget()
    page.setLayout(column(SettingsForm(desk, commands), sections, gap=8))
    return page
