"""The Help menu, and its About page."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence

from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.help.hints import show_hints_again
from hyperplane_gui.ui.help.sheet import show_sheet
from hyperplane_gui.ui.help.shortcuts import show_shortcuts
from hyperplane_gui.ui.widgets.basic import column, label, named
from hyperplane_gui.ui.widgets.commands import Command, Commands, Menu
from hyperplane_gui.version import VERSION

_CREDITS = {
    "Licence": "MIT. Copyright © 2027 The Hyperplane authors.",
    "Type": "Inter, by The Inter Project Authors,\nunder the SIL Open Font License 1.1.",
    "Iris data": "Measured by Edgar Anderson and published by R. A. Fisher in\n"
    "“The use of multiple measurements in taxonomic problems” (1936).\n"
    "This copy is scikit-learn's.",
    "Built with": "Qt for Python (LGPL 3), pyqtgraph, NumPy, SciPy, Numba,\nClarabel and ziamath.",
}


def help_menu(context: AppContext, commands: Callable[[], Commands]) -> Menu:
    return Menu(
        "help_menu",
        "&Help",
        [
            Command(
                "shortcuts",
                "Keys and gestures",
                lambda: show_shortcuts(context, commands().table),
                "F1",
                standard=QKeySequence.StandardKey.HelpContents,
            ),
            Command("hints", "Show the hints again", lambda: show_hints_again(context)),
            None,
            Command("about", "About Hyperplane", lambda: _show_about(context)),
        ],
    )


def _show_about(context: AppContext) -> None:
    summary = label("The geometry of linear classifiers, in two linked panes that you can grab.")
    release = named(label(f"Version {VERSION}", "muted"), "version", "Version")
    parts = [column(label(title, "strong"), label(text), gap=2) for title, text in _CREDITS.items()]
    content = column(column(summary, release, gap=2), *parts, None, gap=12)
    show_sheet(context, "about_sheet", "About Hyperplane", content)
