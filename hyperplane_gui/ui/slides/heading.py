"""The top of the screen in lecture mode: the slide's title, a short text, and the equation."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.equations import equation_lines, equation_size
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.slides.prose import Prose
from hyperplane_gui.ui.widgets.basic import LiveLabel, Panel, column, named, row

_BESIDE_THE_TITLE = 3
"""The most features whose equation shares the title's row."""
_TERMS_A_ROW = 8
_MOST_ROWS = 2


class Heading(Panel):
    """An audience has no Inspect tab to read the equation from."""

    def __init__(self, context: AppContext, asking: Callable[[], bool]) -> None:
        """It is hidden while `asking`, since the equation may be an exercise's answer."""
        super().__init__(context)
        self._asking = asking
        self._title = Prose(context, "slide_title", "title", bold=True)
        self._lines = [
            named(
                LiveLabel("equation", right=True, shrink=True),
                f"lecture_equation_{n}",
                f"The equation, line {n}",
            )
            for n in range(1, _MOST_ROWS + 1)
        ]
        self._box = row(self._title, column(*self._lines, gap=0))
        self._text = Prose(context, "slide_short_text", "heading")
        self._text.hide()
        whole = column(self._box, self._text, gap=0)
        whole.setContentsMargins(6, 0, 6, 0)
        self.setLayout(whole)
        self._shape: object = None
        context.store.panels.add(self._follow)
        self.hide()

    def _follow(self) -> None:
        self.setVisible(self.context.state.theme_choice.lecture and not self._asking())

    def present(self, state: State) -> None:
        slide, scene = self.context.documents.slide, state.scene
        title = slide.title if slide else ""
        if (
            text := slide.text if slide and not slide.needs_side_panel else ""
        ) != self._text.text():
            self._text.set_text(text)
        # The weights play no part in the layout, so no drag moves the panes.
        terms = equation_size(scene)
        rows = min(math.ceil((terms + 1) / _TERMS_A_ROW), _MOST_ROWS)
        if (title, terms) != self._shape:
            self._shape, beside = (title, terms), terms <= _BESIDE_THE_TITLE
            self._title.set_text(title)
            direction = QBoxLayout.Direction
            self._box.setDirection(direction.LeftToRight if beside else direction.TopToBottom)
            for part in range(2):
                self._box.setStretch(part, int(beside))
            for number, line in enumerate(self._lines):
                line.setVisible(number < rows)
        for line, text in zip(self._lines, equation_lines(state, rows, _TERMS_A_ROW), strict=False):
            line.setText(text)
