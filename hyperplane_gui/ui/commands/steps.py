"""Save or copy the step table."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.step_table import FORMATS, Format, save_steps, step_text
from hyperplane_gui.model.notation import count
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.table import Command, Menu
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.filing import prompts

_TITLES: dict[Format, str] = {"csv": "CSV", "markdown": "Markdown", "latex": "LaTeX"}
_MOST_COPIED_WEIGHTS = 100_000
"""More would take seconds to write out, and choke the program that they are pasted into."""


def steps_menu(desk: Desk) -> Menu:
    def command(name: str, text: str, act: partial[None]) -> Command:
        return Command(name, text, act, enabled=has_run)

    copies = [
        command(f"copy_steps_{kind}", f"Copy as {title}", partial(_copy, desk, kind))
        for kind, title in _TITLES.items()
    ]
    saves = [
        command(f"save_steps_{kind}", f"Save as {_TITLES[kind]}…", partial(_save, desk, suffix))
        for suffix, kind in FORMATS.items()
    ]
    return Menu("steps_menu", "Step table", [*copies, None, *saves])


def has_run(state: State) -> bool:
    return state.playhead is not None


def _copy(desk: Desk, kind: Format) -> None:
    if not (head := desk.state.playhead):
        return
    run, updates = head.run, count(head.run.updates, "update")
    if run.updates * len(run.start.values) > _MOST_COPIED_WEIGHTS:
        raise InputError(f"A table of {updates} is too large for the clipboard. Save it as a file.")

    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        desk.tell(f"Copied {updates} as {_TITLES[kind]}.")

    desk.task("Copying the steps").start(lambda progress: step_text(run, kind), copy)


def _save(desk: Desk, suffix: str) -> None:
    desk.store.set(playing=False)
    if not (head := desk.state.playhead):
        return
    suggestion = Path("steps").with_suffix(suffix)
    if path := prompts.file_to_write(desk, "Save the steps", suggestion, _TITLES[FORMATS[suffix]]):
        saved = f"Saved {count(head.run.updates, 'update')} in {path.name}."
        # A task to each file, so that saving another does not cancel this one.
        task = desk.task(f"Saving {path.name}")
        task.start(partial(save_steps, path, head.run), lambda _: desk.tell(saved))
