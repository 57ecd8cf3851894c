"""The Export menu."""

from collections.abc import Callable
from functools import cache

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from hyperplane_gui.files.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.commands.steps import steps_menu
from hyperplane_gui.ui.commands.table import Command, Menu
from hyperplane_gui.ui.desk import Desk


def export_menu(desk: Desk, samples: Command) -> Menu:
    """What makes pictures is imported when it is first used, so that the window opens sooner."""

    @cache
    def dialog() -> QDialog:
        from hyperplane_gui.ui.export.dialog import ExportDialog

        return ExportDialog(desk)

    def copy_picture() -> None:
        from hyperplane_gui.ui.export import actions, choices

        actions.copy_picture(desk, choices.remembered(desk))

    def copier(name: str, text: str, write: Callable[[Scene], str], what: str) -> Command:
        def copy() -> None:
            QGuiApplication.clipboard().setText(write(desk.state.scene))
            desk.tell(f"Copied {what}.")

        return Command(name, text, copy, tip=f"Copy {what}")

    return Menu(
        "export_menu",
        "Export",
        [
            Command(
                "export",
                "Picture or animation…",
                lambda: dialog().show(),
                "Ctrl+E",
                "Export PNG, SVG or PDF, or the training run as a GIF",
            ),
            Command(
                "copy_picture",
                "Copy picture",
                copy_picture,
                "Ctrl+Shift+C",
                "Copy the picture, as the Export dialog was last set",
            ),
            None,
            steps_menu(desk),
            samples,
            None,
            copier("copy_equation", "Copy equation", equation_text, "the equation"),
            copier("copy_latex", "Copy equation as LaTeX", equation_latex, "the equation as LaTeX"),
            copier("copy_numpy", "Copy as NumPy", numpy_snippet, "a NumPy function that predicts"),
        ],
    )
