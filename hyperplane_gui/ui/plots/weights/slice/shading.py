"""The map of how well each point of the slice does."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.weight_space.contours import contours
from hyperplane_gui.maths.weight_space.loss_maps import SUMS, SWEPT, Measure, loss_map
from hyperplane_gui.maths.weight_space.resampling import resampled
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights.heat_map import MOST_FOLLOWED, map_grid, scale_for

_MOST_LIVE_SWEPT, _MOST_LIVE = 1000, 120
"""With more samples, the contour through the weights waits until they rest."""
_DRAFT_SWEPT_CELLS, _DRAFT_CELLS, _EXACT_CELLS = 90, 44, 290
_EXACT_VALUES = 100_000_000
_SMOOTH: frozenset[Measure] = frozenset({"log_loss", "squared_loss", "hinge_loss"})
"""A draft of these is interpolated before it is cut into bands, or its cells would show."""
_DRAFT_PIXELS = 3


def _shaded(state: State) -> tuple[Slice, Measure, bool] | None:
    measure = state.display.weight_shading
    return None if measure == "none" else (state.slice, measure, bool(state.scene.held_out))


@layer(_shaded, waits_above=MOST_FOLLOWED)
def shading(canvas: Canvas, slice_: Slice, measure: Measure, holds_out: bool) -> None:
    count = len(slice_.samples)
    if not count:
        return
    canvas.drawing.is_draft = canvas.draft
    shape, affordable = map_grid(canvas, measure, count)
    if affordable < count:
        slice_ = Slice(slice_.samples.thinned(affordable), slice_.axes, slice_.fixed, slice_.ties)
    values = loss_map(slice_, measure, canvas.viewport.box, shape, canvas.progress)
    if measure in SUMS and affordable < count:
        values *= count / len(slice_.samples)
    draw_map(canvas, measure, values, count, holds_out)


def draw_map(canvas: Canvas, measure: Measure, values: Floats, count: int, holds_out: bool) -> None:
    """The `values` of `measure` on `count` samples over the plot, with contours and colour bar."""
    scale = scale_for(measure, values, count)
    if canvas.draft and measure in _SMOOTH:
        width, height = canvas.viewport.extent / _DRAFT_PIXELS
        fine = resampled(values, (max(2, round(height)), max(2, round(width))))
        canvas.image(scale.paint(canvas.colours, fine), canvas.viewport.rect)
    else:
        shades = scale.paint(canvas.colours, values)
        canvas.image(shades, canvas.viewport.rect, smooth=measure not in SWEPT)
    scale.draw_contours(canvas, values)
    scale.draw_bar(canvas, holds_out)


def draw_contour(canvas: Canvas, slice_: Slice, measure: Measure, level: float, text: str) -> None:
    """The one contour on which `measure` has this `level`, in ink and with `text` for a label."""
    count, box = len(slice_.samples), canvas.viewport.box
    quick = measure in SWEPT | {"squared_loss"}
    canvas.drawing.is_draft = canvas.draft
    if canvas.draft and count > (_MOST_LIVE_SWEPT if quick else _MOST_LIVE):
        return
    if canvas.draft:
        cells = _DRAFT_SWEPT_CELLS if quick else _DRAFT_CELLS
    else:
        cells = _EXACT_CELLS if quick else int(np.clip((_EXACT_VALUES / count) ** 0.5, 24, 150))
    values = loss_map(slice_, measure, box, (cells, cells), canvas.progress)
    (curves,) = contours(values, box, np.array([level]))
    canvas.polylines(curves, canvas.colours.ink, canvas.sizes.thin)
    if curves:
        canvas.label(text, along(max(curves, key=len), 0.15), canvas.colours.ink, bold=True)
