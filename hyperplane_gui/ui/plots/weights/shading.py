"""The map of how well each point of the slice does."""

import numpy as np

from hyperplane_gui.maths.weight_space.loss_maps import SWEPT, Measure, loss_map
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.view.fitting import round_up
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.colour_scale import ColourScale

_DRAFT_CROSSINGS, _EXACT_CROSSINGS = 50_000, 200_000_000
_DRAFT_VALUES, _EXACT_VALUES = 60_000, 100_000_000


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


@layer(
    lambda s: None if s.display.weight_shading == "none" else (s.slice, s.display.weight_shading)
)
def shading(canvas: Canvas, slice_: Slice, measure: Measure) -> None:
    count = len(slice_.samples)
    if not count:
        return
    canvas.drawing.is_draft = canvas.draft
    shape, affordable = map_grid(canvas, measure, count)
    if affordable < count:
        slice_ = Slice(slice_.samples.thinned(affordable), slice_.axes, slice_.fixed, slice_.ties)
    values = loss_map(slice_, measure, canvas.viewport.box, shape, canvas.progress)
    if measure in SWEPT:
        values *= count / len(slice_.samples)
    if measure == "mistakes":
        scale = ColourScale(canvas.colours, measure, 0.0, count)
    else:
        np.nan_to_num(values, copy=False)
        # Dividing by ‖w‖ makes a pole at w = 0, which must not take up the whole scale.
        low, high = np.percentile(values[:: 1 + shape[0] // 50, :: 1 + shape[1] // 50], (3, 97))
        high = values.max() if measure == "geometric_margin" else max(high, values.max() / 1e3)
        scale = ColourScale(canvas.colours, measure, -_round(-low), _round(high))
    canvas.image(scale.paint(values), canvas.viewport.rect, smooth=measure not in SWEPT)
    scale.draw_bar(canvas)


def _round(value: float) -> float:
    return round_up(value) if value > 1e-300 else 0.0
