"""Many samples, counted in the small squares of a plot."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.viewport import Viewport

SHADES = 32

_BLOCK = 32_768
_OUTLINE_SQUARES = 400


@dataclass(frozen=True, eq=False)
class Cells:
    """The samples sorted into squares of the plot. A border of squares takes those out of view."""

    shape: tuple[int, int]
    """The rows and columns, with the border."""
    rect: QRectF
    """The pixels that the squares inside the border cover."""
    index: Ints
    """Each sample's square."""
    keys: Ints
    """The square and the class of each sample that is tallied, as one number."""
    chosen: Bools | None = None
    """The samples that are tallied. None is all of them."""

    @classmethod
    def of(cls, points: Floats, y: Ints, viewport: Viewport, side: int) -> "Cells":
        """For samples at `points` (m, 2), in squares of `side` pixels."""
        columns, rows = (np.ceil(viewport.extent / side).astype(int) + 2).tolist()
        rect = QRectF(*viewport.margins[:2], (columns - 2) * side, (rows - 2) * side)
        box, step = viewport.box, viewport.per_pixel * side
        index = np.empty(len(points), dtype=np.intp)
        # In blocks, so that the steps between stay in the processor's cache.
        for start in range(0, len(points), _BLOCK):
            u, v = points[start : start + _BLOCK].T
            row = _cell(box.top + step[1] - v, step[1], rows)
            row *= columns
            row += _cell(u - (box.left - step[0]), step[0], columns)
            index[start : start + _BLOCK] = row
        keys = 2 * index
        keys += y > 0
        return cls((rows, columns), rect, index, keys)

    @property
    def count(self) -> int:
        return self.shape[0] * self.shape[1]

    @cached_property
    def tally(self) -> tuple[Ints, Ints, Ints]:
        """The squares that hold samples, with a shade for how many and one for the share of +1."""
        both = np.bincount(self.keys, minlength=2 * self.count)
        counts = both[::2] + both[1::2]
        most = counts.reshape(self.shape)[1:-1, 1:-1].max()
        filled = np.flatnonzero(counts > 0)
        counts = counts[filled]
        depth = np.minimum(np.log(counts) / np.log(max(most, 4)), 1.0)
        return filled, shade_of(depth), shade_of(both[2 * filled + 1] / counts)

    @cached_property
    def members(self) -> Ints:
        """For each square, one of the samples in it."""
        members = np.zeros(self.count, dtype=np.intp)
        rows = slice(None) if self.chosen is None else self.chosen
        members[self.index[rows]] = np.arange(len(self.index))[rows]
        return members

    @cached_property
    def outline(self) -> Floats:
        """Some of the squares that hold samples, enlarged, as (x, y, size) in pixels."""
        filled = self.tally[0]
        rows, columns = np.divmod(filled[:: len(filled) // _OUTLINE_SQUARES + 1], self.shape[1])
        side = self.rect.width() / (self.shape[1] - 2)
        x, y = self.rect.left() + (columns - 0.5) * side, self.rect.top() + (rows - 0.5) * side
        return np.column_stack([x, y, np.full(len(x), 3 * side)])

    def only(self, chosen: Bools) -> "Cells":
        """The same squares, with a tally of only the `chosen` samples."""
        return replace(self, keys=self.keys.compress(chosen), chosen=chosen)

    def show(self, canvas: Canvas, colours: NDArray[np.uint32]) -> None:
        """Blank squares take as long to paint as any, so the blank margins are cut off."""
        picture = colours.reshape(self.shape)[1:-1, 1:-1]
        rows, columns = (np.flatnonzero(picture.max(axis=axis)).tolist() or [0] for axis in (1, 0))
        part = picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        side = self.rect.width() / picture.shape[1]
        left, top = self.rect.left() + side * columns[0], self.rect.top() + side * rows[0]
        canvas.image(part, QRectF(left, top, side * part.shape[1], side * part.shape[0]))


def _cell(offset: Floats, step: float, count: int) -> Ints:
    offset *= 1 / step
    return offset.clip(0, count - 1, out=offset).astype(np.int32)


def shade_of(share: Floats) -> Ints:
    """The nearest of `SHADES` to each share from 0 to 1."""
    return (share * (SHADES - 1) + 0.5).astype(np.intp)
