"""The map of how well each point of the slice does."""

import numpy as np

from hyperplane_gui.maths.weight_space.loss_maps import SWEPT, Measure, loss_map
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.view.ranges import round_up
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.heat_map import ColourScale, map_grid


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
    canvas.image(scale.paint(canvas, values), canvas.viewport.rect, smooth=measure not in SWEPT)
    scale.draw_bar(canvas)


def _round(value: float) -> float:
    return round_up(value) if value > 1e-300 else 0.0
