"""Saves or copies what is on screen, in the background."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.export.frames import existing_frames
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export.bitmap import qt_image
from hyperplane_gui.ui.export.capture import snapshot_of
from hyperplane_gui.ui.export.choices import ExportChoices, resolved
from hyperplane_gui.ui.export.writing import export, still


def copy_picture(context: AppContext, choices: ExportChoices) -> None:
    """The clipboard takes a still image, whichever format is chosen."""
    options = resolved(context, choices._replace(options=replace(choices.options, format="png")))
    options.check()
    snapshot = snapshot_of(context, options)

    def offer(image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        context.notify(f"Copied the picture: {image.width()} × {image.height()}.")

    context.task("copy_picture", "Copying the picture").start(
        lambda progress: qt_image(still(snapshot, options, progress)), offer
    )


def save(context: AppContext, options: Options) -> bool:
    """Ask where, and start writing. Returns whether the user went through with it."""
    task = context.task("export", "Exporting")
    if task.busy:
        raise InputError("The last export is still being written. Wait for it, or cancel it.")
    suggestion = Path("run" if options.animated else "figure").with_suffix(options.suffix)
    path = prompts.file_to_write(context, "Export", suggestion, options.suffix[1:].upper())
    if path is None:
        return False
    # The file dialog knows nothing of the numbered names.
    taken = existing_frames(path) if options.format == "frames" else []
    if any(prompts.refuse_opened_table(context, frame) for frame in taken):
        return False
    if taken and not prompts.may_replace(context, taken[0]):
        return False
    task.start(partial(export, snapshot_of(context, options), options, path), context.notify)
    return True
