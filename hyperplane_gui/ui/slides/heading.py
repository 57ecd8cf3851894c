"""The top of the screen in lecture mode: the title, the equation, a short text and its controls."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from hyperplane_gui.model.document import SlideControl
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import equation_lines, equation_size
from hyperplane_gui.model.text.held_out import held_out_verdict
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.slides.prose import Prose
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, named, row

if TYPE_CHECKING:
    from hyperplane_gui.ui.slides.controls import SlideControls

_BESIDE_THE_TITLE = 3
"""The most features whose equation shares the title's row."""
_TERMS_A_ROW = 8
_MOST_ROWS = 2
_CONTROL_WIDTH = 0.85
"""As a share of the side panel's."""


class Heading(Panel):
    """An audience has no Inspect tab to read the equation or the held-out mistakes from."""

    def __init__(self, context: AppContext, asking: Callable[[], bool]) -> None:
        """It is hidden while `asking`, since the equation may be an exercise's answer."""
        super().__init__(context)
        self._asking = asking
        self._title = Prose(context, "slide_title", "title", bold=True)
        policy = self._title.sizePolicy()
        policy.setHorizontalPolicy(policy.Policy.Preferred)
        self._title.setSizePolicy(policy)
        self._lines = [
            named(
                LiveLabel("equation", right=True, shrink=True),
                f"lecture_equation_{n}",
                f"The equation, line {n}",
            )
            for n in range(1, _MOST_ROWS + 1)
        ]
        self._top = row(self._title, column(*self._lines, gap=0))
        self._text = Prose(context, "slide_short_text", "heading")
        self._text.hide()
        self._held_out = named(
            LiveLabel("heading", shrink=True), "lecture_held_out", "Held-out mistakes"
        )
        self._controls: SlideControls | None = None
        self._below = row(column(self._text, self._held_out, gap=0), gap=24)
        self._below.setStretch(0, 1)
        whole = column(self._top, self._below, gap=0)
        whole.setContentsMargins(6, 0, 6, 0)
        self.setLayout(whole)
        self._shape: object = None
        context.store.panels.add(self._follow)
        self.hide()

    def _follow(self) -> None:
        self.setVisible(self.context.state.theme_choice.lecture and not self._asking())

    def present(self, state: State) -> None:
        slide = self.context.documents.slide
        title, text = self.context.lesson_heading
        self._present_top(state, slide.title if slide else title)
        is_here = slide and not slide.needs_side_panel(state.display)
        text, controls = (slide.text, slide.controls) if slide and is_here else (text, ())
        if text != self._text.text():
            self._text.set_text(text)
        self._present_controls(controls)
        # A step that trains has the training bar, which says the same.
        held = None if self.context.task_trains else state.held_out
        self._held_out.setVisible(held is not None)
        if held:
            self._held_out.setText(held_out_verdict(state.scene_assessment, held.scene_assessment))

    def _present_top(self, state: State, title: str) -> None:
        # The weights play no part in the layout, so no drag moves the panes.
        terms = equation_size(state.scene)
        rows = min(math.ceil((terms + 1) / _TERMS_A_ROW), _MOST_ROWS)
        if (title, terms) != self._shape:
            self._shape, beside = (title, terms), terms <= _BESIDE_THE_TITLE
            self._title.set_text(title)
            direction = QBoxLayout.Direction
            self._top.setDirection(direction.LeftToRight if beside else direction.TopToBottom)
            self._top.setStretch(1, int(beside))
            for number, line in enumerate(self._lines):
                line.setVisible(number < rows)
        for line, text in zip(self._lines, equation_lines(state, rows, _TERMS_A_ROW), strict=False):
            line.setText(text)

    def _present_controls(self, wanted: tuple[SlideControl, ...]) -> None:
        if wanted and not self._controls:
            # Imported here so that launching does not pay for every panel.
            from hyperplane_gui.ui.slides.controls import SlideControls

            self._controls = SlideControls(self.context, "heading", row)
            self._below.addWidget(self._controls)
        if self._controls:
            each = _CONTROL_WIDTH * self.context.store.theme.sizes.side_panel
            self._controls.setFixedWidth(round(len(wanted) * each))
            self._controls.setVisible(bool(wanted))
            self._controls.present(wanted)
