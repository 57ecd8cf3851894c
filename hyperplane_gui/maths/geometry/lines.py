"""Directed lines in a plane, and the convex polygons that they cut out.

A line is a column (a, b, c). Its positive side is where a·u + b·v + c > 0. Nothing here divides by
one coefficient, so vertical and horizontal lines are ordinary ones.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.geometry.box import Box

Value = TypeVar("Value", float, Floats)

BOX_EDGE = -1
"""The edge number of a polygon's side that is the bounding box, and no line."""

_SLACK = 1e-14
_BLOCK = 16_384
_MOST_EDGES = 256
"""More edges than this, as from samples on an arc, would move the outline by less than a pixel."""


def nearest_points(lines: Floats, point: Floats) -> Floats:
    """The foot of `point` (2,) on each of `lines` (3, k), as (k, 2). NaN for a = b = 0."""
    with np.errstate(all="ignore"):
        length = np.hypot(lines[0], lines[1])
        feet: Floats = point - (lines[:2] / length * ((point @ lines[:2] + lines[2]) / length)).T
    return feet


def sides_of(outline: Floats) -> Floats:
    """The lines (3, k) whose positive sides make the anticlockwise convex `outline` (k, 2)."""
    du, dv = (np.roll(outline, -1, axis=0) - outline).T
    return np.array([-dv, du, dv * outline[:, 0] - du * outline[:, 1]])


def chords(lines: Floats, box: Box) -> tuple[Floats, Ints]:
    """The parts of `lines` (3, k) inside `box`: end points (j, 2, 2) and which lines they are."""
    left, right, bottom, top = box
    u, v = (left + right) / 2, (bottom + top) / 2
    half_width, half_height = (right - left) / 2, (top - bottom) / 2
    ends, seen = [], []
    for index, (a, b, c) in enumerate(lines.T.tolist()):
        # In units of the box, about its centre, far-off and tiny views are as accurate as any.
        if square := _chord_of_square(a * half_width, b * half_height, a * u + b * v + c):
            ends.append([(u + x * half_width, v + y * half_height) for x, y in square])
            seen.append(index)
    return np.array(ends).reshape(-1, 2, 2), np.array(seen, dtype=np.intp)


def clipped(ends: Floats, box: Box) -> Floats:
    """The parts (j, 2, 2) of the segments `ends` (k, 2, 2) that are inside `box`."""
    start, run = ends[:, 0], ends[:, 1] - ends[:, 0]
    with np.errstate(all="ignore"):
        limits = (box.corners[::2, None] - start) / run
    enter = np.maximum(limits.min(axis=0).max(axis=1), 0)
    leave = np.minimum(limits.max(axis=0).min(axis=1), 1)
    seen = (enter < leave) & run.any(axis=1)
    steps = np.column_stack([enter[seen], leave[seen]])
    parts: Floats = start[seen, None] + steps[..., None] * run[seen, None]
    return parts


def points_along(curve: Floats, shares: Floats) -> Floats:
    """The points (j, 2) that lie these `shares` (j,) of the length along `curve` (k, 2)."""
    if len(curve) == 2:
        points: Floats = curve[0] + shares[:, None] * (curve[1] - curve[0])
        return points
    lengths = np.append(0.0, np.hypot(*np.diff(curve, axis=0).T).cumsum())
    return np.column_stack([np.interp(shares * lengths[-1], lengths, axis) for axis in curve.T])


def _chord_of_square(a: float, b: float, c: float) -> list[tuple[float, float]] | None:
    """The ends of a line in the square from −1 to 1. Its positive side is on their left."""
    if not abs(c) < abs(a) + abs(b):
        return None
    ends = []
    for way in (-1.0, 1.0):
        # It leaves by the vertical or the horizontal side that it is heading for.
        x, y = math.copysign(1.0, way * b), math.copysign(1.0, -way * a)
        by_vertical = b != 0 and abs(a * x + c) <= abs(b)
        ends.append((x, -(a * x + c) / b) if by_vertical else (-(b * y + c) / a, y))
    return ends


