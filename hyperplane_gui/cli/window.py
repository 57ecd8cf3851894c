"""`hyperplane [FILE]`: open the window."""

import os
from argparse import Namespace
from pathlib import Path

from hyperplane_gui.cli.source import adjusted, read_source, table_flags
from hyperplane_gui.errors import InputError
from hyperplane_gui.model.document import Slide


def run(arguments: Namespace) -> None:
    file: Path | None = arguments.file
    if file and str(file) != "-" and not os.path.lexists(file):
        raise InputError(f"There is no file or command “{file}”. See hyperplane --help.")
    # A pipe can be read only once, so the window could not go back to it for other columns.
    is_pipe = file is not None and (str(file) == "-" or file.is_fifo())
    if is_pipe or table_flags(arguments) or arguments.standardize or arguments.weights is not None:
        source = read_source(arguments)
        slide = adjusted(source.slide, arguments)
        _open(slide, source.notes, None if is_pipe else file)
    else:
        # The window reads it in the background, and can ask about a file that is ambiguous.
        _open(file)


def _open(
    source: Slide | Path | None, notes: tuple[str, ...] = (), path: Path | None = None
) -> None:
    # Only now, so that bad input is refused without waiting for Qt.
    from hyperplane_gui.ui.launch import open_window

    open_window(source, notes=notes, path=path)
