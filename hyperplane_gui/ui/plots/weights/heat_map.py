"""The resolution and colours of a heat map: blank is good, dark bad, purple a positive margin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.weight_space.loss_maps import SWEPT, Measure
from hyperplane_gui.ui.core.theme import Colours, mixed
from hyperplane_gui.ui.plots.engine.canvas import Canvas, argb, rgb
from hyperplane_gui.ui.plots.engine.colour_bar import draw_colour_bar

MEASURES: dict[Measure, str] = {
    "mistakes": "mistakes",
    "perceptron_loss": "perceptron loss",
    "distance_sum": "Σ distance of mistakes",
    "geometric_margin": "geometric margin",
    "log_loss": "log loss",
}

_DRAFT_CROSSINGS, _EXACT_CROSSINGS = 50_000, 200_000_000
_DRAFT_VALUES, _EXACT_VALUES = 60_000, 100_000_000
"""The work allowed for a map: crossings of rows for `SWEPT` measures, else scores."""
_STEPS = 4096
_MOST_COUNTED = 150
"""Up to this many, each further mistake is a shade darker."""
_UNDER_LINES = 0.75
"""The strength of the darkest shade that leaves many lines on it readable."""
_CONTOURS = 16
"""Smooth measures are drawn in bands, which show their contours."""


def map_grid(canvas: Canvas, measure: Measure, count: int) -> tuple[tuple[int, int], int]:
    """The map's rows and columns, and how many samples there is time for."""
    width, height = canvas.viewport.extent
    if measure in SWEPT:
        pixels = 3.0 if count <= 100 and measure == "mistakes" else 5.0
        if not canvas.draft:
            pixels = max(1 / canvas.target.ratio, count * height / _EXACT_CROSSINGS)
        affordable = int(_DRAFT_CROSSINGS * pixels / height)
    else:
        pixels = 12.0 if count <= 30 else 20.0
        if not canvas.draft:
            fine = max(1 / canvas.target.ratio, np.sqrt(count * width * height / _EXACT_VALUES))
            pixels = min(fine, 20.0 if measure == "log_loss" else 3.0)
        affordable = int(_DRAFT_VALUES * pixels**2 / (width * height))
    shape = (max(2, round(height / pixels)), max(2, round(width / pixels)))
    return shape, max(affordable, 30) if canvas.draft else count


@dataclass(frozen=True)
class ColourScale:
    colours: Colours
    measure: Measure
    low: float
    high: float

    def paint(self, canvas: Canvas, values: Floats) -> NDArray[np.uint32]:
        """Values from `low` to `high` as `Canvas.image` takes them."""
        steps = np.clip(values, self.low, self.high) - self.low
        steps *= _STEPS / ((self.high - self.low) or 1.0)
        steps -= 1e-6  # rounding must not lift a 0 into the first shade
        return canvas.cache.of(_palette, 8)(self).take(
            np.ceil(steps, out=steps).astype(np.intp), mode="clip"
        )

    def draw_bar(self, canvas: Canvas) -> None:
        palette, low, high = canvas.cache.of(_palette, 8)(self), number(self.low), number(self.high)
        ends = {
            "mistakes": (low, f"{self.high:,.0f}"),
            "geometric_margin": (f"≤ {low}" if self.low else low, high),
        }.get(self.measure, (low, f"≥ {high}"))
        title = MEASURES[self.measure]
        draw_colour_bar(canvas, title, ends, lambda t: QColor(int(palette[round(t * _STEPS)])))


def _palette(scale: ColourScale) -> NDArray[np.uint32]:
    colours, values = scale.colours, np.linspace(scale.low, scale.high, _STEPS + 1)
    strength = np.abs(values) / np.where(values < 0, -scale.low or 1.0, scale.high or 1.0)
    if scale.measure == "mistakes" and scale.high <= _MOST_COUNTED:
        strength = np.where(values > 0, 0.06 + 0.94 * strength**1.2, 0.0) * _UNDER_LINES
    else:
        strength = np.ceil(strength**0.7 * _CONTOURS) / _CONTOURS
    good = (values > 0) & (scale.measure == "geometric_margin")
    purple = mixed(colours.card, colours.solutions, 0.6)
    tint, card = np.where(good[:, None], rgb(purple), rgb(colours.shade)), rgb(colours.card)
    return argb(card + strength[:, None] * (tint - card), np.ones(len(values)))
