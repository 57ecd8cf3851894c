"""The whole weight space of two features and a bias, where the solutions are a convex cone."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.lines import BOX_EDGE, intersect
from hyperplane_gui.maths.geometry.sphere import patch, unit
from hyperplane_gui.maths.weight_space.slices import RowChange, slice_through

Touching = tuple[tuple[int, int], Weights]
"""Two samples, and weights whose boundary passes through both."""

_PLANE = Box(-1e12, 1e12, -1e12, 1e12)


@dataclass(frozen=True, eq=False)
class Cone:
    samples: Samples
    cache: Cache = field(default_factory=Cache)
    change: RowChange | None = None
    """This and the cache are passed on to its slices."""

    def normals(self, rows: Ints | slice) -> Floats:
        """y·(x, 1) of these samples, (k, 3). The weights on that side get the sample right."""
        x, y = self.samples.x[rows], self.samples.y[rows]
        normals: Floats = np.column_stack([x, np.ones(len(x))]) * y[:, None]
        return normals

    @cached_property
    def bounding(self) -> Ints:
        """The samples whose planes are faces of the cone.

        Scale does not matter, so the slices at b = 1 and b = −1 meet every face but b = 0.
        """
        faces: list[Ints] = [np.zeros(0, dtype=np.intp)]
        for b in (1.0, -1.0):
            at_b = Weights((0.0, 0.0, b))
            slice_ = slice_through(self.samples, at_b, (0, 1), "mistake", self.cache, self.change)
            if len(slice_.region):
                faces += [slice_.bounding, slice_.flat[:1]]
        return np.unique(np.concatenate(faces))

    @property
    def empty(self) -> bool:
        return len(self.samples) > 0 and not len(self.bounding)

    @cached_property
    def corners(self) -> list[Touching]:
        """Anticlockwise. If there are only two, they are opposite and touch the same samples."""
        normals = self.normals(self.bounding)
        # No solution is on the far side from the normals' sum, so one flat picture has them all.
        edges = intersect(Camera.facing(self._inwards).to_view(normals).T, _PLANE).edges
        rows = self.bounding[edges[edges != BOX_EDGE]]
        pairs = np.column_stack([rows, np.roll(rows, -1)]) if len(rows) > 1 else ()
        return [
            ((int(pair.min()), int(pair.max())), Weights.from_vector(np.cross(*self.normals(pair))))
            for pair in pairs
        ]

    @cached_property
    def centre(self) -> Floats | None:
        """A unit vector well inside. None if no weights are solutions, or all of them are."""
        if not len(self.bounding):
            return None
        return unit(self._tips.sum(axis=0) if len(self._tips) > 2 else self._inwards)

    @cached_property
    def radius(self) -> float:
        """The distance from the centre to the furthest corner on the unit sphere, at most 1."""
        if self.centre is None or not len(self._tips):
            return 1.0
        return min(float(np.linalg.norm(self._tips - self.centre, axis=1).max()), 1.0)

    def spread(self, count: int) -> Floats:
        """Up to `count` unit solutions (k, 3), spread evenly and always the same ones."""
        if self.centre is None:
            return np.zeros((0, 3))
        camera = Camera.facing(self.centre)
        flat = patch(camera.to_view(self.normals(self.bounding)), 1.0).polygon
        return camera.direction_at(flat.spread(count)) if len(flat) else self.centre[None]

    @property
    def _inwards(self) -> Floats:
        total: Floats = unit(self.normals(self.bounding)).sum(axis=0)
        return total

    @cached_property
    def _tips(self) -> Floats:
        return unit(np.reshape([corner.vector for _, corner in self.corners], (-1, 3)))
