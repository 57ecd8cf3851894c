"""A label for an equation, which is broken or cut short only between terms."""

import re

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics

from hyperplane_gui.ui.widgets.basic import LiveLabel

_BETWEEN_TERMS = re.compile(r" (?=[+−] )(?![^(]*\))")
_END = " = 0"


class EquationLabel(LiveLabel):
    """However little room it has, it keeps its "= 0"."""

    def __init__(self, role: str) -> None:
        super().__init__(role, shrink=True)
        self._two_lines = False

    def allow_two_lines(self, allowed: bool) -> None:
        if allowed != self._two_lines:
            self._two_lines = allowed
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0, self._two_lines * self.fontMetrics().lineSpacing())

    def _broken(self, text: str) -> list[str]:
        gaps = [gap.start() for gap in _BETWEEN_TERMS.finditer(text)]
        if not (self._two_lines and gaps):
            return [text]
        middle = min(gaps, key=lambda gap: abs(2 * gap - len(text)))
        return [text[:middle], text[middle + 1 :]]

    def _cut_short(self, line: str, metrics: QFontMetrics) -> str:
        end = _END if line.endswith(_END) else ""
        starts = [line[: gap.start()] for gap in _BETWEEN_TERMS.finditer(line)]
        forms = (line, *(f"{start} + …{end}" for start in reversed(starts)))
        fitting = (form for form in forms if metrics.horizontalAdvance(form) <= self.width())
        return next(fitting, f"…{end}")
