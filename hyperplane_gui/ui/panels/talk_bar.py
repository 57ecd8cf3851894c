"""The few buttons that lecture mode keeps, so that a talk can be given with the mouse alone."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import Panel, label, named, row, with_role
from hyperplane_gui.ui.widgets.commands import Commands

_RUN = ("restart", "back", "play", "step", "to_end")
_ONLY_IN_A_RUN = ("restart", "back")
"""They are left of the others, so that none of those moves when they come."""
_TOOLS = ("pen", "arrow", "label", "erase")
_GAP = 16


class TalkBar(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._buttons = {}
        for name in (*_TOOLS, *_RUN, "last_slide", "next_slide"):
            button = self._buttons[name] = with_role(commands.button(name), "talk")
            button.setObjectName(f"talk_{name}")
        commands.actions["last_slide"].setIconText(" ‹ ")
        commands.actions["next_slide"].setIconText(" › ")
        self._place = named(label(role="caption"), "slide_number", "Which slide this is")
        buttons = self._buttons
        self.tools = QWidget()
        """At the far left, so that they can give way to a notice and no other button moves."""
        self.tools.setLayout(row(*(buttons[name] for name in _TOOLS), gap=2))
        slides = row(buttons["last_slide"], self._place, buttons["next_slide"], gap=2)
        run = row(*(buttons[name] for name in _RUN), gap=2)
        self._rest = row(run, slides, gap=_GAP)
        self.setLayout(row(self.tools, self._rest, gap=_GAP))
        context.store.panels.add(self._follow)
        self.hide()

    @property
    def full_width(self) -> int:
        """With the tools, whether or not they are shown."""
        return self.tools.sizeHint().width() + _GAP + self._rest.sizeHint().width()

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
