"""A surface z = h(u, v) over the floor of a box, as bands between heights, and what it hides."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.maths.geometry.cuboid import Cuboid, kept, segments_of
from hyperplane_gui.maths.geometry.score_field import GriddedField

_RAY_STEPS = np.linspace(0.04, 1.0, 16)[:, None]


@dataclass(frozen=True, eq=False)
class HeightField:
    cuboid: Cuboid
    heights: Floats
    """On a square grid over the floor, with a row for each v. NaN where there is no surface."""

    def at(self, points: Floats) -> Floats:
        """The heights (…,) over `points` (…, 2 or 3), by bilinear interpolation."""
        return self._over(points[..., 0], points[..., 1])

    def _over(self, u: Floats, v: Floats) -> Floats:
        (left, right, front, back), cells = self.cuboid.base, len(self.heights) - 1
        u = np.clip((u - left) * (cells / (right - left)), 0, cells - 1e-9)
        v = np.clip((v - front) * (cells / (back - front)), 0, cells - 1e-9)
        column, row = u.astype(np.intp), v.astype(np.intp)
        u, v, corner = u - column, v - row, row * (cells + 1) + column
        a, b, c, d = (self.heights.take(corner + step) for step in (0, 1, cells + 1, cells + 2))
        near = a + u * (b - a)
        heights: Floats = near + v * (c + u * (d - c) - near)
        return heights

    @cached_property
    def _field(self) -> GriddedField:
        return GriddedField(self.at, len(self.heights) - 1, lambda u, v: self.heights)

    def bands(self, spans: list[tuple[float, float]]) -> list[Floats]:
        """The outline (k, 3) of the surface between each pair of heights, to fill by even-odd.

        From above, a higher band can hide a lower one but not the reverse, so they are painted
        in order of height.
        """
        outlines = [self._field.region(low, high, self.cuboid.base) for low, high in spans]
        flat = np.vstack(outlines)
        points = np.column_stack([flat, self.at(flat)])
        bands = [points[a:b] for a, b in pairwise(np.cumsum([0, *map(len, outlines)]).tolist())]
        for band, (low, high) in zip(bands, spans, strict=True):
            # Beside an undefined part there is nothing to interpolate, and fmin drops the NaN.
            band[:, 2] = np.fmax(np.fmin(band[:, 2], high), low)
        return bands

    def level(self, height: float) -> Floats:
        """The segments (k, 2, 3) along which it has this height."""
        curves = self._field.level(height, self.cuboid.base)
        flat = np.concatenate([np.zeros((0, 2, 2)), *map(segments_of, curves)])
        return np.concatenate([flat, np.full((len(flat), 2, 1), height)], axis=2)

    def wires(self, every: int, step: int) -> Floats:
        """The segments (k, 2, 3), `step` cells long, of `every` so many lines of the grid."""
        base, count = self.cuboid.base, len(self.heights)
        floor = np.meshgrid(np.linspace(*base[:2], count), np.linspace(*base[2:], count))
        points = np.stack([*floor, self.heights], axis=-1)
        lines = np.stack([points, points.swapaxes(0, 1)])[:, ::every, ::step]
        ends = segments_of(lines)
        return kept(ends, self.cuboid.clearance(ends)[..., 2::3])

    def hides(self, points: Floats, towards: Floats) -> Bools:
        """Which `points` (k, 3) have the surface between them and a viewer in this direction."""
        cuboid = self.cuboid
        # By coordinate: numpy is several times as slow on many rows of three values.
        starts = np.ascontiguousarray(points.T)
        exits = np.where(towards > 0, cuboid.high, cuboid.low)[:, None] - starts
        moving = np.abs(towards) > 1e-12 * np.abs(towards / cuboid.size).max() * cuboid.size
        reach = np.maximum((exits[moving] / towards[moving, None]).min(axis=0), 0.0)
        u, v, z = starts[:, None] + towards[:, None, None] * (_RAY_STEPS * reach)
        gaps, slack = z - self._over(u, v), 2e-3 * cuboid.size[2]
        hidden: Bools = (gaps > slack).any(axis=0) & (gaps < -slack).any(axis=0)
        return hidden