@dataclass(frozen=True, eq=False)
class Polygon:
    """A convex polygon, anticlockwise. Side i runs from vertex i to the next, on `sides[:, i]`."""

    vertices: Floats
    sides: Floats
    edges: Ints
    """The number of the line that each side lies on, or `BOX_EDGE`."""

    @classmethod
    def of(cls, box: Box) -> "Polygon":
        sides = [[0, 1, -box.bottom], [-1, 0, box.right], [0, -1, box.top], [1, 0, -box.left]]
        return cls(box.corners, np.array(sides, dtype=np.float64).T, np.full(4, BOX_EDGE))

    def __len__(self) -> int:
        return len(self.edges)

    @property
    def centroid(self) -> Floats:
        """The centre of the area."""
        corners, areas = self._triangles()
        centre: Floats = np.average(corners.mean(axis=1), axis=0, weights=areas)
        return centre

    @property
    def real_sides(self) -> Floats:
        """The ends (k, 2, 2) of the sides that are not just the edge of a box."""
        ends = np.stack([self.vertices, np.roll(self.vertices, -1, axis=0)], axis=1)
        return ends.compress(self.edges != BOX_EDGE, axis=0)

    def spread(self, count: int) -> Floats:
        """`count` points (count, 2) spread evenly inside, always the same ones."""
        corners, areas = self._triangles()
        share = np.cumsum(areas) / areas.sum()
        turn = (np.arange(count) + 0.5) / count
        which = np.searchsorted(share, turn)
        across = (1 - (share[which] - turn) * areas.sum() / areas[which])[:, None]
        out = np.sqrt((np.arange(count) * 0.6180339887 + 0.3) % 1 * 0.9 + 0.02)[:, None]
        apex, first, second = corners[which].transpose(1, 0, 2)
        points: Floats = apex + out * (first + across * (second - first) - apex)
        return points

    def _triangles(self) -> tuple[Floats, Floats]:
        apex = self.vertices.mean(axis=0)
        after = np.roll(self.vertices, -1, axis=0)
        (u0, v0), (u1, v1) = (self.vertices - apex).T, (after - apex).T
        areas = np.maximum(u0 * v1 - u1 * v0, np.finfo(np.float64).tiny)
        return np.stack([np.broadcast_to(apex, after.shape), self.vertices, after], axis=1), areas

    def cut(self, line: Floats, edge: int = BOX_EDGE) -> "Polygon":
        """The part on the positive side of `line` (3,). It is empty if it has no area.

        This works on lists: for a handful of corners they are ten times as quick as arrays.
        """
        a, b, c = cutter = line.tolist()
        corners = self.vertices.tolist()
        values = [_signed_value(a, b, c, u, v) for u, v in corners]
        kept, count = sum(value > 0 for value in values), len(corners)
        if not kept:
            return NOWHERE
        if min(values) >= 0:
            return self
        entry = next(i for i in range(count) if values[i] <= 0 < values[(i + 1) % count])
        order = [(entry + i) % count for i in range(kept + 1)]
        sides, edges = self.sides.T.tolist(), self.edges.tolist()

        def crossing(side: int) -> list[float]:
            # From the two lines, since the side's ends may be far away.
            nearer = min(side, (side + 1) % count, key=lambda i: abs(values[i]))
            corner: list[float] = corners[nearer]
            return (_intersection(sides[side], cutter) or corner) if values[nearer] else corner

        return Polygon(
            np.array([crossing(entry), *(corners[i] for i in order[1:]), crossing(order[-1])]),
            np.array([*(sides[i] for i in order), cutter]).T,
            np.array([*(edges[i] for i in order), edge]),
        )

    def scaled(self, factor: float) -> "Polygon":
        return Polygon(factor * self.vertices, self.sides * [[1], [1], [factor]], self.edges)

    def within(self, box: Box) -> "Polygon":
        """What the lines that bound this polygon leave of `box`."""
        if not len(self):
            return self
        part = Polygon.of(box)
        for side in np.flatnonzero(self.edges != BOX_EDGE):
            part = part.cut(self.sides[:, side], self.edges[side])
        return part


NOWHERE = Polygon(np.zeros((0, 2)), np.zeros((3, 0)), np.zeros(0, dtype=np.intp))


def _signed_value(a: Value, b: Value, c: Value, u: Value, v: Value) -> Value:
    """a·u + b·v + c, and 0 where that is only rounding."""
    across, up = a * u, b * v
    value = across + up + c
    return value * (abs(value) > _SLACK * (abs(across) + abs(up) + abs(c)))


def _intersection(one: list[float], other: list[float]) -> list[float] | None:
    """Where two lines cross, if they do."""
    values: list[Any] = one + other
    if abs(one[0] * other[1] - one[1] * other[0]) < 1e-2 * abs(one[0] * other[1]):
        # Nearly parallel, as all the lines are for data far from the origin.
        values = [Fraction(value) for value in values]
    a, b, c, d, e, f = values
    if determinant := a * e - b * d:
        return [float((b * f - c * e) / determinant), float((c * d - a * f) / determinant)]
    return None


def intersect(lines: Floats, box: Box) -> Polygon:
    """The part of `box` on the positive side of all `lines` (3, m).

    A few lines give an outline that most of the others do not touch, so each block of lines is
    filtered once and only those that cut are looked at again.
    """
    polygon = Polygon.of(box)
    count = lines.shape[1]
    polygon = _cut_all(polygon, lines, np.arange(0, count, max(1, count // 256)))
    for start in range(0, count if count >= 512 else 0, _BLOCK):
        if not len(polygon):
            break
        block = lines[:, start : start + _BLOCK]
        lowest = (polygon.vertices @ block[:2]).min(axis=0) + block[2]
        polygon = _cut_all(polygon, lines, start + np.flatnonzero(lowest < 0))
    return polygon


def _cut_all(polygon: Polygon, lines: Floats, candidates: Ints) -> Polygon:
    """Cut with the deepest of the `candidates` until none of them cuts."""
    while len(candidates) and 0 < len(polygon) < _MOST_EDGES:
        a, b, c = lines[:, candidates]
        depth = _signed_value(a, b, c, polygon.vertices[:, :1], polygon.vertices[:, 1:]).min(axis=0)
        slope = np.abs(a) + np.abs(b)
        deepest = int((depth / (slope + (slope == 0))).argmin())
        if depth[deepest] < 0:
            polygon = polygon.cut(lines[:, candidates[deepest]], candidates[deepest])
        depth[deepest] = 0.0
        candidates = candidates[depth < 0]
    return polygon
