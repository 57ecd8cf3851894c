"""The heading of a section that opens and closes with an overlay."""

from hyperplane_gui.model.display import Overlay
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.commands.view import toggle_overlay
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.widgets import Panel, button, column


class OverlayHeading(Panel):
    def __init__(self, desk: Desk, title: str, overlay: Overlay) -> None:
        super().__init__(desk)
        self._title, self._overlay = title, overlay
        name = f"{overlay}_heading"
        self._button = button(title, name, lambda: toggle_overlay(desk, overlay), "fold")
        self.setLayout(column(self._button))

    def present(self, state: State) -> None:
        self._button.setText(f"{self._title}  {'−' if state.shows(self._overlay) else '+'}")
