"""The layers of the slice of weight space, from the back to the front."""

from hyperplane_gui.maths.box import Box
from hyperplane_gui.model.remarks import weight_axis_names, weight_remarks
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots import duals, furniture
from hyperplane_gui.ui.plots.canvas import Canvas, Medium
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.view import View, layer
from hyperplane_gui.ui.plots.weights import gestures, points, rail, sample_lines, shading


@layer(lambda s: (weight_axis_names(s)[0],))
def legend(canvas: Canvas, axis_name: str) -> None:
    furniture.legend(canvas, duals.keys(canvas.colours), axis_name)


def _frame(state: State, size: tuple[int, int], medium: Medium) -> Frame:
    sizes, box = medium.theme.sizes, state.display.weight_range or Box(-1, 1, -1, 1)
    margins = furniture.plot_margins(sizes, sizes.rail * (medium.live and state.rail is not None))
    return Frame.showing(box, size, margins, equal=not state.display.stretch)


SLICE_VIEW = View(
    "Weight space",
    (
        shading.shading,
        layer(lambda s: (weight_axis_names(s),))(furniture.axes),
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
        layer(lambda s: (weight_remarks(s),))(furniture.remarks),
    ),
    _frame,
    gestures.grip,
    "weight_range",
    gestures.nudge,
)
