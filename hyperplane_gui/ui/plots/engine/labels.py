"""Labels in a plot, kept off one another and off the markers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.lines import points_along
from hyperplane_gui.ui.plots.engine.marks import Mark, Segments, Text, stroke, text_size
from hyperplane_gui.ui.plots.engine.occupancy import Occupancy, Pixel, Place
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_SHARES = np.linspace(0.04, 0.96, 13)
_PADDING = 3
"""How far a label's backing reaches to the left and right of its text."""
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180]).tolist()
_FURTHER = (0.3, 0.8, 1.6, 2.6, 4.0, 6.0, 9.0, 13.0)
"""How much further off a label may go when it is crowded out, in sizes of its type."""

_Side = tuple[float, float, float, float]
"""A unit vector, and how far along it a label's centre is from its edge, across and down."""


@dataclass(eq=False, slots=True)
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
    reach: Pixel = field(init=False)
    """Half the width and height of its backing."""

    def __post_init__(self) -> None:
        width, height = text_size(self.text, self.size, self.bold)
        self.reach = width / 2 + _PADDING, height / 2

    def positions(self) -> Iterator[Place]:
        """Its possible centres in the plot, best first."""
        (left, top, right, bottom), (across, down) = self.viewport.edges, self.reach
        left, right = left + across + 1, right - across - 1
        top, bottom = top + down + 1, bottom - down - 1
        for (x0, y0), sides, away, is_far in self._rounds():
            for u, v, wide, tall in sides:
                x, y = x0 + u * (away + wide), y0 + v * (away + tall)
                if not (left <= x <= right and top <= y <= bottom):
                    x, y = max(min(x, right), left), max(min(y, bottom), top)
                yield (x, y), is_far

    def _rounds(self) -> Iterator[tuple[Sequence[float], list[_Side], float, bool]]:
        """A point, the sides of it to try, the gap to leave, and whether that is further off.

        Beside each point it tries the side asked for, the opposite, then the other two. After
        those come rings round its best point.
        """
        u, v = self.towards
        sides = self._sides(((u, v), (-u, -v), (v, -u), (-v, u))[: 4 if self.clearance else 1])
        for point in self.beside:
            yield point, sides, self.clearance, False
        if not self.optional:
            angle = math.atan2(v, u)
            ring = self._sides((math.cos(angle + turn), math.sin(angle + turn)) for turn in _TURNS)
            for sizes in _FURTHER:
                yield self.beside[0], ring, self.clearance + sizes * self.size, True

    def _sides(self, headings: Iterable[Pixel]) -> list[_Side]:
        across, down = self.reach
        return [
            (u, v, across / (longer := max(abs(u), abs(v), 1e-9)), down / longer)
            for u, v in headings
        ]

    def leader(self, centre: Pixel) -> list[Segments]:
        """A dotted line back to its point, if it stands too far off to be read as that point's."""
        (x, y), (across, down) = self.beside[0], self.reach
        u = min(max(x, centre[0] - across), centre[0] + across) - x
        v = min(max(y, centre[1] - down), centre[1] + down) - y
        length = math.hypot(u, v)
        if length < self.clearance + self.size:
            return []
        gap = 0.7 * self.clearance / length
        ends = np.array([[[x + gap * u, y + gap * v], [x + u, y + v]]])
        pen = stroke(self.colour, self.size / 13)
        pen.setDashPattern([1.0, 2.0])
        return [Segments(ends, pen)]

    def at(self, centre: Pixel) -> Text:
        return Text.at(
            self.text, centre, (0.5, 0.5), self.size, self.bold, self.colour, self.backing
        )


def along(curve: Floats, share: float) -> Floats:
    """Points (k, 2) for a label on `curve` (j, 2), first those nearest `share` of the way."""
    return points_along(curve, _shares_near(share))


@cache
def _shares_near(share: float) -> Floats:
    return _SHARES[np.argsort(np.abs(_SHARES - share))]


def arranged(
    labels: Sequence[Label], markers: Sequence[Floats], clouds: Sequence[Floats] = ()
) -> list[Mark]:
    """Give each label in turn its best free position. `markers` are arrays of (x, y, size).

    A label never covers a marker or another label: with no room anywhere near, it is left out.
    It covers `clouds`, which are arrays of the same kind, only if it has nowhere else to go.
    """
    if not labels:
        return []
    occupied, clouded = Occupancy(markers), Occupancy(clouds) if clouds else None
    leaders: list[Mark] = []
    texts: list[Mark] = []
    for label in sorted(labels, key=lambda label: label.optional):
        if place := _place(label, occupied, clouded):
            centre, is_far = place
            occupied.take(centre, label.reach)
            leaders += label.leader(centre) if is_far else []
            texts.append(label.at(centre))
    return leaders + texts


def _place(label: Label, occupied: Occupancy, clouded: Occupancy | None) -> Place | None:
    reach, places = label.reach, label.positions()
    first = next(occupied.free(places, reach), None)
    if first and clouded:
        return next(occupied.free(clouded.free(chain([first], places), reach), reach), first)
    return first
