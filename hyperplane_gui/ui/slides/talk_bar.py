"""The few buttons that lecture mode keeps, so that a talk can be given with the mouse alone."""

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import Panel, label, named, row, with_role
from hyperplane_gui.ui.widgets.commands import Commands

_RUN = ("restart", "back", "play", "step", "to_end")
_ONLY_IN_A_RUN = ("restart", "back")
"""They are at the far left, so no other button moves when they come."""


class TalkBar(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._buttons = {}
        for name in (*_RUN, "pen", "arrow", "label", "erase", "last_slide", "next_slide"):
            button = self._buttons[name] = with_role(commands.button(name), "talk")
            button.setObjectName(f"talk_{name}")
        commands.actions["last_slide"].setIconText(" ‹ ")
        commands.actions["next_slide"].setIconText(" › ")
        self._place = named(label(role="caption"), "slide_number", "Which slide this is")
        *others, forward = self._buttons.values()
        box = row(*others, self._place, forward, gap=2)
        box.insertSpacing(len(_RUN), 16)
        self.setLayout(box)
        context.store.panels.add(self._follow)
        self.hide()

    def _follow(self) -> None:
        self.setVisible(self.context.state.theme_choice.lecture)

    def present(self, state: State) -> None:
        documents = self.context.documents
        deck, count = documents.own.history.present.deck, documents.slide_count
        self._place.setText(f"{deck.index + 1} / {count}" if deck else "")
        for part in (self._buttons["last_slide"], self._place, self._buttons["next_slide"]):
            part.setVisible(count > 1)
        may_start = self.context.task_trains or not self.context.hides("training")
        for name in _RUN:
            starts_a_run = may_start and name not in _ONLY_IN_A_RUN
            self._buttons[name].setVisible(state.playhead is not None or starts_a_run)
