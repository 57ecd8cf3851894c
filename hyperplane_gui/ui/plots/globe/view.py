"""The layers of the globe, from the back to the front."""

import numpy as np

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.globe import globe_notes
from hyperplane_gui.ui.plots.engine.annotations import draw_notes
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.legend import draw_legend
from hyperplane_gui.ui.plots.engine.view import View, layer
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport
from hyperplane_gui.ui.plots.globe import circles, gestures, points, solutions, sphere_surface
from hyperplane_gui.ui.plots.weights import constraint_style

_ROOM = 2.14
"""The side of the picture of the whole globe, with room for the markers on its rim."""


@layer(lambda s: ())
def legend(canvas: Canvas) -> None:
    draw_legend(canvas, constraint_style.keys(canvas.colours), "")


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes = target.theme.sizes
    box = Box.at(np.zeros(2), np.full(2, _ROOM / state.display.globe_zoom))
    margins = Margins(*map(round, (sizes.gap, sizes.row, sizes.gap, sizes.row)))
    return Viewport.showing(box, size, margins, equal=True)


GLOBE_VIEW = View(
    "Weight space",
    (
        sphere_surface.shading,
        sphere_surface.grid,
        sphere_surface.slice_half,
        solutions.region,
        circles.circles,
        solutions.region_outline,
        circles.violated_circles,
        circles.lit_circles,
        sphere_surface.rim,
        sphere_surface.poles,
        solutions.signpost,
        points.other_points,
        points.previewed_point,
        points.trail,
        points.weight_point,
        legend,
        layer(lambda s: (globe_notes(s),))(draw_notes),
    ),
    _viewport,
    gestures.handle_at,
    nudge=gestures.nudge,
    zoom=gestures.zoom,
)
