"""Saves or copies what is on screen, in the background."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from hyperplane_gui.model.export import Options
from hyperplane_gui.model.notation import count
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.export.bitmap import qt_image
from hyperplane_gui.ui.export.screen import shot_of
from hyperplane_gui.ui.export.writing import export, replaced_by, still

_LAST_PATH = "export/path"


def copy_picture(desk: Desk, options: Options) -> None:
    """The clipboard takes a still image, whichever format is chosen."""
    options = replace(options, format="png")
    options.check()
    shot = shot_of(desk, options)

    def offer(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        desk.tell(f"Copied the picture: {image.width()} × {image.height()}.")

    desk.task("Copying the picture").start(
        lambda progress: qt_image(still(shot, options, progress)), offer
    )


def save(desk: Desk, options: Options, parent: QWidget) -> bool:
    """Ask where, and start writing. Returns whether the user went through with it."""
    last = Path(str(desk.preferences.value(_LAST_PATH, "figure")))
    typed = ask_path(parent, last.with_suffix(options.suffix))
    if typed is None:
        return False
    suffixed = typed.suffix.lower() == options.suffix
    path = typed if suffixed else typed.with_name(typed.name + options.suffix)
    # The file dialog has asked about the name that was typed, and about no other.
    unasked = [one for one in replaced_by(path, options) if one != typed]
    if unasked and not ask_to_replace(parent, unasked):
        return False
    desk.preferences.setValue(_LAST_PATH, str(path))
    # A task for each name, so that one export does not cancel another.
    task = desk.task(f"Exporting {path.name}")
    task.start(partial(export, shot_of(desk, options), options, path), desk.tell)
    return True


def ask_path(parent: QWidget, suggestion: Path) -> Path | None:
    kind = f"{suggestion.suffix[1:].upper()} (*{suggestion.suffix})"
    name, _ = QFileDialog.getSaveFileName(parent, "Export", str(suggestion), kind)
    return Path(name) if name else None


def ask_to_replace(parent: QWidget, paths: list[Path]) -> bool:
    others = f" and {count(len(paths) - 1, 'other frame')}" * (len(paths) > 1)
    buttons = QMessageBox.StandardButton
    box = QMessageBox(parent, standardButtons=buttons.Yes | buttons.No)
    box.setWindowTitle("Export")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"Replace {paths[0].name}{others}?")
    box.setDefaultButton(buttons.No)
    return box.exec() == buttons.Yes
