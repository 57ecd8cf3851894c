"""A main pane under its title, with the choice of what it shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from hyperplane_gui.model import edits
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.fitting import PANES, shown_panes
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
from hyperplane_gui.ui.commands.data import toggle_standardised
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.views import view_in
from hyperplane_gui.ui.widgets.basic import (
    LiveLabel,
    Panel,
    button,
    column,
    label,
    menu_button,
    named,
    row,
    with_role,
)


class PaneCard(Panel):
    def __init__(self, context: AppContext, spec: PaneSpec[ViewSpec], menu: QMenu) -> None:
        super().__init__(context)
        with_role(self, "card").setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._spec = spec
        self._pane: Pane | None = None
        self._title = label(spec.title, "heading")
        self._menu_button = menu_button("", f"{spec.key}_view", menu)
        self._menu_button.setAccessibleName(f"View of {spec.title.lower()}")
        self._subtitle = LiveLabel("caption", right=True, shrink=True)
        named(self._subtitle, f"{spec.key}_subtitle", f"About {spec.title.lower()}")
        self._offer = button("", f"{spec.key}_offer", self._accept_offer, "quiet")
        self._offer.setAccessibleName("Go to the solutions")
        undo = partial(toggle_standardised, context)
        self._chip = button("standardised  ×", f"{spec.key}_standardised", undo, "chip")
        self._chip.setAccessibleName("Standardised. Go back to the numbers as given")
        self._chip.setToolTip(
            "Each feature is shifted and scaled to z = (x − mean) / deviation, and the weights "
            "apply to z.\nClick to use the numbers as given."
        )

        gap = round(context.store.theme.sizes.gap)
        header = row(self._title, self._menu_button, self._chip, self._subtitle, self._offer)
        header.setStretchFactor(self._subtitle, 1)
        header.setContentsMargins(gap, 0, gap, 0)
        self._box = column(header, gap=2)
        self._box.setContentsMargins(gap // 2, gap, gap // 2, gap // 2)
        self.setLayout(self._box)
        # The header gives way to the pane's width, and never makes the window wider.
        self.setMinimumWidth(round(context.store.theme.sizes.small_plot))
        if not spec.optional:
            self._build_pane()

    @property
    def pane(self) -> Pane:
        """An optional pane is built when it is first wanted, to keep start-up short."""
        return self._pane or self._build_pane()

    def _build_pane(self) -> Pane:
        spec = self._spec
        self._pane = pane = Pane(
            self.context, partial(view_in, spec), f"{spec.key}_pane", spec.title
        )
        pane.setMinimumHeight(round(self.context.store.theme.sizes.small_plot))
        self._box.addWidget(pane, stretch=1)
        self.setTabOrder(self._offer, pane)
        return pane

    def set_open(self, is_open: bool) -> None:
        if is_open and not self._pane:
            self._build_pane()
        self.setVisible(is_open)

    def present(self, state: State) -> None:
        if not self._spec.is_open(state.display):
            return
        self._title.setText(self._spec.title_in(state))
        view, lecture = self._spec.view(state), state.theme_choice.lecture
        # A pane that is shown alone says what the first pane would say of the whole scene.
        lead = PANES[0] if shown_panes(state.display) == [self._spec.key] else self._spec
        # It is the terms that are standardised, and data space shows none of them.
        of_terms = state.scene.term_map and state.display.third_view
        shows_units = self._spec.optional if of_terms else lead.shows_samples
        has_chip = shows_units and state.scene.standardization is not None
        offer = None if state.playing or self.context.store.dragging else view.offer(state)

        # Beside two other panes there is not room for everything, so the least needed goes first.
        gap = round(self.context.store.theme.sizes.gap)
        room = self.width() - self._title.sizeHint().width() - 7 * gap
        room -= self._chip.sizeHint().width() + gap if has_chip else 0

        def fitting(*texts: str) -> str:
            nonlocal room
            for text in texts:
                if (width := self._offer.fontMetrics().horizontalAdvance(text)) <= room:
                    room -= width + gap * bool(text)
                    return text
            return ""

        self._present_caption(fitting(view.caption(state)))
        offered = fitting(offer[0], "Solutions") if offer else ""
        self._subtitle.setText("" if lecture or offer or has_chip else fitting(view.subtitle))
        self._chip.setVisible(has_chip)
        self._offer.setVisible(bool(offered))
        self._offer.setText(offered)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _present_caption(self, caption: str) -> None:
        """Under a drag the button keeps spare width, so that each new b needs no new layout."""
        self._menu_button.setText(caption)
        store, wanted = self.context.store, self._menu_button.sizeHint()
        if not caption:
            wanted.setWidth(wanted.height())  # Qt gives an empty button the room of four letters.
        spare = round(store.theme.sizes.row) if store.dragging else 0
        if not 0 <= self._menu_button.maximumWidth() - wanted.width() <= 3 * spare:
            self._menu_button.setFixedSize(wanted.width() + spare, wanted.height())

    def _accept_offer(self) -> None:
        state = self.context.state
        if offer := self._spec.view(state).offer(state):
            self.context.store.edit(edits.set_weights(state.scene, offer[1]), "change the slice")
            self.context.store.show(weight_range=None)
