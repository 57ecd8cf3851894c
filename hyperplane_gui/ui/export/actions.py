"""Saves or copies what is on screen, in the background."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.export import Options
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.export.bitmap import qt_image
from hyperplane_gui.ui.export.choices import Choices, resolved
from hyperplane_gui.ui.export.screen import shot_of
from hyperplane_gui.ui.export.writing import existing_frames, export, still
from hyperplane_gui.ui.filing import prompts


def copy_picture(desk: Desk, choices: Choices) -> None:
    """The clipboard takes a still image, whichever format is chosen."""
    options = resolved(desk, choices._replace(options=replace(choices.options, format="png")))
    options.check()
    shot = shot_of(desk, options)

    def offer(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        desk.tell(f"Copied the picture: {image.width()} × {image.height()}.")

    desk.task("Copying the picture").start(
        lambda progress: qt_image(still(shot, options, progress)), offer
    )


def save(desk: Desk, options: Options) -> bool:
    """Ask where, and start writing. Returns whether the user went through with it."""
    task = desk.task("Exporting")
    if task.busy:
        raise InputError("The last export is still being written. Wait for it, or cancel it.")
    suggestion = Path("run" if options.animated else "figure").with_suffix(options.suffix)
    path = prompts.file_to_write(desk, "Export", suggestion, options.suffix[1:].upper())
    if path is None:
        return False
    # The file dialog knows nothing of the numbered names.
    taken = existing_frames(path) if options.format == "frames" else []
    if taken and not prompts.may_replace(desk, taken[0]):
        return False
    task.start(partial(export, shot_of(desk, options), options, path), desk.tell)
    return True
