"""The Lesson tab: the list of lessons, a step, an exercise or a score."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.lessons.lesson_list import LessonList
from hyperplane_gui.ui.lessons.practice_page import PracticePage
from hyperplane_gui.ui.lessons.score_page import ScorePage
from hyperplane_gui.ui.lessons.step_page import StepPage
from hyperplane_gui.ui.widgets.basic import column


class LessonTab(QWidget):
    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self._controller = controller
        self._list = LessonList(controller)
        self._step, self._practice = StepPage(controller), PracticePage(controller)
        self._score = ScorePage(controller)
        self.setLayout(column(self._list, self._step, self._practice, self._score))
        controller.context.documents.switched.connect(self._choose_page)
        self._choose_page()

    def _choose_page(self) -> None:
        lesson = self._controller.current
        task = lesson.slide.task if lesson else None
        scored = self._controller.asking and task is None
        self._score.setVisible(scored)
        self._list.setVisible(lesson is None)
        self._step.setVisible(lesson is not None and not (scored or isinstance(task, Exercise)))
        self._practice.setVisible(isinstance(task, Exercise))
        if lesson is None:
            self._list.present()
        elif isinstance(task, Exercise):
            self._practice.show_slide(lesson, task)
        elif scored and self._controller.attempt:
            self._score.show_slide(lesson, self._controller.attempt.results)
        else:
            self._step.show_slide(lesson)
