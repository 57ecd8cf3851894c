"""Which steps of each lesson are done, from one launch to the next."""

import re
from urllib.parse import quote

from PySide6.QtCore import QSettings

_FIRST_KEYS = {"12-no-line": "11-no-line", "13-learners": "12-learners"}
"""These lessons had other numbers in the first release, and keep the progress made under them."""


class LessonProgress:
    def __init__(self, preferences: QSettings) -> None:
        self._preferences = preferences
        self._known: dict[str, frozenset[int]] = {}

    def done(self, key: str) -> frozenset[int]:
        """The steps that are done, from 0."""
        if key not in self._known:
            saved = str(self._preferences.value(_setting(key), ""))
            self._known[key] = frozenset(map(int, re.findall(r"\d{1,3}", saved)))
        return self._known[key]

    def record(self, key: str, index: int) -> None:
        done = self._known[key] = self.done(key) | {index}
        self._preferences.setValue(_setting(key), " ".join(map(str, sorted(done))))


def _setting(key: str) -> str:
    return f"lessons/{quote(_FIRST_KEYS.get(key, key), safe='')}"
