"""A pixmap of what stays the same in a pane from one frame to the next."""

from itertools import takewhile
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPixmap

from hyperplane_gui.ui.plots.engine.canvas import Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.extents import reaches
from hyperplane_gui.ui.plots.engine.marks import Mark
from hyperplane_gui.ui.plots.engine.view import paint
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_CLEARANCE = 3
"""How far from the plot a mark must be, so that not even its pen touches what changes there."""
_STILL_FRAMES = 2
"""For this many frames, a pixmap that is still right is kept although it could hold more."""


class _Contents(NamedTuple):
    frame: object
    """The size, the margins and the target."""
    under: list[Drawing]
    """The first drawings inside the plot."""
    beside: set[Drawing]
    """The drawings whose marks round the plot it has."""

    def is_part_of(self, other: "_Contents") -> bool:
        begins = self.under == other.under[: len(self.under)]
        return self.frame == other.frame and begins and self.beside <= other.beside


class Backdrop:
    """It has the layers behind the first that changed, and the unchanged marks round the plot."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._last: set[Drawing] = set()
        self._contents = _Contents(None, [], set())
        self._passed_over = 0
        """The frames in a row in which it could have held more."""
        self._around: set[Mark] = set()

    def take(self, viewport: Viewport, target: RenderTarget, drawings: list[Drawing]) -> Drawing:
        """Put the unchanged marks of `drawings` in the pixmap, and return the others."""
        last, self._last = self._last, set(drawings)
        inside = [drawing for drawing in drawings if drawing.inside]
        most = _Contents(
            (viewport.size, viewport.margins, target),
            list(takewhile(last.__contains__, inside)),
            {drawing for drawing in drawings if drawing.above and drawing in last},
        )
        self._passed_over = 0 if most == self._contents else self._passed_over + 1
        if self._passed_over > _STILL_FRAMES or not self._contents.is_part_of(most):
            self._contents, self._passed_over = most, 0
            left, top, right, bottom = viewport.edges
            near = left - _CLEARANCE, top - _CLEARANCE, right + _CLEARANCE, bottom + _CLEARANCE
            above = (mark for one in drawings if one in most.beside for mark in one.above)
            around = [mark for mark in above if not reaches(mark, near)]
            self._around = set(around)
            behind = [mark for one in most.under for mark in one.inside]
            self._repaint(viewport, target, Drawing(behind, around))
        return Drawing(
            [mark for one in inside[len(self._contents.under) :] for mark in one.inside],
            [mark for one in drawings for mark in one.above if mark not in self._around],
        )

    def _repaint(self, viewport: Viewport, target: RenderTarget, drawing: Drawing) -> None:
        size = (QSize(*viewport.size) * target.ratio).expandedTo(QSize(1, 1))
        if self.pixmap.size() != size:
            self.pixmap = QPixmap(size)
        self.pixmap.setDevicePixelRatio(target.ratio)
        self.pixmap.fill(target.theme.colours.card)
        with QPainter(self.pixmap) as painter:
            paint(painter, viewport, [drawing])
