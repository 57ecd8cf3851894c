"""Contours of a map, at levels that lie closest together where the map is lowest."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import rounded

_SHARES = np.linspace(0, 1, 8) ** 2
_MOST_CELLS = 300
"""Along a side of the grid on which contours are traced."""


def valley_levels(low: float, high: float) -> Floats:
    """Rising round numbers from just above `low` to about `high`. Empty for a flat map."""
    if high - low <= 1e-9 * abs(high):
        return np.zeros(0)
    goals = low + (high - low) * _SHARES
    pairs = zip(goals[1:].tolist(), np.diff(goals).tolist(), strict=True)
    levels = np.unique([rounded(goal, gap / 2) for goal, gap in pairs])
    return levels[levels > low]


def contours(values: Floats, box: Box, levels: Floats) -> list[list[Floats]]:
    """For each level, the curves (k, 2) on which a map of `box` has it. NaN cells have none."""
    # Imported here so that launching does not pay for it.
    from contourpy import contour_generator

    u, v = box.cell_centres((values.shape[0], values.shape[1]))
    down, across = (1 + side // _MOST_CELLS for side in values.shape)
    tracer = contour_generator(u[::across], v[::down], values[::down, ::across])
    return [[np.asarray(curve) for curve in tracer.lines(level)] for level in levels.tolist()]
