"""The questions that block the window: which file, and what to do with unsaved work."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.files.atomic import is_same_file
from hyperplane_gui.files.table_formats import TABLE_SUFFIXES
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.open_document import Work
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents.recent import last_folder, remember_folder
from hyperplane_gui.ui.widgets.basic import named

T = TypeVar("T", bound=str)

TABLES = f"Tables (*{' *'.join(TABLE_SUFFIXES)});;All files (*)"

_Role = QMessageBox.ButtonRole
_OPENABLE = (
    f"Tables, scenes and lessons (*.hyperplane *.toml *{' *'.join(TABLE_SUFFIXES)});;All files (*)"
)


def steps_to_open(context: AppContext) -> Path | None:
    return file_to_open(context, TABLES, "Open your steps: a row of w₁, …, wₙ, b for each update")


def file_to_open(context: AppContext, kinds: str = _OPENABLE, title: str = "Open") -> Path | None:
    start = last_folder(context.preferences)
    name, _ = QFileDialog.getOpenFileName(context.window, title, str(start), kinds)
    return _chosen(context, Path(name)) if name else None


def file_to_write(context: AppContext, title: str, suggestion: Path, kind: str) -> Path | None:
    """A file with the suffix of `suggestion`. If it exists, the user has agreed to replace it."""
    suffix, start = suggestion.suffix, last_folder(context.preferences) / suggestion
    name, _ = QFileDialog.getSaveFileName(context.window, title, str(start), f"{kind} (*{suffix})")
    if not name:
        return None
    path = Path(name if Path(name).suffix.lower() == suffix else name + suffix)
    if refuse_opened_table(context, path):
        return None
    # The dialog asked about the name as it was typed, which may be another file.
    if path != Path(name) and path.exists() and not may_replace(context, path):
        return None
    return _chosen(context, path)


def folder_to_write(context: AppContext, title: str, names: Sequence[str]) -> Path | None:
    """A folder for files of these `names`. The user has agreed to replace those that exist."""
    start = str(last_folder(context.preferences))
    if not (name := QFileDialog.getExistingDirectory(context.window, title, start)):
        return None
    taken = [path for path in (Path(name, each) for each in names) if path.exists()]
    if any(refuse_opened_table(context, path) for path in taken):
        return None
    if taken and not may_replace(context, *taken):
        return None
    remember_folder(context.preferences, Path(name))
    return Path(name)


def refuse_opened_table(context: AppContext, path: Path) -> bool:
    """If `path` is the table that was opened, say so and return True. No output may replace it."""
    tables = (table for document in context.documents.all for table in document.tables)
    if not any(is_same_file(path, table) for table in tables):
        return False
    context.notify_error(f"{path.name} is the table that you opened. Choose another name.")
    return True


def may_replace(context: AppContext, *paths: Path) -> bool:
    buttons = {"no": ("&No", _Role.NoRole), "yes": ("&Yes", _Role.YesRole)}
    *first, last = (f"“{path.name}”" for path in paths)
    text = f"{last} already exists. Replace it?"
    if first:
        text = f"{', '.join(first)} and {last} already exist. Replace them?"
    return _ask(context, text, "", buttons) == "yes"


def ask_to_save(context: AppContext, work: Work) -> Literal["save", "discard", "cancel"] | None:
    detail = ""
    if not work.snapshot.deck and work.id is not context.state.scene.dataset.id:
        samples = count(len(work.slide.scene.dataset), "sample")
        detail = f"You edited this data set of {samples} before the one that is on screen."
    return _ask(
        context,
        f"Save your changes to “{work.title}”?",
        detail,
        {
            "save": ("&Save", _Role.AcceptRole),
            "discard": ("&Discard", _Role.DestructiveRole),
            "cancel": ("Cancel", _Role.RejectRole),
        },
    )


def ask_to_overwrite(
    context: AppContext, path: Path
) -> Literal["save_as", "replace", "cancel"] | None:
    return _ask(
        context,
        f"“{path.name}” has changed on disk.",
        "Another window or program has saved it. Replacing it loses those changes.",
        {
            "save_as": ("&Save as…", _Role.AcceptRole),
            "replace": ("&Replace", _Role.DestructiveRole),
            "cancel": ("Cancel", _Role.RejectRole),
        },
    )


def _ask(
    context: AppContext, text: str, detail: str, buttons: dict[T, tuple[str, _Role]]
) -> T | None:
    """The key of the button that was pressed, if any. The first button is the default."""
    box = named(QMessageBox(context.window), "prompt", text)
    box.setWindowTitle("Hyperplane")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setInformativeText(detail)
    added = {
        key: named(box.addButton(label, role), f"prompt_{key}", label.replace("&", ""))
        for key, (label, role) in buttons.items()
    }
    box.setDefaultButton(next(iter(added.values())))
    box.exec()
    box.deleteLater()
    pressed = (key for key, button in added.items() if button is box.clickedButton())
    return next(pressed, None)


def _chosen(context: AppContext, path: Path) -> Path:
    remember_folder(context.preferences, path.parent)
    return path
