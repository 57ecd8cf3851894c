"""A pixmap of what stays the same in a pane from one frame to the next."""

from dataclasses import dataclass, field
from itertools import takewhile

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPixmap, QRegion

from hyperplane_gui.ui.plots.engine.canvas import Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.extents import reaches
from hyperplane_gui.ui.plots.engine.marks import Mark, Text
from hyperplane_gui.ui.plots.engine.view import paint
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_PEN_CLEARANCE, _TEXT_CLEARANCE = 3, 1
"""How far from the plot a mark must be, so that none of its ink touches what changes there."""
_STILL_FRAMES = 2
"""For this many frames, a part that is still right is kept although it could hold more."""


@dataclass
class _Part:
    """The plot or the margins round it. Either is painted again without the other."""

    drawings: list[Drawing] = field(default_factory=list)
    passed_over: int = 0
    """The frames in a row in which it could have held more."""

    def takes(self, most: list[Drawing], is_right: bool) -> bool:
        """Whether to paint it again, with the `most` drawings that it could hold.

        `is_right` says that all that it holds now is still on show.
        """
        self.passed_over = 0 if most == self.drawings else self.passed_over + 1
        if is_right and self.passed_over <= _STILL_FRAMES:
            return False
        self.drawings, self.passed_over = most, 0
        return True


class Backdrop:
    """It holds the layers behind the first one that changed, and the margins' unchanged marks."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._frame: object = None
        self._last: set[Drawing] = set()
        self._plot, self._margins = _Part(), _Part()
        self._around: dict[Drawing, list[Mark]] = {}
        """For each unchanged drawing, its marks that lie in the margins."""
        self._in_margins: set[Mark] = set()

    def take(self, viewport: Viewport, target: RenderTarget, drawings: list[Drawing]) -> Drawing:
        """Put the unchanged marks of `drawings` in the pixmap, and return the others."""
        last, self._last = self._last, set(drawings)
        fits = self._fit(viewport, target)

        inside = [drawing for drawing in drawings if drawing.inside]
        under, held = list(takewhile(last.__contains__, inside)), self._plot.drawings
        if self._plot.takes(under, fits and held == under[: len(held)]):
            self._repaint_plot(viewport, target, [mark for one in under for mark in one.inside])

        self._around = {
            one: self._around[one] if one in self._around else _round_the_plot(one, viewport)
            for one in drawings
            if one.above and one in last
        }
        beside = [one for one, marks in self._around.items() if marks]
        if self._margins.takes(beside, fits and set(self._margins.drawings) <= set(beside)):
            around = [mark for one in beside for mark in self._around[one]]
            self._in_margins = set(around)
            self._repaint_margins(viewport, target, around)

        return Drawing(
            [mark for one in inside[len(self._plot.drawings) :] for mark in one.inside],
            [mark for one in drawings for mark in one.above if mark not in self._in_margins],
        )

    def _fit(self, viewport: Viewport, target: RenderTarget) -> bool:
        """Make the pixmap suit the pane. Returns whether it already did."""
        frame = viewport.size, viewport.margins, target
        if frame == self._frame:
            return True
        self._frame, self._around = frame, {}
        self.pixmap = QPixmap((QSize(*viewport.size) * target.ratio).expandedTo(QSize(1, 1)))
        self.pixmap.setDevicePixelRatio(target.ratio)
        self.pixmap.fill(target.theme.colours.card)
        return False

    def _repaint_plot(self, viewport: Viewport, target: RenderTarget, marks: list[Mark]) -> None:
        self._repaint(QRegion(viewport.rect.toRect()), viewport, target, Drawing(inside=marks))

    def _repaint_margins(self, viewport: Viewport, target: RenderTarget, marks: list[Mark]) -> None:
        margins = QRegion(0, 0, *viewport.size).subtracted(QRegion(viewport.rect.toRect()))
        self._repaint(margins, viewport, target, Drawing(above=marks))

    def _repaint(
        self, part: QRegion, viewport: Viewport, target: RenderTarget, drawing: Drawing
    ) -> None:
        with QPainter(self.pixmap) as painter:
            painter.setClipRegion(part)
            painter.fillRect(QRect(0, 0, *viewport.size), target.theme.colours.card)
            paint(painter, viewport, [drawing])


def _round_the_plot(drawing: Drawing, viewport: Viewport) -> list[Mark]:
    left, top, right, bottom = viewport.edges

    def is_near(mark: Mark) -> bool:
        gap = _TEXT_CLEARANCE if isinstance(mark, Text) and not mark.backing else _PEN_CLEARANCE
        return reaches(mark, (left - gap, top - gap, right + gap, bottom + gap))

    return [mark for mark in drawing.above if not is_near(mark)]
