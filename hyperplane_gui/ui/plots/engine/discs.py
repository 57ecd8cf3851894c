"""Circles and diamonds about the origin that are measured in the plane, at any zoom."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.labels import along

Outline = Callable[[Floats], Floats]
"""The point (k, 2) of a convex shape's edge at each of some angles (k,)."""

_TURN = np.linspace(-np.pi, np.pi, 121)
_LABEL_ANGLES = np.radians([0, 25, -25, 50, -50, 80, -80, 110, -110, 140, -140])


def draw_disc(
    canvas: Canvas, radius: float, colour: QColor, opacity: float, dashed: bool = False
) -> None:
    """A circle with a fill of this `opacity`."""
    draw_ball(canvas, partial(_on_circle, radius), colour, opacity, dashed)


def draw_ball(
    canvas: Canvas, edge: Outline, colour: QColor, opacity: float, dashed: bool = False
) -> None:
    """The same for a shape that may have corners on the axes, such as a diamond."""
    box = canvas.viewport.inset(-canvas.sizes.gap)
    angles = _TURN
    if not box.holds(np.zeros(2)):
        # Close up only a short arc is in view, and it needs points of its own.
        middle = complex(*box.centre)
        spread = np.angle(box.corners @ (1, 1j) / middle)
        arc = np.linspace(spread.min(), spread.max(), 40)
        angles = np.union1d(_TURN, (np.angle(middle) + arc + np.pi) % (2 * np.pi) - np.pi)
    outline = edge(angles).clip((box.left, box.bottom), (box.right, box.top))
    canvas.curves(outline[None], colour, canvas.sizes.thin, dashed)
    if opacity:
        canvas.fill(outline, faded(colour, opacity))


def label_disc(canvas: Canvas, text: str, radius: float, colour: QColor, towards: Floats) -> None:
    label_ball(canvas, text, partial(_on_circle, radius), colour, towards)


def label_ball(canvas: Canvas, text: str, edge: Outline, colour: QColor, towards: Floats) -> None:
    """A label on the edge, as near to the direction `towards` as there is room."""
    angles = np.arctan2(towards[1], towards[0]) + _LABEL_ANGLES
    canvas.label(text, edge(angles), colour, bold=True)


def draw_strip(canvas: Canvas, text: str, normal: Floats, half: float, colour: QColor) -> None:
    """b is no part of ‖w‖, so along b a ball is drawn out into two lines."""
    sides = np.array([[*normal, half], [*-normal, half]]).T
    canvas.area(sides, faded(colour, 0.1))
    for ends in canvas.lines(sides, colour, canvas.sizes.thin)[:1]:
        canvas.label(text, along(ends, 0.2), colour, bold=True)


def _on_circle(radius: float, angles: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])
