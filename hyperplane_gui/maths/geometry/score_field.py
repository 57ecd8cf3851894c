"""The score over the plane of a pane, with its level curves and regions inside a box.

A curve is an array of points (k, 2) that has the higher scores on its left. A region is one closed
outline (k, 2), to be filled by the even-odd rule; it has no points if it is empty.
"""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import Polygon, chords

if TYPE_CHECKING:
    from contourpy import ContourGenerator

_SHARES = np.arange(1, 8) / 8
_MOST_CROSSINGS = 12


class LinearField(NamedTuple):
    """s = a·u + b·v + c. Its curves and regions are exact at any zoom."""

    a: float
    b: float
    c: float

    def at(self, points: Floats) -> Floats:
        """The scores (…,) at `points` (…, 2)."""
        scores: Floats = points @ self[:2] + self.c
        return scores

    def gradient(self, points: Floats, box: Box) -> Floats:
        """∇s (k, 2) at `points` (k, 2)."""
        return np.full(points.shape, self[:2])

    def extremes(self, box: Box) -> tuple[float, float]:
        """The least and the greatest score in `box`."""
        scores = self.at(box.corners).tolist()
        return min(scores), max(scores)

    def level(self, score: float, box: Box) -> list[Floats]:
        """The curves along which s = `score`."""
        return list(chords(np.array([[self.a], [self.b], [self.c - score]]), box)[0])

    def region(self, low: float, high: float, box: Box) -> Floats:
        """Where `low` < s < `high`. Either may be infinite."""
        (a, b, c), part = self, Polygon.of(box)
        if low > -math.inf:
            part = part.cut(np.array([a, b, c - low]))
        if high < math.inf:
            part = part.cut(np.array([-a, -b, high - c]))
        return part.vertices


