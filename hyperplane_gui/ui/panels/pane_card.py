"""A main pane under its title, with the choice of what it shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu

from hyperplane_gui.model import edits
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.pane_notes import way_to_solutions
from hyperplane_gui.model.text.training_bar import boundary_equation
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.spaces import WEIGHT_SPACE, Space
from hyperplane_gui.ui.widgets.basic import (
    LiveLabel,
    Panel,
    button,
    column,
    label,
    named,
    row,
    with_role,
)


class PaneCard(Panel):
    def __init__(self, context: AppContext, space: Space, aspects: QMenu) -> None:
        super().__init__(context)
        with_role(self, "card").setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._space = space
        self.pane = Pane(context, space.view, f"{space.name}_pane", space.title)
        self.pane.setMinimumHeight(round(context.store.theme.sizes.small_plot))
        self._aspect = button("", f"{space.name}_aspect", lambda: None, "quiet menu")
        self._aspect.setAccessibleName(f"View of {space.title.lower()}")
        self._aspect.setMenu(aspects)
        self._subtitle = LiveLabel("caption", right=True, shrink=True)
        named(self._subtitle, f"{space.name}_motto", f"About {space.title.lower()}")
        self._offer = button("", f"{space.name}_offer", self._go_to_solutions, "primary")
        self._offer.setAccessibleName("Go to the solutions")

        gap = round(context.store.theme.sizes.gap)
        header = row(label(space.title, "heading"), self._aspect, self._subtitle)
        header.setStretchFactor(self._subtitle, 1)
        header.setContentsMargins(gap, 0, gap, 0)
        body = QGridLayout()
        body.addWidget(self.pane, 0, 0, 3, 1)
        body.addWidget(self._offer, 1, 0, Qt.AlignmentFlag.AlignCenter)
        for index, stretch in enumerate((1, 0, 5)):
            body.setRowStretch(index, stretch)
        box = column(header, body, gap=2)
        box.setContentsMargins(gap // 2, gap, gap // 2, gap // 2)
        self.setLayout(box)

    def present(self, state: State) -> None:
        self._present_aspect(self._space.aspect(state))
        self._present_subtitle(state)
        offered = self._space is WEIGHT_SPACE and not (state.display.globe or state.playing)
        way = way_to_solutions(state) if offered and not self.context.store.dragging else None
        self._offer.setVisible(way is not None)
        self._offer.setText(way[0] if way else "")

    def _present_aspect(self, aspect: str) -> None:
        """Under a drag the button keeps spare room, so that each value of b needs no new layout."""
        self._aspect.setText(aspect)
        store, wanted = self.context.store, self._aspect.sizeHint()
        spare = round(store.theme.sizes.row) if store.dragging else 0
        if not 0 <= self._aspect.maximumWidth() - wanted.width() <= 3 * spare:
            self._aspect.setFixedSize(wanted.width() + spare, wanted.height())
        self._aspect.setVisible(bool(aspect))

    def _present_subtitle(self, state: State) -> None:
        """An audience has no Inspect tab, so it gets the equation in place of the mottoes."""
        text = self._space.subtitle(state)
        if state.theme_choice.lecture:
            text = "" if self._space is WEIGHT_SPACE else boundary_equation(state.scene)
        with_role(self._subtitle, "equation" if state.theme_choice.lecture else "caption").setText(
            text
        )

    def _go_to_solutions(self) -> None:
        if way := way_to_solutions(self.context.state):
            self.context.store.edit(
                edits.set_weights(self.context.state.scene, way[1]), "change the slice"
            )
            self.context.store.show(weight_range=None)
