from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.desk import Desk


def timeline_panel(desk: Desk) -> QWidget:
    return QWidget()
