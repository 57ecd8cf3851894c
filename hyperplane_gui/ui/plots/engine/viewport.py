"""Where a range of a plane lies on a picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box


class Margins(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Viewport:
    """`box` fills a picture of `size` pixels, but for its `margins`. Pixels count downwards."""

    box: Box
    size: tuple[int, int]
    margins: Margins

    @classmethod
    def showing(cls, box: Box, size: tuple[int, int], margins: Margins, equal: bool) -> "Viewport":
        """Show all of `box`, and more of one axis if the scales must be `equal`."""
        viewport = cls(box, size, margins)
        per_pixel = viewport.per_pixel
        if not equal or abs(per_pixel[0] / per_pixel[1] - 1) < 1e-9:
            return viewport
        return cls(Box.at(box.centre, viewport.extent * per_pixel.max()), size, margins)

    @cached_property
    def extent(self) -> Floats:
        """The plot's width and height in pixels."""
        left, top, right, bottom = self.margins
        return np.maximum([self.size[0] - left - right, self.size[1] - top - bottom], 8.0)

    @cached_property
    def rect(self) -> QRectF:
        return QRectF(self.margins.left, self.margins.top, *self.extent.tolist())

    @cached_property
    def edges(self) -> tuple[float, float, float, float]:
        """The plot's left, top, right and bottom, in pixels."""
        return self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom()

    @cached_property
    def per_pixel(self) -> Floats:
        return self.box.size / self.extent

    @property
    def resolution(self) -> float:
        return float(self.per_pixel.min())

    def inset(self, pixels: float) -> Box:
        """The range without a border this wide."""
        (left, right, bottom, top), (width, height) = self.box, self.extent.tolist()
        across = min(pixels / width, 1 / 3) * (right - left)
        up = min(pixels / height, 1 / 3) * (top - bottom)
        return Box(left + across, right - across, bottom + up, top - up)

    def pixels(self, points: Floats) -> Floats:
        """Points (…, 2) as pixels."""
        pixels: Floats = (points - self._corner) / self._step + self._origin
        return pixels

    def columns(self, across: Floats) -> Floats:
        """The horizontal part of `pixels`."""
        columns: Floats = (across - self.box.left) / self._step[0] + self.margins.left
        return columns

    def rows(self, up: Floats) -> Floats:
        rows: Floats = (up - self.box.top) / self._step[1] + self.margins.top
        return rows

    def pixels_in_view(self, points: Floats, slack: float) -> list[list[float]]:
        """The pixels of those `points` (k, 2) that are on the plot, or within `slack` of it."""
        left, top, right, bottom = self.edges
        return [
            [x, y]
            for x, y in self.pixels(points).tolist()
            if left - slack <= x <= right + slack and top - slack <= y <= bottom + slack
        ]

    def points(self, pixels: Floats) -> Floats:
        points: Floats = (pixels - self._origin) * self._step + self._corner
        return points

    def heading(self, directions: Floats) -> Floats:
        """Directions (…, 2) in the plane as unit vectors on the picture. Zero stays zero."""
        on_screen = directions / self._step
        lengths = np.hypot(on_screen[..., :1], on_screen[..., 1:])
        unit: Floats = on_screen / np.where(lengths, lengths, 1.0)
        return unit

    def pixel_distances(self, lines: Floats, point: Floats) -> Floats:
        """How many pixels `point` is from each of `lines` (3, k). Infinite where a = b = 0."""
        slope = np.hypot(*(lines[:2] * self.per_pixel[:, None]))
        height = np.abs(point @ lines[:2] + lines[2])
        far: Floats = np.divide(height, slope, out=np.full(len(slope), np.inf), where=slope > 0)
        return far

    def pulled_in(self, point: Floats, pixels: float) -> Floats:
        """`point` moved straight towards the middle until it is this far inside the plot."""
        box = self.inset(pixels)
        offset = point - box.centre
        return box.centre + offset / max(1.0, float((np.abs(offset) / (box.size / 2)).max()))

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.box.left, self.box.top])

    @cached_property
    def _origin(self) -> Floats:
        return np.array(self.margins[:2], dtype=float)

    @cached_property
    def _step(self) -> Floats:
        return self.per_pixel * (1.0, -1.0)
