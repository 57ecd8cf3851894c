from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.commands.table import Menu
from hyperplane_gui.ui.desk import Desk


class Teacher:
    def __init__(self, desk: Desk) -> None: ...
    def menu(self) -> Menu:
        return Menu("lessons", "&Lessons")

    def tab(self) -> QWidget:
        return QWidget()
