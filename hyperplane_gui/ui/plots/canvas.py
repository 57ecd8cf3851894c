"""What a layer draws on. It takes points of the plane and keeps marks in pixels."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPen

from hyperplane_gui.errors import Progress, unwatched
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.lines import Polygon, chords
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.marks import Dots, Mark, Raster, Segments, Shapes, Symbol, Text, stroke
from hyperplane_gui.ui.style import font
from hyperplane_gui.ui.theme import Theme, faded

Anchor = tuple[float, float]
"""The point of a label that is placed: (0, 0) is its top left and (1, 1) its bottom right."""

_STAMP_FROM = 60


@dataclass(frozen=True)
class Medium:
    """What the marks are for."""

    theme: Theme
    ratio: float = 1.0
    """Device pixels to a pixel."""
    live: bool = False
    """The screen has handles and hover, and may take shortcuts that a figure may not."""
    legend: bool = True


@dataclass
class Drawing:
    """One layer's marks."""

    inside: list[Mark] = field(default_factory=list)
    """Clipped to the plot."""
    above: list[Mark] = field(default_factory=list)
    """Not clipped, and painted over all that is inside."""
    rough: bool = False
    """Whether it is a quick stand-in, to be drawn again without haste."""


class Canvas:
    def __init__(
        self, frame: Frame, medium: Medium, hasty: bool = False, progress: Progress = unwatched
    ) -> None:
        self.frame, self.medium = frame, medium
        self.colours, self.sizes = medium.theme.colours, medium.theme.sizes
        self.hasty, self.progress = hasty, progress
        self.drawing = Drawing()

    def add(self, mark: Mark, above: bool = False) -> None:
        (self.drawing.above if above else self.drawing.inside).append(mark)

    def lines(self, lines: Floats, colour: QColor, width: float, dashed: bool = False) -> Floats:
        """Endless lines (3, k). Returns the ends (j, 2, 2) of those in view."""
        ends, _ = chords(lines, self.frame.inset(-width))
        if len(ends):
            self.add(Segments(self.frame.pixels(ends), stroke(colour, width, dashed)))
        return ends

    def segments(self, ends: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        """Segments (k, 2, 2). They are cut short off the plot: Qt misdraws far-off ends."""
        box = self.frame.inset(-width)
        start, run = ends[:, 0], ends[:, 1] - ends[:, 0]
        with np.errstate(all="ignore"):
            limits = (box.corners[::2, None] - start) / run
        enter = np.maximum(limits.min(axis=0).max(axis=1), 0)
        leave = np.minimum(limits.max(axis=0).min(axis=1), 1)
        seen = (enter < leave) & run.any(axis=1)
        if seen.any():
            steps = np.column_stack([enter[seen], leave[seen]])
            cut = start[seen, None] + steps[..., None] * run[seen, None]
            self.add(Segments(self.frame.pixels(cut), stroke(colour, width, dashed)))

    def path(self, points: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        self.segments(np.stack([points[:-1], points[1:]], axis=1), colour, width, dashed)

    def area(self, lines: Floats, fill: QColor | QBrush) -> Polygon:
        """Fill the part of the plot on the right side of all `lines` (3, k)."""
        part = Polygon.of(self.frame.box)
        for line in lines.T:
            part = part.cut(line)
        if len(part):
            self.add(Shapes(self.frame.pixels(part.vertices)[None], fill, smooth=False))
        return part

    def dots(
        self,
        points: Floats,
        size: float,
        fill: QColor | None,
        pen: QPen | None = None,
        symbol: Symbol = "circle",
    ) -> None:
        seen = points[self.frame.inset(-size).holds(points)]
        if len(seen):
            stamp = self.medium.ratio if self.medium.live and len(seen) >= _STAMP_FROM else None
            self.add(Dots(self.frame.pixels(seen), symbol, size, fill, pen, stamp))

    def rings(self, points: Floats, size: float, colour: QColor, width: float) -> None:
        self.dots(points, size, None, stroke(colour, width))

    def knob(self, pixel: Floats, colour: QColor, lit: bool, above: bool = False) -> None:
        """Something round to take hold of. It glows under the pointer."""
        size = self.sizes.handle
        if lit:
            self.add(Dots(pixel[None], "circle", 2 * size, faded(colour, 0.22)), above)
        rim = stroke(self.colours.card, self.sizes.thin)
        self.add(Dots(pixel[None], "circle", size + self.sizes.thin, colour, rim), above)

    def arrow(self, tail: Floats, tip: Floats, colour: QColor, width: float) -> None:
        length = float(np.hypot(*((tip - tail) / self.frame.per_pixel)))
        if length < 1:
            return
        head = min(self.sizes.arrowhead, length * 0.7)
        self.segments(np.array([[tail, tip - (tip - tail) * 0.8 * head / length]]), colour, width)
        if self.frame.inset(-head).holds(tip):
            self.pointers(
                self.frame.pixels(tip[None]), self.frame.heading(tip - tail), head, colour
            )

    def pointers(
        self, tips: Floats, headings: Floats, length: float, colour: QColor, spread: float = 0.42
    ) -> None:
        """Triangles with their `tips` (k, 2) at these pixels, pointing along unit `headings`."""
        base = tips - length * headings
        side = length * spread * headings[..., ::-1] * (1, -1)
        self.add(Shapes(np.stack([tips, base + side, base - side], axis=1), colour))

    def label(
        self,
        text: str,
        point: Floats,
        colour: QColor,
        towards: Floats | tuple[float, float] = (0.0, 0.0),
        clearance: float = 0.0,
        bold: bool = False,
    ) -> None:
        """Text in the plot, `clearance` pixels from `point` along the unit vector `towards`.

        It is moved to stay whole, and left out if its point is not in view.
        """
        if not self.frame.inset(-2).holds(point):
            return
        size = self.sizes.text if bold else self.sizes.small_text
        extent = np.array(text_size(text, size, bold))
        away = np.asarray(towards)
        middle = self.frame.pixels(point) + away * (clearance + np.abs(away) @ extent / 2)
        low = np.add(self.frame.margins[:2], extent / 2 + 4)
        x, y = np.clip(middle, low, np.maximum(low, low + self.frame.extent - extent - 8))
        backing = faded(self.colours.card, 0.72)
        self.text(text, (x, y), colour, (0.5, 0.5), size, bold, backing)

    def text(
        self,
        text: str,
        pixel: tuple[float, float],
        colour: QColor,
        anchor: Anchor = (0.0, 0.5),
        size: float | None = None,
        bold: bool = False,
        backing: QColor | None = None,
        room: float | None = None,
    ) -> QRectF:
        """Text anywhere on the picture, cut short to fit `room`. Returns where it went."""
        size = size or self.sizes.small_text
        width, height = text_size(text, size, bold)
        metrics = _metrics(size, bold)
        if room is not None and width > room:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            width, height = text_size(text, size, bold)
        rect = QRectF(pixel[0] - anchor[0] * width, pixel[1] - anchor[1] * height, width, height)
        baseline = QPointF(rect.left(), round(rect.top() + metrics.ascent()))
        self.add(Text(text, rect, baseline, font(size, bold), colour, backing), above=True)
        return rect

    def image(self, argb: NDArray[np.uint32], rect: QRectF, smooth: bool = False) -> None:
        """Premultiplied colours (rows, columns), stretched over `rect`."""
        rows, columns = argb.shape
        pixels = np.ascontiguousarray(argb).data
        image = QImage(pixels, columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
        self.add(Raster(image.copy(), rect, smooth))


def argb(rgb: Floats, opacity: Floats) -> NDArray[np.uint32]:
    """Colours (…, 3) and opacities (…), all from 0 to 1, packed as `Canvas.image` takes them."""
    alpha = 255 * opacity[..., None]
    channels = np.rint(np.concatenate([rgb * alpha, alpha], axis=-1)).astype(np.uint32)
    packed: NDArray[np.uint32] = (channels << np.array([16, 8, 0, 24], np.uint32)).sum(
        -1, np.uint32
    )
    return packed


def rgb(colour: QColor) -> Floats:
    return np.array([colour.redF(), colour.greenF(), colour.blueF()])


@lru_cache(maxsize=4096)
def text_size(text: str, size: float, bold: bool = False) -> tuple[float, float]:
    metrics = _metrics(size, bold)
    return metrics.horizontalAdvance(text), metrics.height()


def _metrics(size: float, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))
