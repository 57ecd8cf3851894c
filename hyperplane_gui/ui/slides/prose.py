"""A widget for wrapped text with `$…$` maths."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.export.blocks import Strip, Text, paint_strips, prose

_WIDEST = 1.6
"""The most that it asks for, in widths of the side panel."""


class Prose(QWidget):
    """Maths is typeset in the background. `size` names one of the theme's sizes."""

    def __init__(
        self, context: AppContext, name: str, size: str = "text", bold: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._context, self._size, self._bold = context, size, bold
        self._words, self._wanted = "", object()
        self._paragraph = Text()
        self._strips: dict[int, list[Strip]] = {}
        self._job = Job(self)
        context.store.panels.add(self._follow)

    def text(self) -> str:
        return self._words

    def set_text(self, words: str) -> None:
        self._words = words
        self.setAccessibleName(words)
        self.setVisible(bool(words))
        self._follow()

    def _follow(self) -> None:
        words, theme = self._words, self._context.store.theme
        if (words, theme) == self._wanted:
            return
        self._wanted = words, theme
        size, ink = getattr(theme.sizes, self._size), theme.colours.ink.name()

        def typeset(progress: Progress) -> Text:
            paragraph = Text(*prose(words), size=size, bold=self._bold, colour=ink)
            paragraph.strips(theme.sizes.side_panel)  # The formulas are then in the cache.
            return paragraph

        self._job.start(typeset, self._show, inline="$" not in words)

    def _show(self, paragraph: Text) -> None:
        self._paragraph, self._strips = paragraph, {}
        self.updateGeometry()
        self.update()

    def _laid_out(self, width: int) -> list[Strip]:
        if width not in self._strips:
            self._strips = dict(list(self._strips.items())[-3:])
            self._strips[width] = self._paragraph.strips(max(width, 1))
        return self._strips[width]

    def heightForWidth(self, width: int) -> int:
        return round(sum(strip.height for strip in self._laid_out(width)))

    def sizeHint(self) -> QSize:
        most = _WIDEST * self._context.store.theme.sizes.side_panel
        width = round(self._paragraph.width_within(most))
        return QSize(width, self.heightForWidth(max(width, self.width())))

    def paintEvent(self, event: QPaintEvent) -> None:
        strips = self._laid_out(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_strips(painter, strips, 0, 0)
