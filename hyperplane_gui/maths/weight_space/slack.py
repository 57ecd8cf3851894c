"""The weights that have no more than so much slack: a convex polygon in any slice."""

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import Polygon

_MOST_ROUNDS = 40


def within_slack(
    lines: Floats, total: float, box: Box, tolerance: float, progress: Progress = no_progress
) -> Polygon:
    """The part of `box` where Σ max(0, 1 − y·s) ≤ `total`, for the samples' `lines` y·s (3, m).

    The slack of any subset of the samples, counted even where it is negative, is a linear function
    that never exceeds the sum. So each corner that has too much slack gives a line that cuts it off
    and nothing that belongs. A grid would miss the slivers that are left near the optimum.
    It stops when no corner is further than `tolerance` beyond its line.
    """
    short, polygon = np.array([[0.0], [0.0], [1.0]]) - lines, Polygon.of(box)
    for done in range(_MOST_ROUNDS):
        progress(done / _MOST_ROUNDS)
        corners = np.column_stack([polygon.vertices, np.ones(len(polygon))])
        cuts = (0.0, 0.0, total) - (corners @ short > 0) @ short.T
        deep = (corners * cuts).sum(axis=1) < -tolerance * np.hypot(cuts[:, 0], cuts[:, 1])
        if not deep.any():
            break
        for cut in cuts[deep]:
            polygon = polygon.cut(cut, 0)
    return polygon
