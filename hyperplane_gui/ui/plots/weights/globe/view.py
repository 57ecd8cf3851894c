"""The layers of the globe, from the back to the front."""

import numpy as np

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.model.view.weight_views import GLOBE
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.view import View, viewport_showing
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport
from hyperplane_gui.ui.plots.weights.globe import circles, gestures, points, solutions, surface

_PICTURE_SIDE = 2.14
"""The side of the picture of the whole globe, with room for the markers on its rim."""


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes = target.theme.sizes
    box = Box.at(np.zeros(2), np.full(2, _PICTURE_SIDE / camera_of(state).zoom))
    margins = Margins(*map(round, (sizes.gap, sizes.row, sizes.gap, footer_height(size, sizes))))
    return viewport_showing(state, box, size, margins, equal=True)


GLOBE_VIEW = View(
    (
        surface.shading,
        surface.grid,
        surface.hemisphere_edge,
        solutions.region,
        circles.circles,
        solutions.region_outline,
        circles.violated_circles,
        circles.highlighted_circles,
        surface.rim,
        surface.poles,
        solutions.locator,
        points.other_points,
        points.previewed_point,
        points.trail,
        points.weight_point,
        notes_layer(GLOBE),
    ),
    _viewport,
    gestures.handle_at,
    nudge=gestures.nudge,
    zoom=gestures.zoom,
)
