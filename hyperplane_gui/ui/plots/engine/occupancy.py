"""Which parts of a picture are taken, for a label that looks for a free place."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from hyperplane_gui.maths.arrays import Floats

Pixel = tuple[float, float]

_NO_MARKERS = np.zeros((0, 3))
_STRIP = 16
_FAR = 1e5
"""No picture is this many pixels across, so what lies further off is never in the way."""


class Occupancy:
    """The markers are sorted in strips, in reading order, so that a test looks at only a few."""

    def __init__(self, markers: Sequence[Floats]) -> None:
        """`markers` are arrays of (x, y, size)."""
        x, y, size = np.concatenate([_NO_MARKERS, *markers]).clip(-_FAR, _FAR).T
        keys = np.floor(y / _STRIP) * (4 * _FAR) + x
        order = keys.argsort()
        self._keys, self._x, self._y, self._half = (
            values.take(order).data for values in (keys, x, y, size / 2)
        )
        self._widest = float(size.max(initial=0.0)) / 2
        self._rectangles: list[tuple[float, float, float, float]] = []

    def is_free(self, centre: Pixel, reach: Pixel) -> bool:
        """Whether a rectangle that has this `reach` from its `centre` covers nothing."""
        (x, y), (across, down) = centre, reach
        keys, wide, tall = self._keys, across + self._widest, down + self._widest
        first, last = int((y - tall) // _STRIP), int((y + tall) // _STRIP)
        # In a crowd, the first marker in the middle strip usually settles the matter.
        middle = (first + last) // 2
        for strip in (*range(middle, last + 1), *range(first, middle)):
            key = strip * (4 * _FAR) + x
            for i in range(bisect_left(keys, key - wide), bisect_right(keys, key + wide)):
                half = self._half[i]
                if abs(self._y[i] - y) < down + half and abs(self._x[i] - x) < across + half:
                    return False
        for left, top, right, bottom in self._rectangles:
            if top - down < y < bottom + down and left - across < x < right + across:
                return False
        return True

    def take(self, centre: Pixel, reach: Pixel) -> None:
        (x, y), (across, down) = centre, reach
        self._rectangles.append((x - across, y - down, x + across, y + down))
