"""Labels in a plot, kept off one another and off the markers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.lines import points_along
from hyperplane_gui.ui.plots.engine.marks import Mark, Segments, Text, stroke, text_size
from hyperplane_gui.ui.plots.engine.viewport import Viewport

Pixel = tuple[float, float]

_SHARES = np.linspace(0.04, 0.96, 13)
_PADDING = 3
"""How far a label's backing reaches to the left and right of its text."""
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180])
_FURTHER = (0.3, 0.8, 1.6, 2.6, 4.0, 6.0, 9.0, 13.0)
"""How much further off a label may go when it is crowded out, in sizes of its type."""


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
    """Whether it is left out, rather than moved further off, when no position is free."""

    @property
    def reach(self) -> Pixel:
        """Half the width and height of its backing."""
        width, height = text_size(self.text, self.size, self.bold)
        return width / 2 + _PADDING, height / 2

    def candidates(self) -> Iterator[Pixel]:
        """Centres inside the plot: on the side asked for, opposite, then the other two."""
        u, v = self.towards
        for point in self.beside:
            for side in ((u, v), (-u, -v), (v, -u), (-v, u))[: 4 if self.clearance else 1]:
                yield self._centre(point, side, self.clearance)

    def further(self) -> Iterator[list[Pixel]]:
        """Rings of centres round its best point, the nearest ring first."""
        angles = np.arctan2(self.towards[1], self.towards[0]) + _TURNS
        sides = np.column_stack([np.cos(angles), np.sin(angles)]).tolist()
        for extra in _FURTHER:
            away = self.clearance + extra * self.size
            yield [self._centre(self.beside[0], side, away) for side in sides]

    def _centre(self, point: Sequence[float], side: Sequence[float], away: float) -> Pixel:
        """Its centre, if its edge is `away` pixels from `point` along the unit vector `side`."""
        (left, top, right, bottom), (across, down) = self.viewport.edges, self.reach
        longer = max(abs(side[0]), abs(side[1])) or 1.0
        x, y = (
            point[0] + side[0] * (away + across / longer),
            point[1] + side[1] * (away + down / longer),
        )
        return (
            max(min(x, right - across - 1), left + across + 1),
            max(min(y, bottom - down - 1), top + down + 1),
        )

    def leader(self, centre: Pixel) -> list[Segments]:
        """A dotted line back to its point, if it stands too far off to be read as that point's."""
        point = np.array(self.beside[0])
        end = np.clip(point, np.subtract(centre, self.reach), np.add(centre, self.reach))
        length = float(np.hypot(*(end - point)))
        if length < self.clearance + self.size:
            return []
        start = point + (end - point) * (0.7 * self.clearance / length)
        pen = stroke(self.colour, self.size / 13)
        pen.setDashPattern([1.0, 2.0])
        return [Segments(np.array([[start, end]]), pen)]

    def at(self, centre: Pixel) -> Text:
        return Text.at(
            self.text, centre, (0.5, 0.5), self.size, self.bold, self.colour, self.backing
        )


class _Occupancy:
    """The rectangles that are taken, as centres and half sides."""

    def __init__(self, markers: Sequence[Floats]) -> None:
        self._taken = np.vstack([np.zeros((0, 3)), *markers]).T[[0, 1, 2, 2]]
        self._taken[2:] /= 2

    def take_first_free(self, centres: Sequence[Pixel], reach: Pixel) -> Pixel | None:
        x, y, across, down = self._taken
        at = np.array(centres)
        hits = (np.abs(at[:, :1] - x) < across + reach[0]) & (
            np.abs(at[:, 1:] - y) < down + reach[1]
        )
        blocked: list[bool] = hits.any(axis=1).tolist()
        if all(blocked):
            return None
        centre = centres[blocked.index(False)]
        self._taken = np.column_stack([self._taken, (*centre, *reach)])
        return centre


def along(curve: Floats, share: float) -> Floats:
    """Points (k, 2) for a label on `curve` (j, 2), first those nearest `share` of the way."""
    return points_along(curve, _shares_near(share))


@cache
def _shares_near(share: float) -> Floats:
    return _SHARES[np.argsort(np.abs(_SHARES - share))]


def arranged(labels: Sequence[Label], markers: Sequence[Floats]) -> list[Mark]:
    """Give each label in turn its best free position. `markers` are arrays of (x, y, size).

    A label never covers a marker or another label: with no room anywhere near, it is left out.
    """
    if not labels:
        return []
    occupied = _Occupancy(markers)
    leaders: list[Mark] = []
    texts: list[Mark] = []
    for label in sorted(labels, key=lambda label: label.optional):
        near, reach = label.candidates(), label.reach
        centre = occupied.take_first_free([next(near)], reach)
        if centre is None and (others := list(near)):
            centre = occupied.take_first_free(others, reach)
        if centre is None and not label.optional:
            found = (occupied.take_first_free(ring, reach) for ring in label.further())
            centre = next(filter(None, found), None)
            leaders += label.leader(centre) if centre else []
        if centre:
            texts.append(label.at(centre))
    return leaders + texts
