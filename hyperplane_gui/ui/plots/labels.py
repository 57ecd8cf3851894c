"""Labels in a plot, kept off one another and off the markers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.plots.marks import Text

_SHARES = np.linspace(0.04, 0.96, 20)


@dataclass(frozen=True, eq=False)
class Label:
    text: Text
    """At the place that it prefers."""
    moves: Floats
    """The shifts (k, 2) that it may take, in pixels, best first."""
    optional: bool
    """Whether it is left out, rather than drawn over something, when no place is free."""


def along(start: Floats, end: Floats, share: float) -> Floats:
    """Places (k, 2) for a label on a segment, beginning with those nearest `share` of the way."""
    shares = _SHARES[np.argsort(np.abs(_SHARES - share))]
    return start + shares[:, None] * (end - start)


def arranged(labels: Sequence[Label], markers: Sequence[Floats]) -> list[Text]:
    """Give each label in turn its best free place. `markers` are rows of (x, y, radius)."""
    if not labels:
        return []
    round_ones = np.vstack([np.zeros((0, 3)), *markers])
    count = len(round_ones)
    middles, halves = np.zeros((2, 2, count + len(labels), 1))
    middles[:, :count, 0], halves[:, :count, 0] = round_ones[:, :2].T, round_ones[:, 2]
    placed = []
    for label in sorted(labels, key=lambda label: label.optional):
        rect = label.text.rect
        places = label.moves.T + np.array([[rect.center().x()], [rect.center().y()]])
        half = np.array([[rect.width() / 2 + 2], [rect.height() / 2 - 1]])
        near = np.abs(middles[:, :count] - places[:, None]) < halves[:, :count] + half[:, None]
        clashes = (near[0] & near[1]).sum(axis=0)
        best = int(clashes.argmin())
        if not (clashes[best] and label.optional):
            middles[:, count, 0], halves[:, count] = places[:, best], half
            count += 1
            placed.append(label.text.moved(*label.moves[best].tolist()))
    return placed
