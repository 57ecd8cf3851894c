from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Commands
from hyperplane_gui.ui.desk import Desk


def train_tab(desk: Desk, commands: Commands) -> QWidget:
    return QWidget()
