"""The layers of the slice of weight space, from the back to the front."""

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.pane_notes import weight_axis_names, weight_notes
from hyperplane_gui.ui.plots.engine.annotations import draw_notes
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.legend import draw_legend
from hyperplane_gui.ui.plots.engine.view import View, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights import (
    constraint_style,
    gestures,
    points,
    rail,
    sample_lines,
    shading,
)


@layer(lambda s: (weight_axis_names(s)[0],))
def legend(canvas: Canvas, axis_name: str) -> None:
    draw_legend(canvas, constraint_style.keys(canvas.colours), axis_name)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, box = target.theme.sizes, state.display.weight_range or Box(-1, 1, -1, 1)
    margins = plot_margins(sizes, sizes.rail * (target.live and state.rail is not None))
    return Viewport.showing(box, size, margins, equal=not state.display.stretch)


SLICE_VIEW = View(
    "Weight space",
    (
        shading.shading,
        layer(lambda s: (weight_axis_names(s),))(axes),
        sample_lines.region,
        sample_lines.region_outline,
        sample_lines.lines,
        sample_lines.violated_lines,
        sample_lines.lit_lines,
        points.ray,
        points.other_points,
        points.previewed_point,
        points.trail,
        points.weight_point,
        rail.rail,
        legend,
        layer(lambda s: (weight_notes(s),))(draw_notes),
    ),
    _viewport,
    gestures.handle_at,
    "weight_range",
    gestures.nudge,
)
