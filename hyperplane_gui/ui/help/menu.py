"""The Help menu. Its windows are imported when they are asked for, to keep start-up short."""

from collections.abc import Callable

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.help.hints import show_hints_again
from hyperplane_gui.ui.widgets.commands import Command, Commands, Menu


def help_menu(context: AppContext, commands: Callable[[], Commands]) -> Menu:
    def shortcuts() -> None:
        from hyperplane_gui.ui.help.shortcuts import show_shortcuts

        show_shortcuts(context, commands().table)

    def about() -> None:
        from hyperplane_gui.ui.help.about import show_about

        show_about(context)

    return Menu(
        "help_menu",
        "&Help",
        [
            Command("shortcuts", "Keys and gestures", shortcuts, "F1"),
            Command("hints", "Show the hints again", lambda: show_hints_again(context)),
            None,
            Command("about", "About Hyperplane", about),
        ],
    )
