"""The Help menu. Its windows are imported when they are asked for, to keep start-up short."""

from collections.abc import Callable

from hyperplane_gui.ui.commands.table import Command, Commands, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.help.hints import show_hints_again


def help_menu(desk: Desk, commands: Callable[[], Commands]) -> Menu:
    def shortcuts() -> None:
        from hyperplane_gui.ui.help.shortcuts import show_shortcuts

        show_shortcuts(desk, commands().table)

    def about() -> None:
        from hyperplane_gui.ui.help.about import show_about

        show_about(desk)

    return Menu(
        "help_menu",
        "&Help",
        [
            Command("shortcuts", "Keys and gestures", shortcuts, "F1"),
            Command("hints", "Show the hints again", lambda: show_hints_again(desk)),
            None,
            Command("about", "About Hyperplane", about),
        ],
    )
