"""How the path of training looks, whether in a slice or on the globe."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch

_SHORT = 20
"""A trail of up to this many steps can be followed from its start."""
_SHADES = 6
_STRONGEST = 0.75


def draw_trail(
    canvas: Canvas,
    name: str,
    points: Floats,
    in_sight: Ints,
    draw_steps: Callable[[Ints, QColor, float], None],
) -> None:
    """A dot at those `points` (k, 2) that are `in_sight`, and lines that fade with age.

    `draw_steps` joins the points of the given numbers to the next, with a colour and a width.
    """
    sizes, blue, pixels = canvas.sizes, canvas.colours.weights, canvas.viewport.pixels(points)
    if len(points) > _SHORT and np.ptp(pixels, axis=0).max() < sizes.small_marker:
        return  # It is all under the weight point.
    shades = _shades(pixels, float(canvas.viewport.extent.min()))
    width = sizes.thin if len(points) <= 2 * _SHORT else sizes.hairline
    swatch = Swatch("line", None, faded(blue, _STRONGEST).rgba(), width)
    with canvas.legend_entry(name, swatch):
        for shade in np.unique(shades).tolist():
            opacity = _STRONGEST * shade / _SHADES
            if shade and len(steps := np.flatnonzero(shades[:-1] == shade)):
                draw_steps(steps, faded(blue, opacity), width)
            dots = points[in_sight[shades[in_sight] == shade]]
            canvas.dots(dots, 3 * width, faded(blue, 0.2 + opacity))


def _shades(pixels: Floats, side: float) -> Ints:
    """How strong the step from each point is, from 0 for no line to `_SHADES`.

    A step fades with the length drawn after it, so a smooth descent stays whole and a tangle goes.
    """
    lengths = np.minimum(np.hypot(*np.diff(pixels, axis=0).T), side / 3)
    since = np.append(np.cumsum(lengths[::-1])[::-1] - lengths, 0.0)
    shades: Ints = np.rint(_SHADES * np.exp(-since / (1.2 * side))).astype(np.intp)
    return np.maximum(shades, _SHADES // 2) if len(lengths) <= _SHORT else shades
