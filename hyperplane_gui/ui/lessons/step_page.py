"""One step of a lesson: what it says, and how its task stands."""

from hyperplane_gui.model.lessons.places import InLesson
from hyperplane_gui.model.lessons.tasks import judge
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.lessons.classroom import Classroom
from hyperplane_gui.ui.lessons.embedded import EmbeddedPanel
from hyperplane_gui.ui.lessons.page import Page, Paragraph
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, button, column, named, row, with_role
from hyperplane_gui.ui.widgets.formula import Formula


class StepPage(Panel):
    def __init__(self, room: Classroom) -> None:
        super().__init__(room.context)
        self._room = room
        self._text = Paragraph("step_text")
        self._formula = Formula(room.context)
        self._formula.setObjectName("step_formula")
        self._panel = EmbeddedPanel(room.context)
        self._ask = Paragraph("task_ask", "strong")
        self._note = Paragraph("task_note")
        self._state = named(LiveLabel(shrink=True), "task_state", "How the task stands")
        self._hint = button("Hint", "task_hint", self.refresh)
        self._hint.setCheckable(True)
        show = button("Show me", "task_show", room.show_me)
        body = column(self._text, self._formula, self._panel, gap=8)
        card = column(self._ask, self._note, self._state, row(self._hint, show, None))
        self._page = Page(room, "step", body, card)
        self.setLayout(column(self._page))

    def turn_to(self, place: InLesson) -> None:
        step = place.step
        self._page.turn_to(place, place.lesson.title, step.title, card=step.task is not None)
        self._text.say(step.text)
        self._formula.set_latex(step.formula)
        self._formula.setVisible(bool(step.formula))
        self._panel.present(step.panel)
        self._ask.say(step.task.ask if step.task else "")
        self._hint.setChecked(False)
        self.refresh()

    def present(self, state: State) -> None:
        place = self._room.place
        if not isinstance(place, InLesson):
            return
        if not (task := place.step.task):
            self._page.mark(done=True)
            return
        verdict = judge(task, place.step.scene, state)
        if verdict.met:
            words, role = f"✓ Done. {verdict.remark}", "good"
        elif verdict.astray:
            words, role = f"{verdict.remark}: undo, or Reset.", "bad"
        else:
            words, role = f"Not yet. {verdict.remark}", "muted"
        with_role(self._state, role).setText(words)
        note = task.done if verdict.met else task.hint * self._hint.isChecked()
        self._note.say(note)
        self._hint.setEnabled(not verdict.met)
        self._page.mark(verdict.met)
