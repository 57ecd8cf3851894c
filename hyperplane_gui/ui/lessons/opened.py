"""The lessons that have been opened from files, from one launch to the next."""

import json
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QSettings

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.records import plain, read_record

_SETTING = "opened_lessons"
_MOST = 40


class Listed(NamedTuple):
    """What the list shows of a lesson, without reading its file."""

    title: str
    steps: int
    path: str = ""
    part: str = ""

    @property
    def key(self) -> str:
        return f"own {self.title}"


def opened_lessons(preferences: QSettings) -> dict[str, Listed]:
    with suppress(ValueError, InputError):
        stored = json.loads(str(preferences.value(_SETTING, "[]")))
        return {one.key: one for one in read_record(tuple[Listed, ...], stored)}
    return {}


def remember_lesson(preferences: QSettings, lesson: Listed) -> None:
    listed = tuple((opened_lessons(preferences) | {lesson.key: lesson}).values())
    preferences.setValue(_SETTING, json.dumps(plain(listed[-_MOST:])))
