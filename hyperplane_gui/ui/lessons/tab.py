"""The Lesson tab: the list of lessons, a step or an exercise."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.lessons.places import InLesson, InPractice
from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.lessons.lesson_list import LessonList
from hyperplane_gui.ui.lessons.practice_page import PracticePage
from hyperplane_gui.ui.lessons.step_page import StepPage
from hyperplane_gui.ui.widgets.basic import column


class LessonTab(QWidget):
    def __init__(self, room: Classroom, open_file: Callable[[], None]) -> None:
        super().__init__()
        self._room = room
        self._list = LessonList(room, open_file)
        self._step, self._practice = StepPage(room), PracticePage(room)
        self.setLayout(column(self._list, self._step, self._practice))
        room.moved.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        place = self._room.place
        self._list.setVisible(place is None)
        self._step.setVisible(isinstance(place, InLesson))
        self._practice.setVisible(isinstance(place, InPractice))
        if isinstance(place, InLesson):
            self._step.turn_to(place)
        elif isinstance(place, InPractice):
            self._practice.turn_to(place)
        else:
            self._list.present()
