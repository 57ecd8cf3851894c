"""The Train tab."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.panels.dual import DualSum
from hyperplane_gui.ui.panels.settings import SettingsForm
from hyperplane_gui.ui.panels.steps import Steps
from hyperplane_gui.ui.widgets import column


def train_tab(desk: Desk, commands: Commands) -> QWidget:
    page, steps = QWidget(), Steps(desk, commands)
    box = column(SettingsForm(desk, commands), DualSum(desk), steps)
    box.setStretchFactor(steps, 1)
    page.setLayout(box)
    return page
