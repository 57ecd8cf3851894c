"""Lesson files: TOML that is only ever read as data. The format is in docs/lessons.md."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.lessons.checks import check_task_can_be_done, check_text, step_checks
from hyperplane_gui.files.lessons.conversion import with_step
from hyperplane_gui.files.lessons.schema import LessonRecord, StepRecord
from hyperplane_gui.files.records import read_record, require
from hyperplane_gui.files.scenes.scene_file import read_slide
from hyperplane_gui.model.document import Document, Slide
from hyperplane_gui.model.view.weight_views import WEIGHT_PANE

_FOLDER = Path(__file__).parents[2] / "assets" / "lessons"
_MAX_BYTES = 200_000
_MOST_STEPS = 40
_SCENE_VERSION = 1
"""A step's scene and display are written as in this version of the scene format."""


@cache
def built_in_titles() -> dict[str, str]:
    """By file name. The menu needs these at start-up, so only the top of each file is parsed."""
    tops = {
        path.stem: path.read_text("utf-8").partition("\n")[0] for path in _FOLDER.glob("*.toml")
    }
    return {name: tomllib.loads(tops[name])["title"] for name in sorted(tops)}


@cache
def built_in(name: str) -> Document:
    return _lesson(_read_toml(_FOLDER / f"{name}.toml"))


def load_lesson(
    path: Path, check_formula: Callable[[str], None], progress: Progress = no_progress
) -> Document:
    """Read someone's own lesson, and try out each formula and each task in it."""
    try:
        lesson = _lesson(_read_toml(path))
        for index, step in enumerate(lesson.slides):
            progress(index / len(lesson.slides))
            with _in_step(index):
                if step.formula:
                    check_formula(step.formula)
                check_task_can_be_done(step, progress)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {str(error.strerror).lower()}.") from error
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error
    return lesson


@contextmanager
def _in_step(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in step {index + 1}, {error}") from error


def _read_toml(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(_MAX_BYTES + 1)
    require(len(content) <= _MAX_BYTES, "it", f"is larger than {_MAX_BYTES // 1000} kB")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"it is not valid TOML: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError("it is damaged or is not a lesson (it is not TOML in UTF-8).") from error


def _lesson(table: dict[str, Any]) -> Document:
    lesson = read_record(LessonRecord, table | {"steps": []})
    check_text(lesson.title, "title")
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
    return Document(tuple(steps), lesson.title)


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
