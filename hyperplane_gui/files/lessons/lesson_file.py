"""Lesson files: TOML that is only ever read as data. The format is in docs/lessons.md."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.files.records import opening, require
from hyperplane_gui.model.document import Document

_FOLDER = Path(__file__).parents[2] / "assets" / "lessons"
_MAX_BYTES = 200_000


@cache
def _tops() -> dict[str, dict[str, Any]]:
    """By file name. The menu needs these at start-up, so only the top of each file is parsed."""
    return {
        path.stem: tomllib.loads(path.read_text("utf-8").partition("[[steps]]")[0])
        for path in sorted(_FOLDER.glob("*.toml"))
    }


def built_in_titles() -> dict[str, str]:
    return {name: top["title"] for name, top in _tops().items()}


def built_in_part(name: str) -> str:
    return str(_tops()[name]["part"])


@cache
def built_in_steps(name: str) -> int:
    """Counted without parsing, since reading every lesson would hold up the list of them."""
    return (_FOLDER / f"{name}.toml").read_text("utf-8").splitlines().count("[[steps]]")


@cache
def built_in(name: str) -> Document:
    from hyperplane_gui.files.lessons.steps import lesson_from

    return lesson_from(_read_toml(_FOLDER / f"{name}.toml"))


def load_lesson(
    path: Path, check_formula: Callable[[str], None], progress: Progress = no_progress
) -> Document:
    """Read someone's own lesson, and try out each formula and each task in it."""
    from hyperplane_gui.files.lessons.steps import lesson_from, try_out

    with opening(path):
        lesson = lesson_from(_read_toml(path))
        try_out(lesson, check_formula, progress)
    return lesson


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
