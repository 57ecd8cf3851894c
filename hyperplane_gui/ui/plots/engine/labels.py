"""Labels in a plot, kept off one another and off the markers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.lines import points_along
from hyperplane_gui.ui.plots.engine.marks import Text, text_size
from hyperplane_gui.ui.plots.engine.viewport import Viewport

Pixel = tuple[float, float]

_SHARES = np.linspace(0.04, 0.96, 13)
_BAND = 4
"""The height, in pixels, of the bands in which occupied pixels are recorded."""
_PADDING = 4


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    size: float
    bold: bool
    colour: QColor
    backing: QColor
    viewport: Viewport
    beside: Sequence[Sequence[float]]
    """The pixels that it may stand beside, best first."""
    towards: Pixel
    clearance: float
    optional: bool
    """Whether it is left out, rather than drawn over something, when no position is free."""

    def candidates(self) -> Iterator[Pixel]:
        """Centres inside the plot: on the side asked for, opposite, then the other two."""
        width, height = text_size(self.text, self.size, self.bold)
        (left, top, right, bottom), (u, v) = self.viewport.edges, self.towards
        half_width, half_height = width / 2 + _PADDING, height / 2 + _PADDING
        for x, y in self.beside:
            for across, down in ((u, v), (-u, -v), (v, -u), (-v, u))[: 4 if self.clearance else 1]:
                away = self.clearance + (abs(across) * width + abs(down) * height) / 2
                yield (
                    max(min(x + across * away, right - half_width), left + half_width),
                    max(min(y + down * away, bottom - half_height), top + half_height),
                )

    def at(self, centre: Pixel) -> Text:
        return Text.at(
            self.text, centre, (0.5, 0.5), self.size, self.bold, self.colour, self.backing
        )


class _Occupancy:
    """Which pixels are taken: for each band of rows, a whole number with a bit a column."""

    def __init__(self) -> None:
        self._bands: defaultdict[int, int] = defaultdict(int)

    def take(self, x: float, y: float, width: float, height: float, if_free: bool = False) -> bool:
        columns = (1 << int(width)) - 1 << max(0, int(x - width / 2))
        bands = range(int(y - height / 2) // _BAND, int(y + height / 2) // _BAND + 1)
        for band in bands if if_free else ():
            if self._bands[band] & columns:
                return False
        for band in bands:
            self._bands[band] |= columns
        return True


def along(curve: Floats, share: float) -> Floats:
    """Points (k, 2) for a label on `curve` (j, 2), first those nearest `share` of the way."""
    return points_along(curve, _shares_near(share))


@cache
def _shares_near(share: float) -> Floats:
    return _SHARES[np.argsort(np.abs(_SHARES - share))]


def arranged(labels: Sequence[Label], markers: Sequence[tuple[float, float, float]]) -> list[Text]:
    """Give each label in turn its best free position. `markers` are (x, y, size)."""
    occupied, placed = _Occupancy(), []
    for x, y, size in markers if labels else ():
        occupied.take(x, y, size, size - _BAND)
    for label in sorted(labels, key=lambda label: label.optional):
        width, height = text_size(label.text, label.size, label.bold)
        extent = (width + _PADDING, height - _BAND)
        centre = next(
            (at for at in label.candidates() if occupied.take(*at, *extent, if_free=True)), None
        )
        if centre is None and not label.optional:
            centre = next(label.candidates())
            occupied.take(*centre, *extent)
        if centre:
            placed.append(label.at(centre))
    return placed
