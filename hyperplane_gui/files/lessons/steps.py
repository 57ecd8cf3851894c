"""From the tables of a lesson file to its slides."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.lessons.checks import check_task_can_be_done, check_text, step_checks
from hyperplane_gui.files.lessons.conversion import with_step
from hyperplane_gui.files.lessons.schema import LessonRecord, StepRecord
from hyperplane_gui.files.records import read_record, require
from hyperplane_gui.files.scenes.stored import read_slide
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE

_MOST_STEPS = 40
_SCENE_VERSION = 1
"""A step's scene and display are written as in this version of the scene format."""


def lesson_from(table: dict[str, Any]) -> Document:
    lesson = read_record(LessonRecord, table | {"steps": []})
    check_text(lesson.title, "title")
    if lesson.part:
        check_text(lesson.part, "part")
    tables = table.get("steps")
    wanted = f"must be 1 to {_MOST_STEPS} tables, each headed [[steps]]"
    require(isinstance(tables, list) and 1 <= len(tables) <= _MOST_STEPS, "steps", wanted)
    hidden = {} if lesson.weight_space else {"hidden_panes": [WEIGHT_PANE.key]}
    steps, inherited = [], dict[str, Any]()
    for index, one in enumerate(table["steps"]):
        require(isinstance(one, dict), "steps", wanted)
        with _in_step(index):
            inherited = _scene_and_display(one, inherited)
            shown = inherited | {"display": hidden | inherited["display"]}
            steps.append(_step(one, shown, lesson.title))
    return Document(tuple(steps), lesson.title, lesson.part, lesson.hide)


def _scene_and_display(table: dict[str, Any], before: dict[str, Any]) -> dict[str, Any]:
    """A step's scene and display. Unless it brings samples, they build on the step before."""
    given = {part: table.get(part, {}) for part in ("scene", "display")}
    for part, keys in given.items():
        require(isinstance(keys, dict), part, "must be a set of keys and values")
    kept = {} if "samples" in given["scene"] else before
    return {part: kept.get(part, {}) | keys for part, keys in given.items()}


def _step(table: dict[str, Any], inherited: dict[str, Any], title: str) -> Slide:
    scene = dict(inherited["scene"])
    if isinstance(settings := scene.get("settings", {}), dict):
        scene["settings"] = {"start": "screen"} | settings
    slide = read_slide(inherited | {"version": _SCENE_VERSION, "scene": scene}, title, no_progress)
    rest = {key: value for key, value in table.items() if key not in inherited}
    return with_step(slide, read_record(StepRecord, rest, checks=step_checks(slide.scene)))


def try_out(lesson: Document, check_formula: Callable[[str], None], progress: Progress) -> None:
    """Raise InputError unless each formula can be drawn and each task can be done."""
    for index, step in enumerate(lesson.slides):
        progress(index / len(lesson.slides))
        with _in_step(index):
            if step.formula:
                check_formula(step.formula)
            check_task_can_be_done(step, progress)


@contextmanager
def _in_step(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in step {index + 1}, {error}") from error
