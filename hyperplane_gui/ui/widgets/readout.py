"""A short table of names and live values."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hyperplane_gui.ui.widgets.basic import LiveLabel, column, label, named, row


class Line(NamedTuple):
    name: str
    title: str
    tip: str = ""


class Readout(QWidget):
    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.setLayout(box := column(gap=3))
        self._rows = {}
        for line in lines:
            title, value = label(line.title, "muted"), LiveLabel(right=True, shrink=True)
            title.setToolTip(line.tip)
            box.addLayout(both := row(title, named(value, line.name, line.title)))
            both.setStretchFactor(value, 1)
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
