"""From FILE and the data flags to a slide."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.atomic import is_same_file
from hyperplane_gui.files.documents import is_document, load_document
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene_options import SceneOptions, split, table_slide

_TABLE_FLAGS = ("label", "labels", "transpose", "positive", "negative", "features")


@dataclass(frozen=True)
class Source:
    slide: Slide
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()
    is_part: bool = False
    """Whether FILE holds more than this scene, which therefore must not be saved over it."""


def scene_options(arguments: Namespace) -> SceneOptions:
    return SceneOptions.of(vars(arguments), arguments.weights)


def is_table(arguments: Namespace) -> bool:
    return arguments.file is not None and not is_document(arguments.file)


def read_source(arguments: Namespace, *, may_standardize: bool = False) -> Source:
    """FILE before `adjusted`. With no FILE, the scene that the window opens on."""
    if arguments.test_labels and not arguments.test:
        raise InputError("--test-labels needs --test FILE, which holds the features.")
    source, test = _read_file(arguments, may_standardize), None
    if arguments.test:
        from hyperplane_gui.files.tables.matching import read_test

        test = read_test(arguments.test, source.slide.scene.names, labels=arguments.test_labels)
        source = replace(source, notes=source.notes + test.notes)
    return replace(source, slide=split(source.slide, scene_options(arguments), test))


def _read_file(arguments: Namespace, may_standardize: bool) -> Source:
    path, flags = arguments.file, table_flags(arguments)
    if is_table(arguments):
        if arguments.slide is not None:
            raise InputError(f"--slide chooses from a file of slides, but {path} is a table.")
        # Only now, so that the window starts without the table readers.
        from hyperplane_gui.files.tables import choose, extract, read_table

        labels, transpose = flags.pop("labels", None), flags.pop("transpose", False)
        table = read_table(path, labels=labels, transpose=transpose)
        result = extract(table, choose(table, **flags))
        slide = table_slide(result.samples, result.names, scene_options(arguments), may_standardize)
        return Source(slide, len(result.skipped), result.notes)
    if flags:
        found = f"{path} is a saved scene" if path else "no FILE was given"
        raise InputError(f"--{next(iter(flags))} chooses from a data table, but {found}.")
    return _read_slide(path, arguments.slide) if path else Source(Slide(first_scene()))


def _read_slide(path: Path, number: int | None) -> Source:
    document = load_document(path)
    total, chosen = len(document.slides), 1 if number is None else number
    if not 1 <= chosen <= total:
        raise InputError(f"--slide must be from 1 to {total}, not {chosen}.")
    slide = document.slides[chosen - 1]
    title = f", “{slide.title}”" if slide.title else ""
    notes = (f"This is slide {chosen} of {total}{title}.",) if total > 1 else ()
    return Source(slide, notes=notes, is_part=not document.is_plain_scene)


def table_flags(arguments: Namespace) -> dict[str, Any]:
    return {flag: value for flag in _TABLE_FLAGS if (value := getattr(arguments, flag)) is not None}


def protect_input(arguments: Namespace, output: Path) -> None:
    """Refuse to write over an input under any of its names, unless a scene replaces a scene."""
    for source in filter(
        None, (arguments.file, arguments.labels, arguments.test, arguments.test_labels)
    ):
        if is_same_file(source, output) and not (is_scene(source) and is_scene(output)):
            raise InputError(f"{output} is the input file. Choose another name for the output.")
