"""`hyperplane [FILE]`: open the window."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from hyperplane_gui.cli.source import is_table, read_source, scene_options, table_flags
from hyperplane_gui.errors import InputError
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene_options import SceneOptions, prepared


def run(arguments: Namespace) -> None:
    file: Path | None = arguments.file
    if file and str(file) != "-" and not os.path.lexists(file):
        raise InputError(f"There is no file or command “{file}”. See hyperplane --help.")
    # A pipe can be read only once, so the window could not go back to it for other columns.
    is_pipe = file is not None and (str(file) == "-" or file.is_fifo())
    options, from_table = scene_options(arguments), is_table(arguments)
    # The window can standardise a table by itself.
    others = replace(options, standardize=None) if from_table else options
    test_files = tuple(filter(None, (arguments.test, arguments.test_labels)))
    if not (is_pipe or test_files or table_flags(arguments) or others != SceneOptions()):
        # The window reads it in the background, and can ask about a file that is ambiguous.
        _open(file, standardize=arguments.standardize)
        return
    sets_weights = options.weights is not None or options.asks_for_training
    source = read_source(arguments, may_standardize=not sets_weights)
    slide = prepared(source.slide, options, from_table)
    path = None if is_pipe or source.is_part else file
    _open(slide, source.notes, path, arguments.labels, test_files)


def _open(
    source: Slide | Path | None,
    notes: tuple[str, ...] = (),
    path: Path | None = None,
    labels: Path | None = None,
    test_files: tuple[Path, ...] = (),
    standardize: bool | None = None,
) -> None:
    # Only now, so that bad input is refused without waiting for Qt.
    from hyperplane_gui.ui.launch import open_window

    open_window(
        source,
        notes=notes,
        path=path,
        labels=labels,
        test_files=test_files,
        standardize=standardize,
    )
