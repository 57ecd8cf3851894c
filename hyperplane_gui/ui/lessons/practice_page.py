"""One exercise: the question, the student's answer, and then the worked solution."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.terms.parser import MAX_LENGTH
from hyperplane_gui.model.exercises.exercise import Exercise
from hyperplane_gui.model.exercises.marking import mark
from hyperplane_gui.model.exercises.practice import right_count
from hyperplane_gui.model.exercises.reading import form
from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.lessons.page import Page, Paragraph
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role
from hyperplane_gui.ui.widgets.formula import Formula

_DECIMALS = "Give a decimal to two places or more."


class PracticePage(QWidget):
    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self._controller = controller
        self._given = Paragraph("exercise_given", "arithmetic")
        self._formula = Formula(controller.context)
        self._working = Paragraph("exercise_working")
        self._solution = QWidget()
        self._solution.setLayout(
            column(label("Worked solution", "strong"), self._formula, self._working)
        )
        self._question = Paragraph("exercise_question", "strong")
        self._answer = named(QLineEdit(maxLength=MAX_LENGTH), "answer", "Your answer")
        self._answer.setPlaceholderText("Your answer")
        self._answering = QWidget()
        check = button("Check", "check_answer", self._check_answer)
        show = button("Show me", "show_answer", controller.show_me)
        self._answering.setLayout(column(self._answer, row(check, show, None)))
        self._feedback = Paragraph("answer_state")
        body = column(self._given, self._question, self._solution, gap=12)
        card = column(self._answering, self._feedback)
        self._page = Page(controller, "exercise", body, card)
        self.setLayout(column(self._page))

    def show_slide(self, lesson: OpenDocument, exercise: Exercise) -> None:
        attempt = self._controller.attempt
        results = attempt.results if attempt else {}
        worked = lesson.index in results
        where = f"{lesson.document.title} · {right_count(results)} right"
        self._page.show_slide(lesson, where, scored=True)
        self._page.set_done(worked)
        self._given.set_text("\n".join(exercise.given))
        self._question.set_text("" if worked else f"{exercise.question} {exercise.rule}".strip())
        self._formula.set_latex(exercise.formula)
        self._working.set_text("\n".join(exercise.table_lines + exercise.working) if worked else "")
        self._solution.setVisible(worked)
        self._answer.clear()
        if not worked:
            self._show_feedback(f"Type {form(exercise.parts)}. {_DECIMALS}", "caption")
        elif results[lesson.index] != "shown":
            self._show_feedback(f"✓ Right: {exercise.stated}", "good")
        else:
            self._show_feedback(f"The answer is {exercise.stated}.", "")
        self._answering.setVisible(not worked)
        self._take_keyboard()

    def showEvent(self, event: QShowEvent) -> None:
        """The first exercise is set before this page is in the window."""
        if not event.spontaneous():
            self._take_keyboard()

    def _take_keyboard(self) -> None:
        (self._page.next if self._answering.isHidden() else self._answer).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter must end here, or the window would pass it to Next, which then has the keyboard."""
        entered = self._answer.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        event.setAccepted(entered)
        if entered:
            self._check_answer()

    def _check_answer(self) -> None:
        lesson = self._controller.current
        if not (lesson and isinstance(exercise := lesson.slide.task, Exercise)):
            return
        try:
            right, comment = mark(self._answer.text(), exercise)
        except InputError as error:
            self._show_feedback(str(error), "bad")
            return
        if right:
            self._controller.finish_exercise(answered=True)
        else:
            self._controller.miss_exercise()
            self._show_feedback(comment, "bad")
            self._answer.selectAll()

    def _show_feedback(self, words: str, role: str) -> None:
        with_role(self._feedback, role).set_text(words)
