"""The training bar: the buttons, the arithmetic of the update on show, and the timeline."""

from itertools import zip_longest

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.training_bar import caption_of, learner_on_show, pace_of, progress_of
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.playback import SPEEDS
from hyperplane_gui.ui.panels.train.offers import OfferButtons
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, label, named, row, with_role
from hyperplane_gui.ui.widgets.commands import Commands

_BUTTONS = ("restart", "back", "play", "step", "to_end")
_ROOMY = 2.3
"""The width that large type needs beside the timeline, in widths of the side panel."""
_WITHOUT_BUTTONS = 0.73
"""The share of its height that the bar keeps in lecture mode, where the talk bar has them."""
_LONGEST_SUM = 80
"""A sum of more characters has its result on a line of its own, where it is not cut off."""


class TrainingBar(Panel):
    def __init__(self, context: AppContext, commands: Commands, timeline: QWidget) -> None:
        super().__init__(context)
        with_role(self, "card").setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        buttons = {name: commands.button(name) for name in _BUTTONS}
        self._play = with_role(buttons["play"], "primary")
        self._speed = QSlider(Qt.Orientation.Horizontal)
        self._speed.setMaximum(len(SPEEDS) - 1)
        self._speed.setPageStep(1)
        named(self._speed, "speed", "Speed").setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._speed.valueChanged.connect(lambda index: context.store.set(speed=SPEEDS[index]))
        self._pace = named(label(role="muted"), "pace", "Steps a second")
        self._status = named(
            LiveLabel("caption", right=True, shrink=True), "run_status", "Place in the run"
        )
        self._headline = named(LiveLabel("heading", shrink=True), "headline", "What is happening")
        self._lines = [
            named(LiveLabel("arithmetic", shrink=True), f"arithmetic_{n}", f"Arithmetic, line {n}")
            for n in (1, 2, 3)
        ]
        self._speed_controls = QWidget()
        self._speed_controls.setLayout(row(label(" Speed", "muted"), self._speed, self._pace))
        top = row(*buttons.values(), self._speed_controls, self._status)
        top.setStretchFactor(self._status, 1)
        self._top = QWidget()
        self._top.setLayout(top)
        self._offers = OfferButtons(commands)
        last = row(self._lines[-1], self._offers, None)
        last.setStretch(0, 1000)  # The spacer keeps the buttons at the left if the line is hidden.
        words = column(self._headline, *self._lines[:-1], last, None, gap=3)
        self._timeline = timeline
        bottom = row(words, timeline, gap=16)
        bottom.setStretch(0, 3)
        bottom.setStretch(1, 2)
        self._box = column(self._top, bottom, gap=8)
        self.setLayout(self._box)
        self._sizes: object = None
        self._fit()
        self._needed = False
        self._came_trained = False
        """Whether this slide of a talk came up at a run's end. A slider only fits it again."""
        context.store.opened.connect(self._forget_need)
        context.store.panels.add(self._show_if_needed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _forget_need(self) -> None:
        self._needed = False
        head = self.context.state.playhead
        self._came_trained = bool(head and head.at_verdict and self.context.documents.talk)

    def _show_if_needed(self) -> None:
        """In lecture mode and early lessons it comes with a run, and stays until the next slide."""
        state = self.context.state
        if self.context.store.dragging:
            return  # The panes must not move under the pointer.
        head, direct = state.playhead, learner_on_show(state).direct
        stepped = head and not direct and not (self._came_trained and head.at_verdict)
        asked = state.playing or state.tool == "pick" or self.context.task_trains
        on_demand = state.theme_choice.lecture or self.context.hides("training")
        self._needed = on_demand and bool(self._needed or stepped or asked)
        self.setVisible(self._needed or not on_demand)

    def _fit(self) -> None:
        sizes = self.context.store.theme.sizes
        if sizes is not self._sizes:
            self._sizes, gap = sizes, round(sizes.gap)
            self._top.setHidden(lecture := self.context.state.theme_choice.lecture)
            self.setFixedHeight(round(sizes.training_bar * (_WITHOUT_BUTTONS if lecture else 1)))
            self._box.setContentsMargins(gap + gap // 2, gap, gap + gap // 2, gap // 2)
            self._speed.setFixedWidth(round(sizes.slider))
            self._play.setFixedWidth(round(sizes.field))

    def present(self, state: State) -> None:
        self._fit()
        sizes, direct = self.context.store.theme.sizes, learner_on_show(state).direct
        crowded = state.theme_choice.lecture and self.width() < _ROOMY * sizes.side_panel
        self._timeline.setHidden(crowded or direct)
        self._speed_controls.setHidden(direct)
        with QSignalBlocker(self._speed):
            self._speed.setValue(SPEEDS.index(state.speed))
        self._pace.setText(pace_of(state))
        self._status.setText(progress_of(state))
        caption = caption_of(state)
        self._headline.setText(caption.headline)
        # A remedy would change the settings that a lesson's task holds.
        self._offers.set_offers(() if state.playing or self.context.in_lesson else caption.offers)
        for line, text in zip_longest(self._lines, caption.wrapped_lines(_LONGEST_SUM)):
            line.setText(text or "")
        self._lines[-1].setVisible(bool(self._lines[-1].text()))
