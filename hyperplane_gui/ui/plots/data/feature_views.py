"""Feature space, drawn and handled with the layers and the handles of data space."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import FeatureMap
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.data import tools, views
from hyperplane_gui.ui.plots.engine.axes import axes
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import (
    Handle,
    Layer,
    Pointer,
    View,
    layer,
    with_third_range,
)
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_CURVE_POINTS = 800


def _one_input(state: State) -> tuple[FeatureMap, Plane, Box] | None:
    scene, box = state.scene, state.display.data_range
    if scene.columns > 1 or not (state.feature_plane and box):
        return None
    return scene.feature_map, state.feature_plane, box


@layer(_one_input)
def image_of_the_line(canvas: Canvas, feature_map: FeatureMap, plane: Plane, box: Box) -> None:
    """The curve that the number line becomes, on which every sample lies."""
    wide = box.grown(4.0)
    points = plane.locate(feature_map(np.linspace(wide.left, wide.right, _CURVE_POINTS)[:, None]))
    ends = np.stack([points[:-1], points[1:]], axis=1)
    # A step that is undefined, or that leaps across the view, is at a gap or a pole.
    joined = (np.abs(ends[:, 1] - ends[:, 0]) < canvas.viewport.box.size).all(axis=1)
    with canvas.legend_entry("φ(x)"):
        canvas.segments(ends[joined], faded(canvas.colours.muted, 0.7), canvas.sizes.hairline)


def in_feature_space(view: View, extra: tuple[Layer, ...] = ()) -> View:
    """`view` of data space, for the third pane. The `extra` layers lie just over its axes."""

    def of_features(one: Layer) -> Layer:
        return replace(one, inputs=lambda state: one.inputs(state.in_feature_space))

    def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
        if view.nudge:
            view.nudge(store, state.in_feature_space, viewport, step)

    layers = [of_features(one) for one in view.layers]
    above_axes = [one.draw for one in layers].index(axes) + 1
    return replace(
        view,
        layers=(*layers[:above_axes], *extra, *layers[above_axes:]),
        viewport=lambda state, size, target: view.viewport(state.in_feature_space, size, target),
        handle_at=partial(_handle_at, view.handle_at),
        with_range=with_third_range,
        nudge=nudge,
        hint_anchors={},
    )


def _handle_at(flat: Callable[[State, Pointer], Handle], state: State, pointer: Pointer) -> Handle:
    if state.tool in ("add", "spray"):
        hint = "Add samples in data space: most points here are the features of no sample."
        return Handle(Hover(hint=hint))
    if state.tool == "erase" and pointer.inside:
        return tools.erase(state, pointer, lambda now: now.in_feature_space.positions)
    return flat(state.in_feature_space, pointer)


FEATURE_LINE_VIEW = in_feature_space(views.NUMBER_LINE_VIEW)
FEATURE_PLANE_VIEW = in_feature_space(views.PLANE_VIEW, (image_of_the_line,))
FEATURE_EDGE_ON_VIEW = in_feature_space(views.EDGE_ON_VIEW)
