"""An upright box in three dimensions, what planes cut from it, and its picture."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.plane import Plane

_SIGNS = list(product((-1.0, 1.0), repeat=3))
_EDGES = [(i, i | 4 >> axis, axis) for i in range(8) for axis in (2, 1, 0) if not i & 4 >> axis]
"""The corners at the two ends of each edge, and the axis that it runs along."""
_STRETCHED_SHAPE = np.array([1.0, 1.0, 0.85])


class Cuboid(NamedTuple):
    left: float
    right: float
    front: float
    back: float
    floor: float
    ceiling: float

    @classmethod
    def at(cls, centre: Floats, size: Floats) -> "Cuboid":
        return cls.between(centre - size / 2, centre + size / 2)

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike) -> "Cuboid":
        return cls(*np.column_stack([low, high]).ravel().tolist())

    @property
    def low(self) -> Floats:
        return np.array(self[::2])

    @property
    def high(self) -> Floats:
        return np.array(self[1::2])

    @property
    def centre(self) -> Floats:
        return (self.low + self.high) / 2

    @property
    def size(self) -> Floats:
        return self.high - self.low

    @property
    def base(self) -> Box:
        return Box(*self[:4])

    def clearance(self, points: Floats) -> Floats:
        """How far inside each of the six faces `points` (…, 3) are, (…, 6). Outside is negative."""
        return np.concatenate([points - self.low, self.high - points], axis=-1)

    def holds(self, point: Floats) -> bool:
        x, y, z = point.tolist()
        is_over_floor = self.left <= x <= self.right and self.front <= y <= self.back
        return bool(is_over_floor and self.floor <= z <= self.ceiling)

    def section(self, w: Floats, b: float) -> Floats:
        """The polygon (k, 3) in which the plane w·x + b = 0 meets it. k = 0 if it misses."""
        # In units of the box, about its centre, far-off and tiny boxes are as accurate as any.
        centre, half = _centre_and_half(self)
        (p, q, r), middle = (w * half).tolist(), float(w @ centre) + b
        heights = [x * p + y * q + z * r + middle for x, y, z in _SIGNS]
        corners = []
        for first, last, axis in _EDGES:
            if (heights[first] < 0) != (heights[last] < 0):
                corners.append(list(_SIGNS[first]))
                corners[-1][axis] += 2 * heights[first] / (heights[first] - heights[last])
        if len(corners) < 3:
            return np.zeros((0, 3))
        # They go round their mean, as seen along the axis that the plane faces most.
        slopes = [abs(p), abs(q), abs(r)]
        i, j = (axis for axis in range(3) if axis != slopes.index(max(slopes)))
        mean = [sum(values) / len(corners) for values in zip(*corners, strict=True)]
        corners.sort(key=lambda corner: math.atan2(corner[j] - mean[j], corner[i] - mean[i]))
        polygon: Floats = centre + half * corners
        return polygon


@lru_cache(maxsize=4)
def _centre_and_half(cuboid: Cuboid) -> tuple[Floats, Floats]:
    return cuboid.centre, cuboid.size / 2


def segments_of(curves: Floats) -> Floats:
    """The pieces (j, 2, n) between neighbouring points of `curves` (…, k, n)."""
    pairs = np.stack([curves[..., :-1, :], curves[..., 1:, :]], axis=-2)
    return pairs.reshape(-1, 2, curves.shape[-1])


def kept(ends: Floats, values: Floats) -> Floats:
    """The parts of the segments `ends` (k, 2, n) on which no value is negative.

    `values` (k, 2, j) are given at the ends, and are linear between them. NaN drops a segment.
    """
    # By kind of value: numpy is several times as slow on many short rows.
    first, last = np.ascontiguousarray(values.transpose(1, 2, 0))
    some = (np.maximum(first, last) >= 0).all(axis=0)
    parts = ends.compress(some, axis=0)
    (cut,) = (np.minimum(first, last) < 0).any(axis=0).compress(some).nonzero()
    if not len(cut):
        return parts
    rows = some.nonzero()[0].take(cut)
    first, last, start = first.take(rows, axis=1), last.take(rows, axis=1), parts[cut, :1]
    crossing = first / np.where(first == last, 1.0, first - last)
    enter = np.where(first < 0, crossing, 0.0).max(axis=0)
    leave = np.where(last < 0, crossing, 1.0).min(axis=0)
    parts[cut] = start + np.array([enter, leave]).T[..., None] * (parts[cut, 1:] - start)
    missed = cut[~(enter < leave)]
    return np.delete(parts, missed, axis=0) if len(missed) else parts


@lru_cache(maxsize=4)
def _proportions(cuboid: Cuboid, stretched: bool) -> tuple[Floats, Floats]:
    shape = _STRETCHED_SHAPE if stretched else cuboid.size
    sides = 2 * shape / math.hypot(*shape)
    return sides, sides / cuboid.size


@dataclass(frozen=True)
class Orthographic:
    """A cuboid as a camera sees it. In the picture, its corners are 1 from its centre."""

    cuboid: Cuboid
    camera: Camera
    stretched: bool = False
    """Whether each axis has a scale of its own, which makes the box about a cube."""

    @cached_property
    def sides(self) -> Floats:
        """The lengths (3,) that the box's sides have in the picture when seen square-on."""
        return _proportions(self.cuboid, self.stretched)[0]

    @cached_property
    def scale(self) -> Floats:
        """Those lengths for one unit along each axis."""
        return _proportions(self.cuboid, self.stretched)[1]

    @cached_property
    def matrix(self) -> Floats:
        """From a vector to how far it goes right, up and towards the viewer, (3, 3)."""
        return self.camera.basis * self.scale

    @cached_property
    def plane(self) -> Plane:
        """Its `locate` gives the picture, so that the layers of flat views serve here too."""
        return Plane(_centre_and_half(self.cuboid)[0], self.matrix[:2])

    def locate(self, points: Floats) -> Floats:
        """Where points (…, 3) appear, (…, 2)."""
        offsets = points.reshape(-1, 3) - self.plane.origin
        located: Floats = offsets.dot(self.plane.basis.T)
        return located.reshape(*points.shape[:-1], 2)

    def depth(self, points: Floats) -> Floats:
        """How much nearer to the viewer than the centre points (…, 3) are, from −1 to 1."""
        depths: Floats = (points - self.plane.origin) @ self.matrix[2]
        return depths

    def vector(self, in_view: Floats) -> Floats:
        """The inverse of `matrix`, for vectors (…, 3)."""
        vector: Floats = in_view @ self.camera.basis / self.scale
        return vector

    def normal(self, w: Floats) -> Floats:
        """The unit vector that looks at right angles to the planes of w, in view coordinates."""
        return self.camera.to_view(w / self.scale)

    def front_sign(self, w: Floats) -> int:
        """The sign of the scores on the viewer's side of a plane of w."""
        return 1 if self.towards_viewer @ w >= 0 else -1

    @cached_property
    def towards_viewer(self) -> Floats:
        """The vector (3,) that points straight out of the picture."""
        towards: Floats = self.camera.basis[2] / self.scale
        return towards
