"""A form of settings, in which each row shows only while it applies."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QLabel, QLayout, QWidget

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.learner import Option
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.ui.widgets.basic import label


class Row(NamedTuple):
    title: str | QLabel
    control: QWidget | QLayout
    applies: Callable[[Settings], bool] = lambda settings: True


def uses(option: Option) -> Callable[[Settings], bool]:
    """For the row of a setting that only some learners use."""
    return lambda settings: option in learner_of(settings).options_in_use(settings)


class Form(QFormLayout):
    def __init__(self, rows: Iterable[Row]) -> None:
        super().__init__(verticalSpacing=4)
        self.setContentsMargins(0, 0, 0, 0)
        self._rows = list(rows)
        for title, control, _ in self._rows:
            self.addRow(label(title, "muted") if isinstance(title, str) else title, control)

    def present(self, settings: Settings) -> None:
        for index, row in enumerate(self._rows):
            self.setRowVisible(index, row.applies(settings))
