"""One exercise: the question, the student's answer, and then the worked solution."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from hyperplane_gui.errors import InputError
from hyperplane_gui.model.lessons.answers import is_right
from hyperplane_gui.model.lessons.exercises import written
from hyperplane_gui.model.lessons.places import InPractice
from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.lessons.page import Page, Paragraph
from hyperplane_gui.ui.widgets.basic import button, column, label, named, row, with_role
from hyperplane_gui.ui.widgets.formula import Formula

_HOW = "Fractions are welcome. Give a decimal to two places or more."


class PracticePage(QWidget):
    def __init__(self, room: Classroom) -> None:
        super().__init__()
        self._room = room
        self._given = Paragraph("exercise_given", "arithmetic")
        self._formula = Formula(room.context)
        self._working = Paragraph("exercise_working")
        self._solution = QWidget()
        self._solution.setLayout(
            column(label("Worked solution", "strong"), self._formula, self._working)
        )
        self._question = Paragraph("exercise_question", "strong")
        self._answer = named(QLineEdit(maxLength=80), "answer", "Your answer")
        self._answer.setPlaceholderText("Your answer")
        self._answering = QWidget()
        check = button("Check", "check_answer", self._mark)
        show = button("Show me", "show_answer", room.show_me)
        self._answering.setLayout(row(self._answer, check, show))
        self._verdict = Paragraph("answer_state")
        body = column(self._given, self._question, self._solution, gap=12)
        card = column(self._answering, self._verdict)
        self._page = Page(room, "exercise", body, card)
        self.setLayout(column(self._page))

    def turn_to(self, place: InPractice) -> None:
        exercise, worked = place.exercise, place.worked
        where = f"Set {place.seed} · {len(place.right)} right"
        self._page.turn_to(place, where, exercise.title)
        self._page.mark(worked)
        self._given.say("\n".join(exercise.given))
        self._question.say(exercise.question)
        self._formula.set_latex(exercise.formula)
        self._working.say("\n".join(exercise.working) if worked else "")
        self._solution.setVisible(worked)
        self._answer.clear()
        if not worked:
            self._say(_HOW, "caption")
        elif place.index in place.right:
            self._say(f"✓ Right: {written(*exercise.answer)}", "good")
        else:
            self._say(f"The answer is {written(*exercise.answer)}.", "")
        self._answering.setVisible(not worked)
        (self._page.next if worked else self._answer).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter must end here, or the window would pass it to Next, which then has the keyboard."""
        entered = self._answer.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        event.setAccepted(entered)
        if entered:
            self._mark()

    def _mark(self) -> None:
        if not isinstance(place := self._room.place, InPractice):
            return
        try:
            right = is_right(self._answer.text(), place.exercise.answer)
        except InputError as error:
            self._say(str(error), "bad")
            return
        if right:
            self._room.accept_answer()
        else:
            self._say("Not quite. Check the signs, and try again.", "bad")
            self._answer.selectAll()

    def _say(self, words: str, role: str) -> None:
        with_role(self._verdict, role).say(words)
