"""Circles about the origin that are measured in the plane, and can be drawn at any zoom."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas

_TURN = np.linspace(-np.pi, np.pi, 121)
_LABEL_ANGLES = np.radians([0, 25, -25, 50, -50, 80, -80, 110, -110, 140, -140])


def draw_disc(
    canvas: Canvas, radius: float, colour: QColor, opacity: float, dashed: bool = False
) -> None:
    """A circle with a fill of this `opacity`."""
    box = canvas.viewport.inset(-canvas.sizes.gap)
    angles = _TURN
    if not box.holds(np.zeros(2)):
        # Close up only a short arc is in view, and it needs points of its own.
        middle = complex(*box.centre)
        spread = np.angle(box.corners @ (1, 1j) / middle)
        arc = np.linspace(spread.min(), spread.max(), 40)
        angles = np.angle(middle) + np.union1d(_TURN, arc)
    outline = _on_circle(radius, angles).clip((box.left, box.bottom), (box.right, box.top))
    canvas.curves(outline[None], colour, canvas.sizes.thin, dashed)
    if opacity:
        canvas.fill(outline, faded(colour, opacity))


def label_disc(canvas: Canvas, text: str, radius: float, colour: QColor, towards: Floats) -> None:
    """A label on the circle, as near to the direction `towards` as there is room."""
    angles = np.arctan2(towards[1], towards[0]) + _LABEL_ANGLES
    canvas.label(text, _on_circle(radius, angles), colour, bold=True)


def _on_circle(radius: float, angles: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])
