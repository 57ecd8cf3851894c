"""Which parts of a picture are taken, for a label that looks for a free place."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from hyperplane_gui.maths.arrays import Floats

Pixel = tuple[float, float]
Place = tuple[Pixel, bool]
"""A label's centre, and whether that is further off than it asked to be."""

_NO_MARKERS = np.zeros((0, 3))
_STRIP = 16
_FAR = 1e5
"""No picture is this many pixels across, so what lies further off is never in the way."""
_STRIP_KEYS = 4 * _FAR


class Occupancy:
    """The markers are sorted in strips, in reading order, so that a test looks at only a few."""

    def __init__(self, markers: Sequence[Floats]) -> None:
        """`markers` are arrays of (x, y, size)."""
        x, y, size = np.concatenate([_NO_MARKERS, *markers]).clip(-_FAR, _FAR).T
        keys = np.floor(y / _STRIP) * _STRIP_KEYS + x
        order = keys.argsort()
        self._keys, self._x, self._y, self._half = (
            values.take(order).data for values in (keys, x, y, size / 2)
        )
        self._widest = float(size.max(initial=0.0)) / 2
        self._rectangles: list[tuple[float, float, float, float]] = []

    def free(self, places: Iterable[Place], reach: Pixel) -> Iterator[Place]:
        """Those `places` at which a rectangle with this `reach` from its centre covers nothing."""
        (across, down), keys, xs, ys, halves = reach, self._keys, self._x, self._y, self._half
        wide, strips = across + self._widest, _strips(math.ceil((down + self._widest) / _STRIP))

        def covers_marker(x: float, y: float) -> bool:
            middle = y // _STRIP * _STRIP_KEYS + x
            for strip in strips:
                first = bisect_left(keys, middle + strip - wide)
                for i in range(first, bisect_right(keys, middle + strip + wide, first)):
                    if abs(ys[i] - y) < down + halves[i] and abs(xs[i] - x) < across + halves[i]:
                        return True
            return False

        for place in places:
            x, y = place[0]
            if not covers_marker(x, y):
                for left, top, right, bottom in self._rectangles:
                    if top - down < y < bottom + down and left - across < x < right + across:
                        break
                else:
                    yield place

    def take(self, centre: Pixel, reach: Pixel) -> None:
        (x, y), (across, down) = centre, reach
        self._rectangles.append((x - across, y - down, x + across, y + down))


@lru_cache(maxsize=16)
def _strips(most: int) -> list[float]:
    """The keys of the strips up to `most` from one, nearest first: in a crowd that one decides."""
    return [step * _STRIP_KEYS for step in sorted(range(-most, most + 1), key=abs)]
