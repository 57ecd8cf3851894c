"""Loading any file that holds slides: a scene file or a lesson."""

from pathlib import Path

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.files.lessons.lesson_file import load_lesson
from hyperplane_gui.files.scenes.scene_file import is_scene, load_slides
from hyperplane_gui.model.document import Document


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def is_document(path: Path) -> bool:
    return is_scene(path) or is_lesson(path)


def load_document(path: Path, progress: Progress = no_progress) -> Document:
    """A lesson's formulas are not tried out, since that needs Qt."""
    if is_lesson(path):
        return load_lesson(path, lambda formula: None, progress)
    return load_slides(path, progress)
