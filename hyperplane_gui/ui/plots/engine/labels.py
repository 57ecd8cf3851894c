"""Labels in a plot, kept off one another and off the markers."""

from collections.abc import Sequence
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
_FURTHER = np.array([0.3, 0.8, 1.6, 2.6, 4.0, 6.0, 9.0, 13.0])[:, None, None]
"""How much further off a label may go when it is crowded out, in sizes of its type."""
_BATCH_PAIRS = 12_000
_MOST_BATCHES = 4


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

    def first_choice(self) -> Floats:
        """Its centre (1, 2) beside its best point, on the side asked for."""
        return self._centres(np.array(self.beside[:1]), np.array([self.towards]), self.clearance)

    def nearby(self) -> Floats:
        """Centres beside each point: on the side asked for, opposite, then the other two."""
        u, v = self.towards
        sides = np.array([(u, v), (-u, -v), (v, -u), (-v, u)][: 4 if self.clearance else 1])
        return self._centres(np.array(self.beside)[:, None], sides, self.clearance)

    def further(self) -> Floats:
        """Rings of centres round its best point, the nearest ring first."""
        angles = np.arctan2(self.towards[1], self.towards[0]) + _TURNS
        sides = np.column_stack([np.cos(angles), np.sin(angles)])
        return self._centres(np.array(self.beside[0]), sides, self.clearance + _FURTHER * self.size)

    def _centres(self, points: Floats, sides: Floats, away: Floats | float) -> Floats:
        """Its centres (k, 2) in the plot, with its edge `away` from `points` along unit `sides`."""
        (left, top, right, bottom), (across, down) = self.viewport.edges, self.reach
        longer = np.maximum(np.abs(sides).max(axis=1, keepdims=True), 1e-9)
        centres = (points + sides * (away + np.divide((across, down), longer))).reshape(-1, 2)
        centres = np.minimum(centres, (right - across - 1, bottom - down - 1))
        inside: Floats = np.maximum(centres, (left + across + 1, top + down + 1))
        return inside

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
        # A marker too far off for 32 bits becomes infinitely far off, which does as well.
        with np.errstate(over="ignore"):
            self._taken = np.vstack([np.zeros((0, 3)), *markers], dtype=np.float32).T[[0, 1, 2, 2]]
        self._taken[2:] /= 2

    def free(self, centres: Floats, reach: Pixel) -> Floats:
        """Those of `centres` (k, 2) at which a rectangle of this `reach` covers nothing."""
        # In a crowd each batch of markers rules out most of the centres that are left.
        count = self._taken.shape[1]
        batches = min(count * len(centres) // _BATCH_PAIRS + 1, _MOST_BATCHES)
        at = centres.astype(np.float32)
        left = np.arange(len(centres))
        for batch in range(batches):
            x, y, across, down = np.ascontiguousarray(self._taken[:, batch::batches])
            hits = np.abs(at[left, :1] - x) < across + reach[0]
            hits &= np.abs(at[left, 1:] - y) < down + reach[1]
            if not len(left := left[~hits.any(axis=1)]):
                break
        return centres[left]

    def take(self, centre: Pixel, reach: Pixel) -> None:
        self._taken = np.column_stack([self._taken, np.array((*centre, *reach), np.float32)])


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
    occupied, clouded = _Occupancy(markers), _Occupancy(clouds) if clouds else None
    leaders: list[Mark] = []
    texts: list[Mark] = []
    for label in sorted(labels, key=lambda label: label.optional):
        if place := _place(label, occupied, clouded):
            centre, is_far = place
            occupied.take(centre, label.reach)
            leaders += label.leader(centre) if is_far else []
            texts.append(label.at(centre))
    return leaders + texts


def _place(
    label: Label, occupied: _Occupancy, clouded: _Occupancy | None
) -> tuple[Pixel, bool] | None:
    """The label's centre, and whether it had to move further off."""
    reach, on_cloud = label.reach, None
    for choice in (label.first_choice, label.nearby, label.further)[: 2 if label.optional else 3]:
        is_far = choice == label.further
        if len(free := occupied.free(choice(), reach)):
            clear = clouded.free(free, reach) if clouded else free
            if len(clear):
                return (float(clear[0, 0]), float(clear[0, 1])), is_far
            on_cloud = on_cloud or ((float(free[0, 0]), float(free[0, 1])), is_far)
    return on_cloud
