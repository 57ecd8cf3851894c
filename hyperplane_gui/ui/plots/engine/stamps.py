"""Dots copied from a pixmap, which is quicker than painting each one."""

from functools import cached_property
from typing import cast

import numpy as np
from PySide6.QtGui import QPainter
from shiboken6 import Shiboken

from hyperplane_gui.maths.arrays import Floats

PHASES = 4
"""A stamped dot is placed to within this fraction of a pixel, across and down."""


def stamp_side(size: float, ratio: float) -> int:
    """The side, in device pixels, of a square that holds a dot of any symbol with its rim."""
    return 2 * round((size * 0.7 + 2) * ratio)


class Stamps:
    """Where all the stamped dots of a layer go. A crowd has many marks, worked out in one go."""

    def __init__(self, ratio: float) -> None:
        self.ratio = ratio
        self._centres: list[Floats] = []
        self._sides: list[int] = []
        self._count = 0

    def add(self, centres: Floats, size: float) -> int:
        """Returns the number of the first of these dots. None may be added once one is painted."""
        self._centres.append(centres)
        self._sides.append(stamp_side(size, self.ratio))
        self._count += len(centres)
        return self._count - len(centres)

    def fragment(self, number: int) -> QPainter.PixmapFragment:
        """The fragment of this dot, which those of the later dots follow in memory."""
        address = self._address + number * self._fragments.strides[0]
        wrapped = Shiboken.wrapInstance(address, QPainter.PixmapFragment)
        return cast(QPainter.PixmapFragment, wrapped)

    @cached_property
    def _address(self) -> int:
        return self._fragments.ctypes.data

    @cached_property
    def _fragments(self) -> Floats:
        """For each dot: its centre, the part of the pixmap, the scale, rotation and opacity."""
        sides = np.array(self._sides).repeat([len(centres) for centres in self._centres])
        steps = np.rint(np.concatenate(self._centres).T * (self.ratio * PHASES), order="C")
        pixels = np.floor(steps / PHASES)
        table = np.empty((10, self._count))
        table[:2], table[2:4] = pixels / self.ratio, (steps - PHASES * pixels) * sides
        table[4:6], table[6:8], table[8], table[9] = sides, 1 / self.ratio, 0, 1
        return table.T.copy()
