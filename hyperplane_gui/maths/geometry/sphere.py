"""The unit sphere, seen from far away: its great circles, and the patches that they cut out.

Vectors are in a `Camera`'s view coordinates (x, y, z): right, up, and towards the viewer. So the
front half of the sphere covers the unit disc. A great circle is given by its unit normal, which
points to its right side.
"""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import BOX_EDGE, Polygon, sides_of

_POINTS = 37
"""On one curve. Half a circle then strays from its chords by a thousandth of the radius."""
_SHARES = np.linspace(0, 1, _POINTS)[:, None]
_AROUND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
_GRAZING = 1e-6
"""How far in front of the rim a patch ends."""
_SAME = 2e-15
"""Circles that are closer than this are one."""
_BEHIND = 100.0
_BLOCK = 16_384


def unit(vectors: Floats) -> Floats:
    """`vectors` (…, 3) scaled to a length of 1. Zero stays zero."""
    length = np.hypot(np.hypot(vectors[..., 0], vectors[..., 1]), vectors[..., 2])[..., None]
    scaled: Floats = vectors / np.where(length > 0, length, 1.0)
    return scaled


def circles(normals: Floats, radius: float) -> tuple[Floats, Ints]:
    """The parts of the circles `normals` (k, 3) that are in front, within `radius` of the middle.

    Returns points (j, _POINTS, 3) along them, and which circles they are.
    """
    nearest, along, half = _visible_spans(normals, radius)
    visible = np.flatnonzero(half > 0)
    return _arc_points(nearest[visible], along[visible], -half[visible], half[visible]), visible


def arcs(starts: Floats, ends: Floats, radius: float) -> tuple[Floats, Ints]:
    """As `circles`, for the shortest ways from `starts` to `ends` (k, 3).

    There is none to or from zero, nor between equal or opposite directions.
    """
    normals = np.cross(starts, ends)
    sines = np.linalg.norm(normals, axis=1)
    length = np.arctan2(sines, (starts * ends).sum(axis=1))
    nearest, along, half = _visible_spans(unit(normals), radius)
    first = np.arctan2((starts * along).sum(axis=1), (starts * nearest).sum(axis=1))
    first -= math.tau * (first + length / 2 > math.pi)
    first, last = np.maximum(first, -half), np.minimum(first + length, half)
    visible = np.flatnonzero((first < last) & (sines > 1e-14))
    return _arc_points(nearest[visible], along[visible], first[visible], last[visible]), visible


def _visible_spans(normals: Floats, radius: float) -> tuple[Floats, Floats, Floats]:
    """Each circle's point nearest the viewer, its heading there, and the angle in view each way."""
    a, b, c = normals.T
    tilt = np.hypot(a, b)
    on_rim = tilt < 1e-12
    tilt[on_rim] = 1e-12
    a, b = np.where(on_rim, 1.0, a / tilt), np.where(on_rim, 0.0, b / tilt)
    half = np.arcsin(np.sqrt(np.clip((radius**2 - c**2) / tilt**2, 0.0, 1.0)))
    return np.column_stack([-a * c, -b * c, tilt]), np.column_stack([b, -a, 0 * a]), half


def _arc_points(origins: Floats, headings: Floats, first: Floats, last: Floats) -> Floats:
    angles = first[:, None, None] + (last - first)[:, None, None] * _SHARES
    points: Floats = origins[:, None] * np.cos(angles) + headings[:, None] * np.sin(angles)
    return points


class Patch(NamedTuple):
    """A spherical polygon as it appears."""

    sides: Floats
    """Points (k, _POINTS, 2) along each side, anticlockwise."""
    real: Ints
    """Which sides lie on circles. The others are only where the view ends."""

    @property
    def outline(self) -> Floats:
        return self.sides[:, :-1].reshape(-1, 2)

    @property
    def polygon(self) -> Polygon:
        """The outline, for a patch that is convex on the picture or nearly so."""
        outline = self.outline
        return Polygon(outline, sides_of(outline), np.full(len(outline), BOX_EDGE))


def patch(normals: Floats, radius: float) -> Patch:
    """What is in view of the part of the sphere on the right side of all `normals` (k, 3).

    Four more circles frame the view, so that a hemisphere or a lune is a polygon like any other.
    Each circle then keeps the stretch that all the others allow.
    """
    slant = max(math.sqrt(1 - radius**2), _GRAZING) / radius
    bounds = np.vstack([normals, unit(np.column_stack([slant * _AROUND, np.ones(4)]))])
    nearest, along, _ = _visible_spans(bounds, 1.0)
    # At angle θ along circle i, the height above circle j is in proportion to level + rise·tan θ.
    level, rise = nearest @ bounds.T, along @ bounds.T
    other = np.abs(level) + np.abs(rise) > _SAME
    limits = np.arctan2(np.where(rise < 0, level, -level), np.abs(rise))
    first = limits.max(axis=1, where=other & (rise >= 0), initial=-math.pi / 2)
    last = limits.min(axis=1, where=other & (rise < 0), initial=math.pi / 2)
    kept = np.flatnonzero(first < last)
    kept = kept[np.arctan2(along[kept, 1], along[kept, 0]).argsort()]
    sides = _arc_points(nearest[kept], along[kept], first[kept], last[kept])
    return Patch(sides[..., :2], np.flatnonzero(kept < len(normals)))


def count_wrong(
    normals: Floats, box: Box, shape: tuple[int, int], progress: Progress = no_progress
) -> Floats:
    """How many of `normals` (m, 3) each cell of a `shape` grid on `box` is on the wrong side of.

    A row is the front of a level ring, which enters and leaves a circle's wrong side once at
    most, so the row is a running sum of those changes.
    Off the sphere, a row keeps its value at the rim.
    """
    rows, columns = shape
    heights = box.cell_centres(shape)[1][:, None]
    width = (box.right - box.left) / columns
    changes = np.zeros(rows * (columns + 1))
    starts = np.arange(rows)[:, None] * (columns + 1)
    step = max(1, _BLOCK // rows)
    for first in range(0, len(normals), step):
        progress(first / len(normals))
        entry, leaving, wrong_at_first = _crossings(normals[first : first + step], heights)
        changes[:: columns + 1] += np.count_nonzero(wrong_at_first, axis=1)
        for crossings, change in ((entry, 1.0), (leaving, -1.0)):
            cells = np.clip((crossings - box.left) / width + 0.5, 0, columns).astype(np.intp)
            np.add.at(changes, (cells + starts).ravel(), change)
    return np.cumsum(changes.reshape(rows, -1)[:, :-1], axis=1)


def _crossings(normals: Floats, heights: Floats) -> tuple[Floats, Floats, Bools]:
    """The x where each ring enters and leaves each wrong side, and whether it starts within.

    A ring starts at the left rim. A crossing at the back is given as `_BEHIND` − x, so that the
    values increase all the way round the ring.
    """
    a, b, c = np.ascontiguousarray(normals.T)
    level = np.maximum(a**2 + c**2, 1e-300)
    middle = heights * (-b / level)
    half = np.sqrt(np.maximum(level - heights**2, 0.0)) / level
    crossings = []
    for run in (half, -half):
        x = a * middle - c * run
        crossings.append(np.where(c * middle + a * run >= 0, x, _BEHIND - x))
    leaving, entry = crossings
    return entry, leaving, (entry > leaving) | ((half == 0) & (middle > 0))
