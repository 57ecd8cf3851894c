"""A short table of names and live values."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from hyperplane_gui.ui.widgets.basic import LiveLabel, label, named


class Line(NamedTuple):
    name: str
    title: str
    tip: str = ""


class Readout(QWidget):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        self._rows = {}
        for index, line in enumerate(lines):
            title, value = label(line.title, "muted"), LiveLabel(right=True)
            title.setToolTip(line.tip)
            grid.addWidget(title, index, 0)
            grid.addWidget(named(value, line.name, line.title), index, 1)
            self._rows[line.name] = (title, value)

    def retitle(self, **titles: str) -> None:
        for name, text in titles.items():
            self._rows[name][0].setText(text)

    def present(self, **values: str | None) -> None:
        """Show these values, by their lines' names. None hides a line."""
        for name, text in values.items():
            title, value = self._rows[name]
            if value.isHidden() != (text is None):
                title.setHidden(text is None)
                value.setHidden(text is None)
            value.setText(text or "")