@dataclass(frozen=True)
class GriddedField:
    """Any smooth score, with the methods of `LinearField`. It is sampled on a grid over the box.

    Fields are equal if their `score` functions are, and a layer is redrawn when its field changes.
    """

    score: Callable[[Floats], Floats]
    """From points (…, 2) to scores (…,). NaN where the score is undefined."""
    cells: int = 128
    """Along each side of the box."""
    on_grid: Callable[[Floats, Floats], Floats] | None = field(default=None, compare=False)
    """A quicker way from the u and the v of a grid to its scores, with a row for each v."""
    _grids: dict[Box, tuple[Floats, Floats, Floats]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
    """A field lasts one frame, in which it is asked about a few boxes."""
    _generators: dict[tuple[Box, int], "ContourGenerator"] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
    _levels: dict[tuple[float, Box], list[Floats]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    def at(self, points: Floats) -> Floats:
        return self.score(points)

    def gradient(self, points: Floats, box: Box) -> Floats:
        """By central differences, one cell wide."""
        cell = box.size / self.cells
        steps = np.diag(cell / 2)
        return (self.score(points[:, None] + steps) - self.score(points[:, None] - steps)) / cell

    def extremes(self, box: Box) -> tuple[float, float]:
        scores = self.grid(box)[2]
        low, high = float(scores.min()), float(scores.max())
        if math.isfinite(low) and math.isfinite(high):
            return low, high
        defined = scores[np.isfinite(scores)]
        return (float(defined.min()), float(defined.max())) if len(defined) else (0.0, 0.0)

    def level(self, score: float, box: Box) -> list[Floats]:
        if (key := (score, box)) not in self._levels:
            self._levels[key] = cast(list[Floats], self._contours(box).lines(score))
        return list(self._levels[key])

    def region(self, low: float, high: float, box: Box) -> Floats:
        if low >= high:
            return np.zeros((0, 2))
        # contourpy's bands include their upper level.
        band = self._contours(box).filled(low, math.nextafter(high, -math.inf))
        parts, offsets = cast(tuple[list[Floats], list[Floats]], band)
        rings = [
            points[start:end]
            for points, starts in zip(parts, offsets, strict=True)
            for start, end in pairwise(starts.tolist())
        ]
        # Going back to the first point after each ring joins them by edges that enclose nothing.
        joined = (part for ring in rings for part in (ring, rings[0][:1]))
        return np.concatenate([np.zeros((0, 2)), *joined])

    def sampled(self, u: Floats, v: Floats) -> Floats:
        """The scores on the grid of `u` and `v`, with a row for each v."""
        if self.on_grid:
            return self.on_grid(u, v)
        return self.score(np.stack(np.meshgrid(u, v), axis=-1))

    def grid(self, box: Box) -> tuple[Floats, Floats, Floats]:
        if (grid := self._grids.get(box)) is None:
            u, v = _grid_lines(box, self.cells)
            grid = self._grids[box] = u, v, self.sampled(u, v)
        return grid

    def _contours(self, box: Box) -> "ContourGenerator":
        # A generator has working state, so the GUI thread and a worker must not share one.
        if (key := (box, threading.get_ident())) not in self._generators:
            u, v, scores = _finer_at_crossings(*self.grid(box))
            is_plain = len(u) == len(v) == self.cells + 1
            across, up = _grid_points(box, self.cells) if is_plain else np.meshgrid(u, v)
            self._generators[key] = _generator(across, up, scores)
        return self._generators[key]


@lru_cache(maxsize=8)
def _grid_lines(box: Box, cells: int) -> tuple[Floats, Floats]:
    return np.linspace(*box[:2], cells + 1), np.linspace(*box[2:], cells + 1)


@lru_cache(maxsize=8)
def _grid_points(box: Box, cells: int) -> Sequence[Floats]:
    return np.meshgrid(*_grid_lines(box, cells))


def _generator(across: Floats, up: Floats, scores: Floats) -> "ContourGenerator":
    """What `contour_generator` gives, without its masked arrays, which take as long as a curve."""
    # Imported here so that a linear scene does not pay for it at launch.
    from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

    return SerialContourGenerator(
        across,
        up,
        scores,
        ~np.isfinite(scores),
        corner_mask=True,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def _finer_at_crossings(u: Floats, v: Floats, scores: Floats) -> tuple[Floats, Floats, Floats]:
    """The grid, with more lines through each cell in which two branches of the boundary cross.

    A contour is straight within a cell, so it would cut the corners of the crossing.
    """
    signs = (scores > 0).view(np.int8) - (scores < 0).view(np.int8)
    # The corners of each cell, read along the rows. The last of a row wraps round, and is no cell.
    flat, width = signs.ravel(), len(u)
    a, b, c, d = flat[: -width - 1], flat[1:-width], flat[width:-1], flat[width + 1 :]
    twist = a + d - b - c
    alternate = np.minimum(np.minimum(a * twist, d * twist), -np.maximum(b * twist, c * twist)) >= 0
    alternate[width - 1 :: width] = False
    (cells,) = (alternate & (twist != 0)).nonzero()
    if not 0 < len(cells) <= _MOST_CROSSINGS:
        return u, v, scores
    rows, columns = np.divmod(cells, width)
    v, scores = _divided(v, scores, np.unique(rows))
    u, across = _divided(u, scores.T, np.unique(columns))
    return u, v, across.T


def _divided(places: Floats, scores: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """More `places`, with their rows of `scores` interpolated, after each of these `rows`."""
    before, shares = rows.repeat(len(_SHARES)), np.tile(_SHARES, len(rows))
    table = np.column_stack([places, scores])
    between = (1 - shares[:, None]) * table[before] + shares[:, None] * table[before + 1]
    table = np.insert(table, before + 1, between, axis=0)
    return table[:, 0], table[:, 1:]


ScoreField = LinearField | GriddedField


def boundaries(fields: Sequence[ScoreField], box: Box) -> list[Floats]:
    """The curves s = 0 of all `fields`. If all are straight, they are clipped in one call."""
    if {*map(type, fields)} == {LinearField}:
        return list(chords(np.array(fields).T, box)[0])
    return [curve for one in fields for curve in one.level(0.0, box)]
