"""The Export menu."""

from collections.abc import Callable
from functools import cache

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from hyperplane_gui.files.export.snippets import equation_latex, equation_text, numpy_snippet
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.export.handouts.menu import handout_menu
from hyperplane_gui.ui.export.steps import steps_menu
from hyperplane_gui.ui.widgets.commands import Command, Menu


def homework_command(context: AppContext) -> Command:
    @cache
    def dialog() -> QDialog:
        from hyperplane_gui.ui.export.homework_dialog import HomeworkDialog

        return HomeworkDialog(context)

    tip = "Write a different sheet for each student, with solutions and a key"
    return Command("homework", "Homework sheets…", lambda: dialog().show(), tip=tip)


def export_menu(context: AppContext, samples: Command) -> Menu:
    """What makes pictures is imported when it is first used, so that the window opens sooner."""

    @cache
    def dialog() -> QDialog:
        from hyperplane_gui.ui.export.dialog import ExportDialog

        return ExportDialog(context)

    def copy_picture() -> None:
        from hyperplane_gui.ui.export import actions, choices

        actions.copy_picture(context, choices.remembered(context))

    def copier(name: str, text: str, write: Callable[[Scene], str], what: str) -> Command:
        def copy() -> None:
            QGuiApplication.clipboard().setText(write(context.state.scene))
            context.notify(f"Copied {what}.")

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
                "Export PNG, SVG or PDF, or the training run as a GIF or a web page",
            ),
            Command(
                "copy_picture",
                "Copy picture",
                copy_picture,
                "Ctrl+Shift+C",
                "Copy the picture, as the Export dialog was last set",
            ),
            None,
            handout_menu(context),
            steps_menu(context),
            samples,
            None,
            copier("copy_equation", "Copy equation", equation_text, "the equation"),
            copier("copy_latex", "Copy equation as LaTeX", equation_latex, "the equation as LaTeX"),
            copier("copy_numpy", "Copy as NumPy", numpy_snippet, "a NumPy function that predicts"),
        ],
    )
