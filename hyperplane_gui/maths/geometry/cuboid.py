"""An upright box in three dimensions, what planes cut from it, and its picture."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.plane import Plane

_SIGNS = np.array(list(product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit])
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
        return bool((self.clearance(point) >= 0).all())

    def section(self, w: Floats, b: float) -> Floats:
        """The polygon (k, 3) in which the plane w·x + b = 0 meets it. k = 0 if it misses."""
        # In units of the box, about its centre, far-off and tiny boxes are as accurate as any.
        centre, half = self.centre, self.size / 2
        normal = w * half
        heights = _SIGNS @ normal + (w @ centre + b)
        first, last = _EDGES[(heights[_EDGES[:, 0]] < 0) != (heights[_EDGES[:, 1]] < 0)].T
        if len(first) < 3:
            return np.zeros((0, 3))
        share = heights[first] / (heights[first] - heights[last])
        corners = _SIGNS[first] + share[:, None] * (_SIGNS[last] - _SIGNS[first])
        u, v = np.delete(corners - corners.sum(axis=0) / len(corners), np.abs(normal).argmax(), 1).T
        polygon: Floats = centre + half * corners[np.arctan2(v, u).argsort()]
        return polygon


def segments_of(curves: Floats) -> Floats:
    """The pieces (j, 2, n) between neighbouring points of `curves` (…, k, n)."""
    pairs = np.stack([curves[..., :-1, :], curves[..., 1:, :]], axis=-2)
    return pairs.reshape(-1, 2, curves.shape[-1])


def kept(ends: Floats, values: Floats) -> Floats:
    """The parts of the segments `ends` (k, 2, n) on which no value is negative.

    `values` (k, 2, j) are given at the ends, and are linear between them. NaN drops a segment.
    """
    some = (np.maximum(values[:, 0], values[:, 1]) >= 0).all(axis=1)
    ends, first, last = ends[some], values[some, 0], values[some, 1]
    crossing = np.divide(first, first - last, out=np.zeros_like(first), where=first != last)
    enter = np.where(first < 0, crossing, 0.0).max(axis=1)
    leave = np.where(last < 0, crossing, 1.0).min(axis=1)
    shares = np.column_stack([enter, leave])[..., None]
    parts: Floats = (ends[:, :1] + shares * (ends[:, 1:] - ends[:, :1]))[enter < leave]
    return parts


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
        shape = _STRETCHED_SHAPE if self.stretched else self.cuboid.size
        return 2 * shape / math.hypot(*shape)

    @cached_property
    def scale(self) -> Floats:
        """Those lengths for one unit along each axis."""
        return self.sides / self.cuboid.size

    @cached_property
    def matrix(self) -> Floats:
        """From a vector to how far it goes right, up and towards the viewer, (3, 3)."""
        return self.camera.basis * self.scale

    @cached_property
    def plane(self) -> Plane:
        """Its `locate` gives the picture, so that the layers of flat views serve here too."""
        return Plane(self.cuboid.centre, self.matrix[:2])

    def locate(self, points: Floats) -> Floats:
        """Where points (…, 3) appear, (…, 2)."""
        return (points - self.plane.origin) @ self.matrix[:2].T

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
        return self.vector(np.array([0.0, 0.0, 1.0]))
