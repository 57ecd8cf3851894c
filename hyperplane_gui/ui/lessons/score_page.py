"""The end of a practice set: the score, and how each exercise went."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.exercises.practice import Result, result_lines, right_count
from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.lessons.page import Page, Paragraph
from hyperplane_gui.ui.widgets.basic import column


class ScorePage(QWidget):
    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self._score, self._lines = Paragraph("practice_score", "strong"), Paragraph("score_lines")
        self._page = Page(controller, "score", column(self._score, self._lines, gap=12), column())
        self.setLayout(column(self._page))

    def show_slide(self, lesson: OpenDocument, results: dict[int, Result]) -> None:
        first = list(results.values()).count("right")
        self._page.show_slide(lesson, lesson.document.title, scored=True)
        self._page.set_done(done=True)
        self._score.set_text(
            f"{right_count(results)} of {lesson.index} right, {first} at the first try."
        )
        self._lines.set_text("\n".join(result_lines(lesson.document, results)))
        self._page.next.setFocus()
