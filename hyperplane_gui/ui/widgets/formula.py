"""A widget that shows a typeset LaTeX formula."""

from PySide6.QtCore import QByteArray, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from hyperplane_gui.errors import Progress
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.core.jobs import Job
from hyperplane_gui.ui.core.typesetting import svg_of

_BLANK = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
_LINE = 1.25


class Formula(QWidget):
    """LaTeX, typeset in the background and shrunk if it is too wide."""

    def __init__(self, context: AppContext, latex: str = "") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._context, self._latex = context, latex
        self._wanted: tuple[str, float, str] | None = None
        self._picture = QSvgRenderer(self)
        self._job = Job(self)
        context.store.panels.add(self._follow)
        self._follow()

    def set_latex(self, latex: str) -> None:
        self._latex = latex
        self._follow()

    def _follow(self) -> None:
        theme = self._context.store.theme
        wanted = (self._latex, theme.sizes.formula, theme.colours.ink.name())
        if wanted == self._wanted:
            return
        self._wanted = wanted
        self.setAccessibleName(self._latex)

        def typeset(progress: Progress) -> bytes:
            return svg_of(*wanted) if wanted[0] else _BLANK

        self._job.start(typeset, self._show)

    def _show(self, svg: bytes) -> None:
        self._picture.load(QByteArray(svg))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        """Reserve one line's height at once, so that little moves when the formula is ready."""
        line = _LINE * self._context.store.theme.sizes.formula if self._latex else 0
        return self._picture.defaultSize().expandedTo(QSize(0, round(line)))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._picture.viewBoxF().size()
        if not size.isEmpty():
            size *= min(1.0, self.width() / size.width())
            with QPainter(self) as painter:
                top = (self.height() - size.height()) / 2
                self._picture.render(painter, QRectF(0, top, size.width(), size.height()))
