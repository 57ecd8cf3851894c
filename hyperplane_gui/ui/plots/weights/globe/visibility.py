"""What is in sight of the globe. The pane's plane is the picture, with the globe its unit disc."""

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights.classifier_markers import MarkerPosition


def visible_radius(viewport: Viewport) -> float:
    """How far from the middle the picture shows the globe."""
    return min(float(np.hypot(*viewport.box.size)) / 2, 1.0)


def is_visible(viewport: Viewport, in_view: Floats) -> Bools:
    """Which of the directions `in_view` (…, 3) are on the picture. Zero is not."""
    # The rim counts as in front, whatever rounding makes of it.
    shown: Bools = (in_view[..., 2] > -1e-9) & viewport.box.holds(in_view) & in_view.any(axis=-1)
    return shown


def marker_position(viewport: Viewport, in_view: Floats, inset: float) -> MarkerPosition:
    """A direction's point, or else the point on the edge that is on the shortest way to it."""
    if is_visible(viewport, in_view):
        return MarkerPosition(in_view[:2])
    length = np.hypot(*in_view[:2])
    outwards = in_view[:2] / length if length > 1e-12 else np.array([0.0, -1.0])
    return MarkerPosition(viewport.pulled_in(outwards, inset), viewport.heading(outwards))


def why_hidden(in_view: Floats) -> str:
    return "on the far side" if in_view[2] < 0 else "out of view"
