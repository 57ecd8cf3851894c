"""Legend entries. Each takes its swatch from the mark that it names, so the two cannot differ."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine.marks import (
    Curves,
    Dots,
    Mark,
    Segments,
    Shapes,
    Symbol,
    stroke,
)

CLASS_RANKS = {1: 0, -1: 1}
"""The classes come first in a legend."""

_SIDE_MARKER = np.array([[[0, -1.2], [0.8, 0], [-0.8, 0]]])
_STROKES = {
    "hatch": np.array([[[-0.8, 0], [0, -0.8]], [[-0.8, 0.8], [0.8, -0.8]], [[0, 0.8], [0.8, 0]]]),
    "arrow": np.array([[[-1, 0], [1, 0]], [[0.3, -0.5], [1, 0]], [[0.3, 0.5], [1, 0]]]),
}


class Swatch(NamedTuple):
    """A small copy of a mark. The colours are `QColor.rgba()` values, which can be hashed."""

    symbol: Symbol | Literal["line", "side", "two lines", "hatch", "arrow"]
    """Two lines are bold, one in the fill's colour and one in the stroke's."""
    fill: int | None = None
    stroke: int | None = None
    width: float = 0.0
    dashed: bool = False

    def marks(self, centre: Floats, sizes: Sizes) -> Iterator[Mark]:
        fill = None if self.fill is None else QColor.fromRgba(self.fill)
        pen = None
        if self.stroke is not None:
            width = min(self.width, sizes.hairline if self.dashed else sizes.thin)
            pen = stroke(QColor.fromRgba(self.stroke), width, self.dashed)
        half = np.array([sizes.handle / 2, 0.0])
        if self.symbol == "two lines":
            for rgba, side in ((self.fill, -0.3), (self.stroke, 0.3)):
                ends = centre + side * half[::-1] + np.array([[-half, half]])
                yield Segments(ends, stroke(QColor.fromRgba(rgba or 0), sizes.line))
        elif self.symbol == "hatch" or self.symbol == "arrow":
            yield Segments(centre + half[0] * _STROKES[self.symbol], pen or stroke(QColor(), 1))
        elif self.symbol != "line" and self.symbol != "side":
            yield Dots(centre[None], self.symbol, sizes.sample * (1.0 if pen else 0.9), fill, pen)
        elif pen:
            yield Segments(np.array([[centre - half, centre + half]]), pen)
        if self.symbol == "side":
            yield Shapes(centre + sizes.small_marker * _SIDE_MARKER, fill)


class LegendEntry(NamedTuple):
    text: str
    swatch: Swatch
    rank: int
    """Lower ranks come first. Within a rank, the front layers do."""


def swatch_of(mark: Mark) -> Swatch:
    """Dots keep their symbol, lines become a short line, and filled shapes a square."""
    match mark:
        case Segments(pen=pen) | Curves(pen=pen):
            plain = Swatch("line")
        case Dots(pen=pen):
            plain = Swatch(mark.symbol, mark.fill.rgba() if mark.fill else None)
        case Shapes(pen=pen, fill=QColor() as fill):
            plain = Swatch("square", fill.rgba())
        case _:
            raise TypeError(f"A legend entry for {type(mark).__name__} needs a swatch of its own.")
    if pen is None:
        return plain
    dashed = pen.style() != Qt.PenStyle.SolidLine
    return Swatch(plain.symbol, plain.fill, pen.color().rgba(), pen.widthF(), dashed)
