from collections.abc import Callable

from hyperplane_gui.ui.commands.table import Commands, Menu
from hyperplane_gui.ui.desk import Desk


def help_menu(desk: Desk, commands: Callable[[], Commands]) -> Menu:
    return Menu("help_menu", "&Help")
