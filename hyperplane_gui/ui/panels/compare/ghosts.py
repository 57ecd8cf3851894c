"""The pinned classifiers."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.model import edits
from hyperplane_gui.model.scene import Ghost
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import one_line_equation
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, button, column, label, row
from hyperplane_gui.ui.widgets.commands import Commands

_ABOUT = "A ghost keeps the present weights on show in both panes while you try others."


class Ghosts(Panel):
    def __init__(self, context: AppContext, commands: Commands) -> None:
        super().__init__(context)
        self._rows: dict[Ghost, QWidget] = {}
        heading = row(label("Ghosts", "strong"), None, commands.link("pin", "Pin as a ghost"))
        self._list = column(heading, label(_ABOUT, "caption", wrap=True), gap=1)
        self._body = QWidget()
        self._body.setLayout(self._list)
        self.setLayout(column(self._body))

    def present(self, state: State) -> None:
        self._body.setVisible(state.scene.has_one_w)
        ghosts = dict.fromkeys(state.scene.ghosts)
        if list(ghosts) == list(self._rows):
            return
        for line in self._rows.values():
            line.setParent(None)
            line.deleteLater()
        self._rows = {ghost: self._row(index, ghost) for index, ghost in enumerate(ghosts)}

    def _row(self, index: int, ghost: Ghost) -> QWidget:
        def unpin() -> None:
            self.context.store.edit(edits.unpin(self.context.state.scene, ghost), "remove a ghost")

        name, remove = LiveLabel("muted"), button("Remove", f"unpin_{index + 1}", unpin, "quiet")
        name.setText(ghost.name)
        state = self.context.state
        name.setToolTip(one_line_equation(state, state.scene.with_weights(ghost.weights).assess()))
        remove.setAccessibleName(f"Remove {ghost.name}")
        box = row(name, remove)
        box.setStretchFactor(name, 1)
        line = QWidget()
        line.setLayout(box)
        self._list.addWidget(line)
        return line
