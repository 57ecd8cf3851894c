"""The window's way in to lessons and practice: their menu and their tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hyperplane_gui.files.lessons.lesson_file import built_in_titles
from hyperplane_gui.model.lessons.places import InLesson
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.documents.prompts import file_to_open
from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.lessons.lesson_list import entry
from hyperplane_gui.ui.lessons.tab import LessonTab
from hyperplane_gui.ui.widgets.commands import Command, Menu


class Teacher:
    def __init__(self, context: AppContext) -> None:
        self.room = Classroom(context)

    def menu(self) -> Menu:
        room = self.room

        def running(_: State) -> bool:
            return room.place is not None

        lessons = [
            Command(*entry(number, title), partial(room.begin, key))
            for number, (key, title) in enumerate(built_in_titles().items(), 1)
        ]
        return Menu(
            "lessons",
            "&Lessons",
            [
                *lessons,
                None,
                Command("practise", "Practice", room.practise),
                Command("open_lesson", "Open a lesson…", self._open),
                None,
                Command("next_step", "Next step", partial(room.turn, 1), "PgDown", "", running),
                Command("last_step", "Previous step", partial(room.turn, -1), "PgUp", "", running),
                Command("show_me", "Show me", room.show_me, "Ctrl+M", "", running),
                Command("leave_lesson", "Leave the lesson", room.leave, enabled=running),
            ],
        )

    def manage(self, weight_space: QWidget) -> None:
        """Hide this pane during a lesson that does without it."""

        def follow() -> None:
            place = self.room.place
            weight_space.setHidden(isinstance(place, InLesson) and not place.lesson.weight_space)

        self.room.moved.connect(follow)

    def tab(self) -> QWidget:
        return LessonTab(self.room, self._open)

    def _open(self) -> None:
        if path := file_to_open(self.room.context, "Lessons (*.toml);;All files (*)"):
            self.room.open_file(path)
