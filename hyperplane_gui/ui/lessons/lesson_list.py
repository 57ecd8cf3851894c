"""The list of lessons with the progress in each, and the way in to practice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox, QWidget

from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.lessons.page import scrolling
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role

_LAST_SET = 999_999


def entry(number: int, title: str) -> tuple[str, str]:
    """A lesson's name for automation, and its text on a button or in a menu."""
    return f"lesson_{number}", f"{number}. {title}".replace("&", "&&")


class LessonList(QWidget):
    def __init__(self, room: Classroom, open_file: Callable[[], None]) -> None:
        super().__init__()
        self._room = room
        self._tallies: dict[str, QLabel] = {}
        self._list = column(gap=0)
        seed = named(QSpinBox(minimum=1, maximum=_LAST_SET), "practice_set", "Set number")
        seed.setAlignment(Qt.AlignmentFlag.AlignRight)
        seed.valueChanged.connect(self._choose_set)
        seed.lineEdit().returnPressed.connect(room.practise)
        practise = button("Practise", "practise_button", room.practise)
        self.setLayout(
            column(
                row(
                    label("Lessons", "heading"),
                    None,
                    button("Open a lesson…", "open_lesson_button", open_file, "quiet"),
                ),
                label("Your own scene is kept, and comes back when you leave.", "caption", True),
                scrolling(column(self._list, None)),
                label("Practice", "heading"),
                label(
                    "Ten exercises. One set number gives everyone the same ten.", "caption", True
                ),
                row(label("Set"), seed, None, practise),
            )
        )

    def _choose_set(self, seed: int) -> None:
        self._room.seed = seed

    def present(self) -> None:
        for key, lesson in self._room.lessons.items():
            if key not in self._tallies:
                self._add(key, lesson.title)
            steps = range(len(lesson.steps))
            done = len(self._room.progress.done(key).intersection(steps))
            tally = with_role(self._tallies[key], "good" if done == len(steps) else "caption")
            tally.setText("✓" if done == len(steps) else f"{done}/{len(steps)}")

    def _add(self, key: str, title: str) -> None:
        name, text = entry(len(self._tallies) + 1, title)
        start = button(text, f"{name}_button", partial(self._room.begin, key), "entry")
        start.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tallies[key] = named(label(), f"{name}_progress", f"Steps done: {title}")
        line = row(start, self._tallies[key])
        line.setStretchFactor(start, 1)
        self._list.addLayout(line)
