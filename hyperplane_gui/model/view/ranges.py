"""Arithmetic on the ranges that the panes show."""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box

_FINEST = 1e-11
"""A view narrower than this share of its distance from 0 would show only rounding."""
EXTREME = 1e60
"""No range or slider is wider than this, or narrower than its inverse."""
DEFAULT_RANGE = Box(-5.0, 5.0, -5.0, 5.0)


def round_up(value: float) -> float:
    """The least of 1, 2, 5, 10, 20 … that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * (1 - 1e-12))


def viewable(box: Box) -> bool:
    """Whether floating point can draw this range."""
    least = np.maximum(_FINEST * np.abs(box.centre), 1 / EXTREME)
    return bool(((box.size >= least) & (box.size <= EXTREME)).all())


def towards(box: Box | None, points: Floats, share: float) -> Box | None:
    """`box` moved `share` of the way to one that has `points` (k, 2) well inside."""
    if box is None or box.grown(0.9).holds(points).all():
        return box
    goal = Box.around(np.vstack([box.grown(0.8).corners, points])).grown(1.25)
    return between(box, goal, share)


def between(box: Box, goal: Box, share: float) -> Box:
    """`box` moved `share` of the way to `goal`."""
    moved = Box(*(old + share * (new - old) for old, new in zip(box, goal, strict=True)))
    return moved if viewable(moved) else box


def padded(box: Box, size: float, stretch: bool | None, factor: float = 1.3) -> Box:
    """`box` with a margin, and with no side much shorter than `size` unless axes may `stretch`."""
    least = np.where(box.size > 0, 0.0, size) if stretch else size / 2
    floor = np.maximum(100 * _FINEST * np.abs(box.centre), 100 / EXTREME)
    grown = Box.at(box.centre, np.maximum(np.maximum(box.size, least), floor) * factor)
    return grown if viewable(grown) else DEFAULT_RANGE


def far_wider(box: Box, goal: Box) -> bool:
    """Whether `goal` would be a speck in `box`, as on coming back from a run that diverged."""
    return bool((box.size > 30 * goal.size).any())
