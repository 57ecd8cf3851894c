"""What is in sight of the globe. The pane's plane is the picture, with the globe its unit disc."""

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights.classifier_markers import Spot


def visible_radius(viewport: Viewport) -> float:
    """How far from the middle the picture shows the globe."""
    return min(float(np.hypot(*viewport.box.size)) / 2, 1.0)


def is_visible(viewport: Viewport, seen: Floats) -> Bools:
    """Which of the directions `seen` (…, 3) are on the picture. Zero is not."""
    # The rim counts as in front, whatever rounding makes of it.
    shown: Bools = (seen[..., 2] > -1e-9) & viewport.box.holds(seen) & seen.any(axis=-1)
    return shown


def spot_of(viewport: Viewport, seen: Floats, inset: float) -> Spot:
    """A direction's point, or else the place on the edge that is on the shortest way to it."""
    if is_visible(viewport, seen):
        return Spot(seen[:2])
    length = np.hypot(*seen[:2])
    outwards = seen[:2] / length if length > 1e-12 else np.array([0.0, -1.0])
    return Spot(viewport.pulled_in(outwards, inset), viewport.heading(outwards))


def whereabouts(seen: Floats) -> str:
    return "on the far side" if seen[2] < 0 else "out of view"
