"""The colours of a map of weight space: blank is good, dark is bad, purple is a positive margin."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.landscape import Measure
from hyperplane_gui.model.notation import number
from hyperplane_gui.ui.plots import furniture
from hyperplane_gui.ui.plots.canvas import Canvas, argb, rgb
from hyperplane_gui.ui.theme import Colours, mixed

MEASURES: dict[Measure, str] = {
    "mistakes": "mistakes",
    "perceptron_loss": "perceptron loss",
    "distance_sum": "Σ distance of mistakes",
    "geometric_margin": "geometric margin",
    "log_loss": "log loss",
}

_STEPS = 4096
_DARKEST = 0.8
"""The strength of the darkest shade, which leaves the lines on it readable."""
_CONTOURS = 16
"""Smooth measures are drawn in bands, which show their contours."""


@dataclass(frozen=True)
class Ramp:
    colours: Colours
    measure: Measure
    low: float
    high: float

    def paint(self, values: Floats) -> NDArray[np.uint32]:
        """Values from `low` to `high` as `Canvas.image` takes them."""
        steps = (values - self.low) * (_STEPS / ((self.high - self.low) or 1.0))
        return _palette(self).take(np.ceil(steps, out=steps).astype(np.intp), mode="clip")

    def draw_bar(self, canvas: Canvas) -> None:
        palette, ends = _palette(self), (number(self.low), number(self.high))
        title = MEASURES[self.measure]
        furniture.colour_bar(canvas, title, ends, lambda t: QColor(int(palette[round(t * _STEPS)])))


@lru_cache(maxsize=8)
def _palette(ramp: Ramp) -> NDArray[np.uint32]:
    colours, values = ramp.colours, np.linspace(ramp.low, ramp.high, _STEPS + 1)
    strength = np.abs(values) / np.where(values < 0, -ramp.low or 1.0, ramp.high or 1.0)
    if ramp.measure == "mistakes":
        # Even one mistake in a million is told from none.
        strength = np.where(values > 0, 0.06 + 0.94 * strength**1.2, 0.0)
    else:
        strength = np.ceil(np.sqrt(strength) * _CONTOURS) / _CONTOURS
    good = (values > 0) & (ramp.measure == "geometric_margin")
    purple = mixed(colours.card, colours.solutions, 0.6)
    tint, card = np.where(good[:, None], rgb(purple), rgb(colours.shade)), rgb(colours.card)
    return argb(card + _DARKEST * strength[:, None] * (tint - card), np.ones(len(values)))
