"""The Train tab."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.panels.train.dual import DualSum
from hyperplane_gui.ui.panels.train.settings import SettingsForm
from hyperplane_gui.ui.panels.train.steps import Steps
from hyperplane_gui.ui.widgets.basic import column
from hyperplane_gui.ui.widgets.commands import Commands


def train_tab(context: AppContext, commands: Commands) -> QWidget:
    page, steps = QWidget(), Steps(context, commands)
    box = column(SettingsForm(context, commands), DualSum(context), steps)
    box.setStretchFactor(steps, 1)
    page.setLayout(box)
    return page
