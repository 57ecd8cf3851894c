from hyperplane_gui.ui.commands.table import Menu
from hyperplane_gui.ui.desk import Desk


class Filing:
    def __init__(self, desk: Desk) -> None: ...
    def menu(self, export: Menu) -> Menu:
        return Menu("file_menu", "&File", [export])

    def may_close(self) -> bool:
        return True
