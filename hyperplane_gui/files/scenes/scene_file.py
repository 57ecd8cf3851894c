"""Saving and loading a scene file. The records of its format are imported when first needed."""

from pathlib import Path

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.atomic import replacing_text
from hyperplane_gui.files.records import opening
from hyperplane_gui.files.scenes.json_text import json_pieces, read_json
from hyperplane_gui.model.document import Document, Slide

SUFFIX = ".hyperplane"


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_scene(path: Path, slide: Slide, progress: Progress = no_progress) -> None:
    save_slides(path, Document((slide,)), progress)


def save_slides(path: Path, document: Document, progress: Progress = no_progress) -> None:
    from hyperplane_gui.files.scenes.stored import stored_document

    value = stored_document(document, progress)
    with replacing_text(path) as file:
        file.writelines(json_pieces(value))
        file.write("\n")
        progress(1.0)


def load_scene(path: Path, progress: Progress = no_progress) -> Slide:
    """The file's first slide."""
    return load_slides(path, progress).slides[0]


def load_slides(path: Path, progress: Progress = no_progress) -> Document:
    from hyperplane_gui.files.scenes.stored import read_slides

    with opening(path):
        value = read_json(path, lambda done: progress(done / 2))
        slides = read_slides(value, path.stem, lambda done: progress((1 + done) / 2))
    return Document(tuple(slides), path.stem)
