"""The map of how well each point of the slice does."""

import numpy as np

from hyperplane_gui.maths.landscape import SWEPT, Measure, landscape
from hyperplane_gui.maths.weight_space import Slice
from hyperplane_gui.model.framing import round_up
from hyperplane_gui.ui.plots.canvas import Canvas
from hyperplane_gui.ui.plots.ramp import Ramp
from hyperplane_gui.ui.plots.view import layer

_HASTY_CROSSINGS, _EXACT_CROSSINGS = 50_000, 200_000_000
_HASTY_VALUES, _EXACT_VALUES = 60_000, 100_000_000


def map_grid(canvas: Canvas, measure: Measure, count: int) -> tuple[tuple[int, int], int]:
    """The map's rows and columns, and how many samples there is time for."""
    width, height = canvas.frame.extent
    if measure in SWEPT:
        pixels = 3.0 if count <= 100 and measure == "mistakes" else 5.0
        if not canvas.hasty:
            pixels = max(1 / canvas.medium.ratio, count * height / _EXACT_CROSSINGS)
        affordable = int(_HASTY_CROSSINGS * pixels / height)
    else:
        pixels = 12.0 if count <= 30 else 20.0
        if not canvas.hasty:
            fine = max(1 / canvas.medium.ratio, np.sqrt(count * width * height / _EXACT_VALUES))
            pixels = min(fine, 20.0 if measure == "log_loss" else 3.0)
        affordable = int(_HASTY_VALUES * pixels**2 / (width * height))
    shape = (max(2, round(height / pixels)), max(2, round(width / pixels)))
    return shape, max(affordable, 30) if canvas.hasty else count


@layer(
    lambda s: None if s.display.weight_shading == "none" else (s.slice, s.display.weight_shading)
)
def shading(canvas: Canvas, cut: Slice, measure: Measure) -> None:
    count = len(cut.samples)
    if not count:
        return
    canvas.drawing.rough = canvas.hasty
    shape, affordable = map_grid(canvas, measure, count)
    if affordable < count:
        cut = Slice(cut.samples.thinned(affordable), cut.axes, cut.held, cut.ties)
    values = landscape(cut, measure, canvas.frame.box, shape, canvas.progress)
    if measure in SWEPT:
        values *= count / len(cut.samples)
    if measure == "mistakes":
        ramp = Ramp(canvas.colours, measure, 0.0, count)
    else:
        np.nan_to_num(values, copy=False)
        # Dividing by ‖w‖ makes a pole at w = 0, which must not take up the whole scale.
        low, high = np.percentile(values[:: 1 + shape[0] // 50, :: 1 + shape[1] // 50], (3, 97))
        high = values.max() if measure == "geometric_margin" else max(high, values.max() / 1e3)
        ramp = Ramp(canvas.colours, measure, -_round(-low), _round(high))
    canvas.image(ramp.paint(values), canvas.frame.rect, smooth=measure not in SWEPT)
    ramp.draw_bar(canvas)


def _round(value: float) -> float:
    return round_up(value) if value > 1e-300 else 0.0
