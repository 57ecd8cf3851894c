"""The layers of the globe, from the back to the front."""

import numpy as np

from hyperplane_gui.maths.box import Box
from hyperplane_gui.model.globe import globe_remarks
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots import duals, furniture
from hyperplane_gui.ui.plots.canvas import Canvas, Medium
from hyperplane_gui.ui.plots.frame import Frame, Margins
from hyperplane_gui.ui.plots.globe import ball, circles, gestures, points, solutions
from hyperplane_gui.ui.plots.view import View, layer

_ROOM = 2.14
"""The side of the picture of the whole globe, with room for the markers on its rim."""


@layer(lambda s: ())
def legend(canvas: Canvas) -> None:
    furniture.legend(canvas, duals.keys(canvas.colours), "")


def _frame(state: State, size: tuple[int, int], medium: Medium) -> Frame:
    sizes = medium.theme.sizes
    box = Box.at(np.zeros(2), np.full(2, _ROOM / state.display.globe_zoom))
    margins = Margins(*map(round, (sizes.gap, sizes.row, sizes.gap, sizes.row)))
    return Frame.showing(box, size, margins, equal=True)


GLOBE_VIEW = View(
    "Weight space",
    (
        ball.shading,
        ball.grid,
        ball.slice_half,
        solutions.region,
        circles.circles,
        solutions.region_outline,
        circles.violated_circles,
        circles.lit_circles,
        ball.rim,
        ball.poles,
        solutions.signpost,
        points.other_points,
        points.previewed_point,
        points.trail,
        points.weight_point,
        legend,
        layer(lambda s: (globe_remarks(s),))(furniture.remarks),
    ),
    _frame,
    gestures.grip,
    nudge=gestures.nudge,
    zoom=gestures.zoom,
)
