"""The map of how well each point of the slice does."""

import numpy as np

from hyperplane_gui.maths.weight_space.loss_maps import SUMS, SWEPT, Measure, loss_map
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.heat_map import map_grid, scale_for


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
    if measure in SUMS:
        values *= count / len(slice_.samples)
    scale = scale_for(measure, values, count)
    shades = scale.paint(canvas.colours, np.nan_to_num(values))
    canvas.image(shades, canvas.viewport.rect, smooth=measure not in SWEPT)
    scale.draw_contours(canvas, values)
    scale.draw_bar(canvas)
