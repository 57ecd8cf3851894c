"""The layers of the slice of weight space, from the back to the front."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE
from hyperplane_gui.model.view.weight_views import SLICE
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.view import View, layer, viewport_showing
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights.slice import (
    descent,
    gestures,
    points,
    proof,
    rail,
    sample_lines,
    shading,
    svm,
)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, box = target.theme.sizes, state.display.weight_range or DEFAULT_RANGE
    rail = sizes.rail if target.live and state.fixed_weight_index is not None else 0.0
    margins = plot_margins(sizes, footer_height(size, sizes), rail)
    return viewport_showing(state, box, size, margins, equal=not state.display.stretch)


def _weights_hint_anchor(state: State, viewport: Viewport, sizes: Sizes) -> tuple[Floats, Floats]:
    return state.slice.project(state.weights.vector), np.array([0.0, 1.0])


SLICE_VIEW = View(
    (
        shading.shading,
        layer(lambda s: (SLICE.axis_names(s),))(axes),
        sample_lines.region,
        sample_lines.region_outline,
        sample_lines.lines,
        sample_lines.violated_lines,
        sample_lines.highlighted_lines,
        sample_lines.held_out_lines,
        svm.feasible,
        svm.circle,
        svm.slack_contour,
        svm.path_over_c,
        descent.penalty_ball,
        descent.loss_contour,
        descent.optimum_path,
        proof.bounds,
        points.ray,
        points.other_points,
        points.previewed_point,
        points.trail,
        descent.downhill,
        points.weight_point,
        rail.rail,
        notes_layer(SLICE),
    ),
    _viewport,
    gestures.handle_at,
    with_range=lambda display, box: replace(display, weight_range=box),
    nudge=gestures.nudge,
    hint_anchors={"weights": _weights_hint_anchor},
)
