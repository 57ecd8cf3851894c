"""The least of a quadratic plus an L1 penalty, with its zeros exact."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.losses import soft_threshold


def lasso(
    hessian: Floats, slope: Floats, l1: Floats, start: Floats, report: Callable[[], None]
) -> Floats:
    """The u that minimises slope·d + ½ dᵀ·hessian·d + Σ l1·|u|, with d = u − start.

    It solves for the coordinates that are not 0, stops one that would change sign at 0, and frees
    the one that most wants to leave 0, until there is neither.
    """
    u = _coordinate_sweeps(hessian, slope, l1, start) if l1.any() else start.copy()
    signs, free = np.sign(u), (u != 0) | (l1 == 0)
    for _ in range(10 * len(u) + 10):
        report()
        here, step = slope + hessian @ (u - start) + l1 * signs, np.zeros(len(u))
        step[free] = -np.linalg.solve(hessian[np.ix_(free, free)], here[free])
        crossing = np.flatnonzero((l1 > 0) & ((u + step) * signs < 0))
        if len(crossing):
            shares = -u[crossing] / step[crossing]
            u += shares.min() * step
            stopped = crossing[shares.argmin()]
            u[stopped], signs[stopped], free[stopped] = 0.0, 0.0, False
            continue
        u += step
        here = slope + hessian @ (u - start)
        excess = np.where(free, 0.0, np.abs(here) - l1 * (1 + 1e-9))
        if excess[freed := excess.argmax()] <= 0:
            break
        signs[freed], free[freed] = -np.sign(here[freed]), True
    return u


def _coordinate_sweeps(hessian: Floats, slope: Floats, l1: Floats, start: Floats) -> Floats:
    """A cheap guess at which of many coordinates end at 0, since each wrong one costs a solve."""
    u, slope = start.copy(), slope.copy()
    for _ in range(min(len(u) // 20, 30)):
        for j, row in enumerate(hessian):
            new = soft_threshold(u[j] * row[j] - slope[j], l1[j]) / row[j]
            slope += (new - u[j]) * row
            u[j] = new
    return u
