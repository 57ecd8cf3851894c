"""Convex hulls in the plane, and where two of them overlap.

Qhull is not used: it refuses collinear points, and importing it would stall the first drag.
"""

import math
from typing import TypeVar

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING

Value = TypeVar("Value", float, Floats)

MANY_POINTS = 1024
"""Beyond this it pays to discard the middle of the cloud first."""
BLOCK = 8192
"""Points at a time: few enough that the intermediate arrays stay in the cache."""


def hull(points: Floats) -> Floats:
    """The corners (h, 2) of the convex hull of `points` (k, 2), anticlockwise from the leftmost.

    Collinear points give the two ends, and equal points give one.
    """
    if len(points) > MANY_POINTS:
        points = _without_interior(points)
    # Complex numbers sort by their real part first, and far quicker than rows do.
    ordered = np.unique(points[:, 0] + 1j * points[:, 1]).view(np.float64).reshape(-1, 2)
    if len(ordered) <= 2:
        return ordered
    return np.concatenate([_lower_chain(ordered)[:-1], _lower_chain(ordered[::-1])[:-1]])


def overlap(a: Floats, b: Floats) -> Floats:
    """The intersection of two hulls, as a hull: a polygon, a segment, a point or nothing."""
    a, b = sorted((a, b), key=len)
    if not len(a):
        return a
    noise = 4 * ROUNDING * np.maximum(np.abs(a).max(axis=0), np.abs(b).max(axis=0))
    normals, anchors = _edges(b)
    if len(b) < 3:  # A segment or a point is closed off by the box around it.
        normals = np.vstack([normals, np.eye(2), -np.eye(2)])
        anchors = np.vstack([anchors, *[b.min(axis=0)] * 2, *[b.max(axis=0)] * 2])
    for normal, anchor in zip(normals, anchors, strict=True):
        depth = (a - anchor) @ normal
        depth[np.abs(depth) <= np.abs(normal) @ noise] = 0.0
        if (depth < 0).any():
            a = _clipped(a, depth)
    distinct = (np.abs(np.diff(a, axis=0, append=a[:1])) > noise).any(axis=1)
    return hull(a[distinct] if distinct.any() else a[:1])


def _edges(corners: Floats) -> tuple[Floats, Floats]:
    """An inward normal of each edge of a hull, and a point on it: both (h, 2)."""
    along = np.roll(corners, -1, axis=0) - corners
    return along[:, ::-1] * [-1, 1], corners


def _clipped(corners: Floats, depth: Floats) -> Floats:
    """The part of a convex polygon where a linear function, `depth` at its corners, is ≥ 0."""
    ahead = np.roll(depth, -1)
    crosses = np.sign(depth) * np.sign(ahead) < 0
    share = np.divide(depth, depth - ahead, out=np.zeros_like(depth), where=crosses)
    crossings = corners + share[:, None] * (np.roll(corners, -1, axis=0) - corners)
    return np.stack([corners, crossings], axis=1)[np.column_stack([depth >= 0, crosses])]


def _without_interior(points: Floats) -> Floats:
    """The corners of the hull of a few of the points, and all the points outside it."""
    inner = hull(points[:: max(16, len(points) // 32768)])
    if len(inner) < 3:  # A segment has no edges at its ends, so it must reach the true ones.
        inner = hull(points[[end(axis) for axis in points.T for end in (np.argmin, np.argmax)]])
    inner = inner[:: math.ceil(len(inner) / 16)]
    normals, anchors = _edges(inner)
    noise = ROUNDING * np.abs(normals) @ np.abs(inner).max(axis=0)
    levels = ((normals * anchors).sum(axis=1) - noise)[:, None]
    blocks = np.split(points, range(BLOCK, len(points), BLOCK))
    outside = [block.compress((normals @ block.T < levels).any(axis=0), 0) for block in blocks]
    return np.concatenate([inner, *outside])


def _lower_chain(points: Floats) -> Floats:
    """The corners met going anticlockwise from the first of these sorted points to the last."""
    # Whole-array passes drop the points at which the chain turns right. They seldom leave any.
    for _ in range(30 if len(points) > 64 else 0):
        kept = np.r_[True, _turn(*points[:-2].T, *points[1:-1].T, *points[2:].T) > 0, True]
        if kept.all():
            return points
        points = points[kept]
    chain: list[list[float]] = []
    for point in points.tolist():
        while len(chain) > 1 and _turn(*chain[-2], *chain[-1], *point) <= 0:
            chain.pop()
        chain.append(point)
    return np.array(chain)


def _turn(ax: Value, ay: Value, bx: Value, by: Value, cx: Value, cy: Value) -> Value:
    """Positive where a → b → c turns left by more than the rounding of the coordinates."""
    ux, uy, vx, vy = bx - ax, by - ay, cx - bx, cy - by
    noise = abs(bx) * abs(uy + vy) + abs(by) * abs(ux + vx) + abs(ux * vy) + abs(uy * vx)
    onward = ux * vx + uy * vy > 0  # A point where the chain doubles back is a corner all the same.
    return ux * vy - uy * vx - ROUNDING * noise * onward
