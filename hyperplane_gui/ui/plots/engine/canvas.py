"""What a layer draws on. It takes points of the plane and keeps marks in pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPen

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.lines import Polygon, chords, clipped
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.maths.geometry.score_field import LinearField, ScoreField
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.style import font
from hyperplane_gui.ui.core.theme import Theme, faded
from hyperplane_gui.ui.plots.engine.extents import reaches
from hyperplane_gui.ui.plots.engine.labels import Label
from hyperplane_gui.ui.plots.engine.legend import LegendEntry, Swatch, swatch_of
from hyperplane_gui.ui.plots.engine.marks import (
    Anchor,
    Curves,
    Dots,
    Mark,
    Raster,
    Segments,
    Shapes,
    Symbol,
    Text,
    stroke,
    text_size,
)
from hyperplane_gui.ui.plots.engine.stamps import Stamps
from hyperplane_gui.ui.plots.engine.viewport import Viewport

QUARTER_TURN = np.array([[0.0, -1.0], [1.0, 0.0]])

_STAMP_FROM = 4
_LARGEST_STAMP = 48


@dataclass(frozen=True)
class RenderTarget:
    """What the marks are for."""

    theme: Theme
    ratio: float = 1.0
    """Device pixels to a pixel."""
    live: bool = False
    """The screen has handles and hover, and may take shortcuts that a figure may not."""
    legend: bool = True
    notes: bool = True


@dataclass(eq=False)
class Drawing:
    """One layer's marks."""

    inside: list[Mark] = field(default_factory=list)
    """Clipped to the plot."""
    above: list[Mark] = field(default_factory=list)
    """Not clipped, and painted over all that is inside."""
    labels: list[Label] = field(default_factory=list)
    """Placed once every layer has drawn."""
    markers: list[Floats] = field(default_factory=list)
    """What labels must not cover: arrays of (x, y, size)."""
    clouds: list[Floats] = field(default_factory=list)
    """The same for what they cover only if they must."""
    legend: list[LegendEntry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    axis_name: QRectF | None = None
    """Where the horizontal axis is named. The legend starts in the same row."""
    is_draft: bool = False
    """Whether it is a quick approximation, to be drawn again exactly in the background."""


class Canvas:
    def __init__(
        self,
        state: State,
        viewport: Viewport,
        target: RenderTarget,
        draft: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        """It keeps only the cache and the drag of `state`: a layer must declare what it reads."""
        self.viewport, self.target = viewport, target
        self.colours, self.sizes = target.theme.colours, target.theme.sizes
        self.draft, self.progress = draft, progress
        self.cache, self._dragged = state.cache, state.dragged
        self.drawing, self._stamps = Drawing(), Stamps(target.ratio)

    def positions(self, samples: Samples, plane: Plane) -> Floats:
        """Where each sample appears in the plane, (m, 2)."""
        return self.cache.of(positions)(samples, plane)

    def draft_samples(self, samples: Samples) -> Samples:
        """In a draft, the samples from before the drag, for which costly results are cached.

        It is for a layer of which one part can wait while the rest follows the drag.
        """
        if not (self.draft and self._dragged):
            return samples
        self.drawing.is_draft = True
        return self._dragged.before

    def add(self, mark: Mark, above: bool = False) -> None:
        (self.drawing.above if above else self.drawing.inside).append(mark)

    @contextmanager
    def legend_entry(
        self, text: str, swatch: Swatch | None = None, rank: int = 9
    ) -> Iterator[None]:
        """List `text` in the legend if the block draws something in view.

        Unless a `swatch` is given, it is a copy of the first such mark.
        """
        start = len(self.drawing.inside)
        yield
        for mark in self.drawing.inside[start:]:
            if reaches(mark, self.viewport.edges):
                self.drawing.legend.append(LegendEntry(text, swatch or swatch_of(mark), rank))
                break

    def lines(self, lines: Floats, colour: QColor, width: float, dashed: bool = False) -> Floats:
        """Endless lines (3, k). Returns the ends (j, 2, 2) of those in view."""
        ends, _ = chords(lines, self.viewport.inset(-width))
        if len(ends):
            self.add(Segments(self.viewport.pixels(ends), stroke(colour, width, dashed)))
        return ends

    def level(
        self, field: ScoreField, score: float, colour: QColor, width: float, dashed: bool = False
    ) -> list[Floats]:
        """The curves on which `field` has this `score`. Returns those in view, each (k, 2)."""
        # A gridded field samples each box afresh, so all its curves and regions share one.
        exact = isinstance(field, LinearField)
        curves = field.level(score, self.viewport.inset(-width) if exact else self.viewport.box)
        self.polylines(curves, colour, width, dashed)
        return curves

    def polylines(
        self, curves: list[Floats], colour: QColor, width: float, dashed: bool = False
    ) -> None:
        """Curves (k, 2) of any lengths, none of which is far off the plot."""
        if straight := [curve for curve in curves if len(curve) == 2]:
            ends = self.viewport.pixels(np.array(straight))
            self.add(Segments(ends, stroke(colour, width, dashed)))
        for curve in curves:
            if len(curve) > 2:
                self.curves(curve[None], colour, width, dashed)

    def segments(self, ends: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        """Segments (k, 2, 2). Ends far off the plot are cut short, since Qt misdraws them."""
        pixels = self.viewport.pixels(ends)
        if np.abs(pixels).max(initial=0.0) > 2 * max(self.viewport.size):
            pixels = self.viewport.pixels(clipped(ends, self.viewport.inset(-width)))
        if len(pixels):
            self.add(Segments(pixels, stroke(colour, width, dashed)))

    def path(self, points: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        self.segments(np.stack([points[:-1], points[1:]], axis=1), colour, width, dashed)

    def curves(self, points: Floats, colour: QColor, width: float, dashed: bool = False) -> None:
        """Smooth lines through `points` (k, n, 2), none of which is far off the plot."""
        if points.size:
            self.add(Curves(self.viewport.pixels(points), stroke(colour, width, dashed)))

    def area(self, lines: Floats, fill: QColor | QBrush) -> None:
        """Fill the part of the plot on the right side of all `lines` (3, k)."""
        part = Polygon.of(self.viewport.box)
        for line in lines.T:
            part = part.cut(line)
        self.fill(part.vertices, fill)

    def fill(self, outline: Floats, fill: QColor | QBrush) -> None:
        """Fill the `outline` (k, 2), which is not far off the plot."""
        if len(outline):
            self.add(Shapes(self.viewport.pixels(outline)[None], fill, smooth=False))

    def dots(
        self,
        points: Floats,
        size: float,
        fill: QColor | None,
        pen: QPen | None = None,
        symbol: Symbol = "circle",
    ) -> None:
        visible = points.compress(self.viewport.inset(-size).holds(points), axis=0)
        self.dots_at(self.viewport.pixels(visible), size, fill, pen, symbol)

    def dots_at(
        self, pixels: Floats, size: float, fill: QColor | None, pen: QPen | None, symbol: Symbol
    ) -> None:
        """Dots at `pixels` (k, 2), none of which is far off the plot."""
        if len(pixels):
            stamped = self.target.live and len(pixels) >= _STAMP_FROM and size <= _LARGEST_STAMP
            stamp = (self._stamps, self._stamps.add(pixels, size)) if stamped else None
            self.add(Dots(pixels, symbol, size, fill, pen, stamp))

    def rings(self, points: Floats, size: float, colour: QColor, width: float) -> None:
        self.dots(points, size, None, stroke(colour, width))

    def brackets(self, points: Floats, size: float, colour: QColor) -> None:
        """The corners of a square round each point. Unlike a ring, they never mean a mistake."""
        self.dots(points, size, None, stroke(colour, self.sizes.line), "brackets")

    def knob(self, pixel: Floats, colour: QColor, hovered: bool, above: bool = False) -> None:
        """A round handle, with a halo while it is hovered."""
        size = self.sizes.handle
        self.keep_clear(pixel[None], size)
        if hovered:
            self.add(Dots(pixel[None], "circle", 2 * size, faded(colour, 0.22)), above)
        rim = stroke(self.colours.card, self.sizes.thin)
        self.add(Dots(pixel[None], "circle", size + self.sizes.thin, colour, rim), above)

    def arrowheads(
        self, tips: Floats, headings: Floats, length: float, colour: QColor, spread: float = 0.42
    ) -> None:
        """Triangles with their `tips` (k, 2) at these pixels, pointing along unit `headings`."""
        # Each corner is the tip plus so much of the heading and so much of its quarter turn.
        side = length * spread
        steps = np.array(
            [[0, 0, -length, -side, -length, side], [0, 0, side, -length, -side, -length]]
        )
        self.add(Shapes(tips[:, None] + (headings @ steps).reshape(-1, 3, 2), colour))

    def label(
        self,
        text: str,
        point: Floats,
        colour: QColor,
        towards: Floats | tuple[float, float] = (0.0, 0.0),
        clearance: float = 0.0,
        bold: bool = False,
        optional: bool = False,
    ) -> None:
        """Text beside a point: `clearance` pixels along the unit vector `towards`, if that is free.

        Given several points (k, 2), it goes to the first that is free. It is moved to stay whole,
        and left out if no point is in view.
        """
        viewport, size = self.viewport, self.sizes.text if bold else self.sizes.small_text
        bold = bold and _reads_in_bold(text)
        if beside := viewport.pixels_in_view(point.reshape(-1, 2), 2):
            side, backing = (float(towards[0]), float(towards[1])), faded(self.colours.card, 0.72)
            self.drawing.labels.append(
                Label(
                    text, size, bold, colour, backing, viewport, beside, side, clearance, optional
                )
            )

    def keep_clear(self, pixels: Floats, size: float) -> None:
        """Ask labels to stay off the markers of this size at `pixels` (k, 2)."""
        markers = np.empty((len(pixels), 3))
        markers[:, :2], markers[:, 2] = pixels, size
        self.drawing.markers.append(markers)

    def text(
        self,
        text: str,
        pixel: tuple[float, float],
        colour: QColor,
        anchor: Anchor = (0.0, 0.5),
        size: float | None = None,
        bold: bool = False,
        backing: QColor | None = None,
        max_width: float | None = None,
    ) -> QRectF:
        """Text anywhere on the picture, cut short to fit `max_width`. Returns where it went."""
        size, bold = size or self.sizes.small_text, bold and _reads_in_bold(text)
        if max_width is not None and text_size(text, size, bold)[0] > max_width:
            text = QFontMetricsF(font(size, bold)).elidedText(
                text, Qt.TextElideMode.ElideRight, max_width
            )
        keep_layout = self.target.live and text.isprintable()
        mark = Text.at(text, pixel, anchor, size, bold, colour, backing, keep_layout)
        self.add(mark, above=True)
        return mark.rect

    def image(self, argb: NDArray[np.uint32], rect: QRectF, smooth: bool = False) -> None:
        """Premultiplied colours (rows, columns), stretched over `rect`."""
        rows, columns = argb.shape
        pixels = np.ascontiguousarray(argb).data
        image = QImage(pixels, columns, rows, QImage.Format.Format_ARGB32_Premultiplied)
        steps = self.target.ratio, rect.x(), rect.y(), rect.width() / columns, rect.height() / rows
        whole = self.target.live and not smooth and all(step % 1 == 0 for step in steps)
        self.add(Raster(image.copy(), rect, smooth, int(self.target.ratio) if whole else None))


def _reads_in_bold(text: str) -> bool:
    """In bold, the two bars of a norm run into one."""
    return "‖" not in text
