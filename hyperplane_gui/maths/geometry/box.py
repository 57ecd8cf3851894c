"""An upright rectangle in a plane."""

from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def at(cls, centre: Floats, size: Floats) -> "Box":
        (left, bottom), (right, top) = centre - size / 2, centre + size / 2
        return cls(float(left), float(right), float(bottom), float(top))

    @classmethod
    def around(cls, points: Floats) -> "Box":
        """The smallest box that holds `points` (k, 2)."""
        u, v = points.T
        return cls(float(u.min()), float(u.max()), float(v.min()), float(v.max()))

    @property
    def centre(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Floats:
        """Anticlockwise from the bottom left, (4, 2)."""
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def grown(self, factor: float) -> "Box":
        return Box.at(self.centre, self.size * factor)

    def cell_centres(self, shape: tuple[int, int]) -> tuple[Floats, Floats]:
        """For a grid on it, the u of each column from the left, and the v of each row from the top.

        `shape` is (rows, columns).
        """
        rows, columns = shape
        width, height = self.size
        return (
            self.left + (np.arange(columns) + 0.5) * (width / columns),
            self.top - (np.arange(rows) + 0.5) * (height / rows),
        )

    def holds(self, points: Floats) -> Bools:
        # For a single point, plain numbers are several times as quick.
        u, v = points[:2].tolist() if points.ndim == 1 else (points[..., 0], points[..., 1])
        return np.logical_and(
            (u >= self.left) & (u <= self.right), (v >= self.bottom) & (v <= self.top)
        )
