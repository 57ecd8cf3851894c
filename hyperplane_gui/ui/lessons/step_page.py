"""One step of a lesson: what it says, and how its task stands."""

from hyperplane_gui.model.lessons.grading import grade
from hyperplane_gui.model.lessons.task import Task
from hyperplane_gui.model.open_document import OpenDocument
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.lessons.controller import LessonController
from hyperplane_gui.ui.lessons.page import Page, Paragraph
from hyperplane_gui.ui.slides.controls import SlideControls
from hyperplane_gui.ui.slides.prose import Prose
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, button, column, named, row, with_role
from hyperplane_gui.ui.widgets.formula import Formula


class StepPage(Panel):
    def __init__(self, controller: LessonController) -> None:
        super().__init__(controller.context)
        self._controller = controller
        self._text = Prose(controller.context, "step_text")
        self._formula = Formula(controller.context)
        self._formula.setObjectName("step_formula")
        self._panel = SlideControls(controller.context, "lesson")
        self._ask = Paragraph("task_ask", "strong")
        self._note = Paragraph("task_note")
        self._state = named(LiveLabel(shrink=True), "task_state", "How the task stands")
        self._hint = button("Hint", "task_hint", self.refresh)
        self._hint.setCheckable(True)
        self._show = button("Show me", "task_show", controller.show_me)
        body = column(self._text, self._formula, self._panel, gap=8)
        card = column(self._ask, self._note, self._state, row(self._hint, self._show, None))
        self._page = Page(controller, "step", body, card)
        self.setLayout(column(self._page))

    def show_slide(self, lesson: OpenDocument) -> None:
        slide = lesson.slide
        self._page.show_slide(lesson, lesson.document.title)
        self._text.set_text(slide.text)
        self._formula.set_latex(slide.formula)
        self._formula.setVisible(bool(slide.formula))
        self._ask.set_text(slide.task.ask if isinstance(slide.task, Task) else "")
        self._hint.setChecked(False)
        self.refresh()

    def present(self, state: State) -> None:
        lesson = self._controller.current
        if lesson is None:
            return
        title_above, text_above = self.context.lesson_heading
        self._page.hide_title(bool(title_above))
        self._text.setHidden(bool(text_above) or not lesson.slide.text)
        self._panel.present(lesson.slide.controls)
        if not isinstance(task := lesson.slide.task, Task):
            self._page.set_done(done=True)
            return
        status = grade(task, lesson.slide.scene, state)
        if status.met and self._controller.shown:
            words, role = "Shown. For the tick, Reset and do it yourself.", "muted"
        elif status.met:
            words, role = f"✓ Done. {status.detail}", "good"
        elif status.invalid:
            words, role = f"{status.detail}: undo, or Reset.", "bad"
        else:
            words, role = f"Not yet. {status.detail}", "muted"
        with_role(self._state, role).setText(words)
        hint = task.hint if self._hint.isChecked() else ""
        self._note.set_text(task.done if status.met else hint)
        for help_button in (self._hint, self._show):
            help_button.setHidden(status.met)
        self._page.set_done(status.met and not self._controller.shown)
