from hyperplane_gui.ui.commands.table import Menu
from hyperplane_gui.ui.desk import Desk


def export_menu(desk: Desk) -> Menu:
    return Menu("export_menu", "Export")
