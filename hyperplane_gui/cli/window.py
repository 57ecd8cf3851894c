"""`hyperplane [FILE]`: open the window."""

import os
from argparse import Namespace
from pathlib import Path

from hyperplane_gui.cli.source import adjusted, read_source, table_flags
from hyperplane_gui.cli.training import asks_for_training, ready_to_train
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.document import Slide


def run(arguments: Namespace) -> None:
    file: Path | None = arguments.file
    if file and str(file) != "-" and not os.path.lexists(file):
        raise InputError(f"There is no file or command “{file}”. See hyperplane --help.")
    # A pipe can be read only once, so the window could not go back to it for other columns.
    is_pipe = file is not None and (str(file) == "-" or file.is_fifo())
    is_table = file is not None and not is_scene(file)
    sets_weights = arguments.weights is not None or asks_for_training(arguments)
    changes_scene = (
        sets_weights
        or arguments.map is not None
        or (arguments.standardize is not None and not is_table)
    )
    splits = arguments.hold_out is not None or arguments.test or arguments.test_labels
    if not (is_pipe or splits or table_flags(arguments) or changes_scene):
        # The window reads it in the background, and can ask about a file that is ambiguous.
        _open(file, standardize=arguments.standardize)
        return
    source = read_source(arguments, may_standardize=not sets_weights)
    slide = (ready_to_train if asks_for_training(arguments) else adjusted)(source.slide, arguments)
    _open(slide, source.notes, None if is_pipe else file, arguments.labels)


def _open(
    source: Slide | Path | None,
    notes: tuple[str, ...] = (),
    path: Path | None = None,
    labels: Path | None = None,
    standardize: bool | None = None,
) -> None:
    # Only now, so that bad input is refused without waiting for Qt.
    from hyperplane_gui.ui.launch import open_window

    open_window(source, notes=notes, path=path, labels=labels, standardize=standardize)
