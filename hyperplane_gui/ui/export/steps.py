"""Save or copy the step table."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.export.step_table import FORMATS, Format, save_steps, step_text
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.text.training_bar import step_unit
from hyperplane_gui.ui.commands.conditions import has_run
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.widgets.commands import Command, Menu

_TITLES: dict[Format, str] = {"csv": "CSV", "markdown": "Markdown", "latex": "LaTeX"}
_MOST_COPIED_WEIGHTS = 100_000
"""More would take seconds to write out, and choke the program that they are pasted into."""


def steps_menu(context: AppContext) -> Menu:
    def command(name: str, text: str, act: partial[None]) -> Command:
        return Command(name, text, act, enabled=has_run)

    copies = [
        command(f"copy_steps_{kind}", f"Copy as {title}", partial(_copy, context, kind))
        for kind, title in _TITLES.items()
    ]
    saves = [
        command(f"save_steps_{kind}", f"Save as {_TITLES[kind]}…", partial(_save, context, suffix))
        for suffix, kind in FORMATS.items()
    ]
    return Menu("steps_menu", "Step table", [*copies, None, *saves])


def _rows(run: Run, every_visit: bool) -> tuple[int, str]:
    """How many rows the table has, as a number and in words."""
    rows, noun = (run.visits, "visit") if every_visit else (run.updates, "update")
    return rows, count(rows, noun)


def _copy(context: AppContext, kind: Format) -> None:
    if not (head := context.state.playhead):
        return
    run, every_visit = head.run, step_unit(context.state) == "sample"
    rows, listed = _rows(run, every_visit)
    if rows * len(run.start.values) > _MOST_COPIED_WEIGHTS:
        raise InputError(f"A table of {listed} is too large for the clipboard. Save it as a file.")

    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        context.notify(f"Copied {listed} as {_TITLES[kind]}.")

    context.task("copy_steps", "Copying the steps").start(
        lambda progress: step_text(run, kind, every_visit), copy
    )


def _save(context: AppContext, suffix: str) -> None:
    context.store.set(playing=False)
    if not (head := context.state.playhead):
        return
    suggestion = Path("steps").with_suffix(suffix)
    if path := prompts.file_to_write(
        context, "Save the steps", suggestion, _TITLES[FORMATS[suffix]]
    ):
        every_visit = step_unit(context.state) == "sample"
        saved = f"Saved {_rows(head.run, every_visit)[1]} in {path.name}."
        # A task to each file, so that saving another does not cancel this one.
        task = context.task(f"save_steps {path}", f"Saving {path.name}")
        save = partial(save_steps, path, head.run, every_visit=every_visit)
        task.start(save, lambda _: context.notify(saved))
