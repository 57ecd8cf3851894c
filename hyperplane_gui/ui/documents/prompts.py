"""The questions that block the window: which file, and what to do with unsaved work."""

from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.files.atomic import is_same_file
from hyperplane_gui.files.table_formats import TABLE_SUFFIXES
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import named

Fate = Literal["save", "discard", "cancel"]

_Button = QMessageBox.StandardButton
_OPENABLE = f"Tables and scenes (*.hyperplane *{' *'.join(TABLE_SUFFIXES)});;All files (*)"


def file_to_open(context: AppContext, kinds: str = _OPENABLE) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(context.window, "Open", str(_folder(context)), kinds)
    return _chosen(context, Path(name)) if name else None


def file_to_write(context: AppContext, title: str, suggestion: Path, kind: str) -> Path | None:
    """A file with the suffix of `suggestion`. If it exists, the user has agreed to replace it."""
    suffix, start = suggestion.suffix, _folder(context) / suggestion
    name, _ = QFileDialog.getSaveFileName(context.window, title, str(start), f"{kind} (*{suffix})")
    if not name:
        return None
    path = Path(name if Path(name).suffix.lower() == suffix else name + suffix)
    if _is_opened_table(context, path):
        context.notify_error(f"{path.name} is the table that you opened. Choose another name.")
        return None
    # The dialog asked about the name as it was typed, which may be another file.
    if path != Path(name) and path.exists() and not may_replace(context, path):
        return None
    return _chosen(context, path)


def may_replace(context: AppContext, path: Path) -> bool:
    text = f"“{path.name}” already exists. Replace it?"
    return _ask(context, text, _Button.No, _Button.Yes) == _Button.Yes


def fate_of_work(context: AppContext, title: str) -> Fate:
    text = f"Save your changes to “{title}”?"
    fates: dict[_Button, Fate] = {_Button.Save: "save", _Button.Discard: "discard"}
    return fates.get(_ask(context, text, _Button.Save, _Button.Discard, _Button.Cancel), "cancel")


def _ask(context: AppContext, text: str, default: _Button, *others: _Button) -> _Button:
    box = named(QMessageBox(context.window), "prompt", text)
    box.setWindowTitle("Hyperplane")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    for answer in (default, *others):
        button = box.addButton(answer)
        named(button, f"prompt_{str(answer.name).lower()}", button.text().replace("&", ""))
    box.setDefaultButton(default)
    box.exec()
    answer = box.standardButton(box.clickedButton())
    box.deleteLater()
    return answer


def _is_opened_table(context: AppContext, path: Path) -> bool:
    """Whatever is written leaves out some of that table, so it must never take its place."""
    return context.table is not None and is_same_file(path, context.table)


def _folder(context: AppContext) -> Path:
    return Path(str(context.preferences.value("folder", "")))


def _chosen(context: AppContext, path: Path) -> Path:
    context.preferences.setValue("folder", str(path.parent))
    return path
