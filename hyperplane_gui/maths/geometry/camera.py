"""An orthographic camera that orbits the origin of a 3-D space and keeps the third axis upright."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.sphere import unit

_MOST_ZOOM = 1e9


@dataclass(frozen=True)
class Camera:
    longitude: float
    latitude: float
    """The direction from the origin to the viewer, in radians."""
    zoom: float = 1.0
    """The picture shows a disc of radius 1/zoom, so 1 shows the whole unit sphere."""
    pan: tuple[float, float] = (0.0, 0.0)
    """The point of the picture that is in the middle of the pane, each part from −1 to 1."""

    @classmethod
    def facing(cls, vector: Floats, zoom: float = 1.0) -> "Camera":
        """The camera that has `vector` (3,) in the middle of its picture, pointing at it."""
        x, y, z = vector.tolist()
        return cls(math.atan2(y, x), math.atan2(z, math.hypot(x, y))).with_zoom(zoom)

    @cached_property
    def basis(self) -> Floats:
        """The rotation (3, 3) into view coordinates: its rows point right, up and at the viewer."""
        x, y = math.cos(self.longitude), math.sin(self.longitude)
        level, z = math.cos(self.latitude), math.sin(self.latitude)
        return np.array([[-y, x, 0.0], [-z * x, -z * y, level], [level * x, level * y, z]])

    def to_view(self, vectors: Floats) -> Floats:
        """The directions of `vectors` (…, 3) as unit vectors in view coordinates. 0 stays 0."""
        return unit(vectors) @ self.basis.T

    def direction_at(self, points: Floats) -> Floats:
        """The unit vectors (…, 3) in front that appear at `points` (…, 2), or else on the rim."""
        depth = np.sqrt(np.maximum(1 - (points**2).sum(axis=-1, keepdims=True), 0.0))
        return unit(np.concatenate([points, depth], axis=-1)) @ self.basis

    def with_zoom(self, zoom: float) -> "Camera":
        """The same direction, with `zoom` kept within its limits."""
        zoom = min(max(zoom, 1.0), _MOST_ZOOM)
        return self if zoom == self.zoom else replace(self, zoom=zoom)

    def orbited(self, shift: Floats) -> "Camera":
        """Orbited so that the point of the unit sphere in the middle moves by `shift` (2,)."""
        # At a pole no change of longitude moves the middle, so the rest of the picture sets it.
        radius = max(math.cos(self.latitude), 0.7 / self.zoom)
        longitude = math.remainder(self.longitude - shift[0] / radius, math.tau)
        latitude = min(max(self.latitude - float(shift[1]), -math.pi / 2), math.pi / 2)
        return Camera(longitude, latitude, self.zoom, self.pan)

    def panned(self, middle: Floats) -> "Camera":
        """With the point `middle` (2,) of the picture in the middle, or as near as is allowed."""
        across, up = np.clip(middle, -1.0, 1.0).tolist()
        return replace(self, pan=(across, up))

    def zoomed(self, factor: float, about: Floats) -> "Camera":
        """Zoomed in by `factor`, with the point of the sphere at `about` (2,) kept on its pixel."""
        tries = [self.with_zoom(self.zoom * factor)]
        if tries[0].zoom == self.zoom or about @ about >= 1:
            return tries[0]
        # An upright camera cannot always do so exactly, so take the best of a few corrections.
        direction, goal = self.direction_at(about), about * self.zoom / tries[0].zoom
        for _ in range(6):
            tries.append(tries[-1].orbited(goal - tries[-1].to_view(direction)[:2]))
        return min(tries, key=lambda camera: math.dist(camera.to_view(direction)[:2], goal))

    def towards(self, goal: "Camera", share: float) -> "Camera":
        """The camera `share` of the way to `goal`, by the shorter way round."""
        spin = math.remainder(goal.longitude - self.longitude, math.tau)
        latitude = self.latitude + share * (goal.latitude - self.latitude)
        zoom = self.zoom ** (1 - share) * goal.zoom**share
        pan = np.multiply(self.pan, 1 - share) + np.multiply(goal.pan, share)
        return Camera(self.longitude + share * spin, latitude, zoom).panned(pan)
