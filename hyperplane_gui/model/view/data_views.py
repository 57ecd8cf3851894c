"""The views of data space: when each applies, the plane that it shows, and how it is fitted."""

from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.plane import Plane, edge_on, feature_plane
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import pane_notes
from hyperplane_gui.model.text.equations import boundary_equation
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE, padded, towards
from hyperplane_gui.model.view.specs import Axes, AxisChoice, DataViewSpec, PaneSpec

_FOLLOWED, _INCLUDED = 200, 2000
"""How many samples set the range of an edge-on view in playback, and in an exported run."""


def _fit(state: State, with_boundary: bool = False) -> State:
    """The samples, and either the boundary of an edge-on view or, if it is near, the origin."""
    if state.display.data_range:
        return state
    box = DEFAULT_RANGE
    if len(points := state.positions):
        box = Box.around(points)
        size = float(box.size.max()) or float(np.abs(box.centre).max()) or 4.0
        if with_boundary:
            box = Box(box.left, box.right, min(box.bottom, 0.0), max(box.top, 0.0))
        elif np.abs(box.centre).max() < 1.2 * size:
            box = Box.around(np.vstack([box.corners, np.zeros(2)]))
        box = padded(box, size, state.display.stretch)
    return replace(state, display=replace(state.display, data_range=box), pivot=None)


def _follow_samples(display: Display, state: State, share: float, most: int = _FOLLOWED) -> Display:
    """Edge-on, the boundary stands still and it is the samples that training moves."""
    if not len(state.scene.problem):
        return display
    points = state.plane.locate(state.scene.problem.thinned(most).x)
    return replace(display, data_range=towards(display.data_range, points, share))


def _next_edge_on(state: State) -> Plane:
    if state.plane.through == state.weights:
        return state.plane
    steady = state.playhead is not None
    return edge_on(state.scene.problem, state.weights, state.plane, steady, state.cache)


def _cut_axes(display: Display) -> Axes:
    return display.data_axes or (0, 1)


PLANE = DataViewSpec(
    key="plane",
    applies=lambda scene: scene.features == 2,
    menu="Every feature",
    subtitle="samples are points, weights a line",
    axis_names=pane_notes.feature_axis_names,
    notes=pane_notes.plane_notes,
    fit=_fit,
    plane=lambda scene, display, cache: feature_plane(scene.problem, (0, 1)),
)
NUMBER_LINE = replace(
    PLANE,
    key="number_line",
    applies=lambda scene: scene.features == 1,
    notes=pane_notes.scene_notes,
    pivot=lambda box: (0.0, (box.right - box.left) / 5),  # above the samples
)
EDGE_ON = replace(
    PLANE,
    key="edge_on",
    applies=lambda scene: scene.features > 2,
    menu="Edge-on to the boundary",
    caption=lambda state: "edge-on",
    axis_names=pane_notes.edge_on_axis_names,
    fit=partial(_fit, with_boundary=True),
    follow=_follow_samples,
    include=lambda display, state: _follow_samples(display, state, 1.0, _INCLUDED),
    plane=lambda scene, display, cache: edge_on(
        scene.problem, scene.weights, None, steady=False, cache=cache
    ),
    next_plane=_next_edge_on,
    pivot=lambda box: (box.left + (box.right - box.left) / 15, 0.0),  # left of the samples
)
CUT = replace(
    PLANE,
    key="cut",
    applies=lambda scene: scene.features > 2,
    menu=AxisChoice(
        lambda scene: scene.names.features,
        _cut_axes,
        lambda display, axes: replace(display, data_axes=axes, data_range=None),
    ),
    caption=lambda state: "a cut along two features",
    notes=pane_notes.cut_notes,
    plane=lambda scene, display, cache: feature_plane(scene.problem, _cut_axes(display)),
)

DATA_PANE = PaneSpec(
    key="data",
    title="Data space",
    views=(PLANE, NUMBER_LINE, EDGE_ON, CUT),
    key_in=lambda display: display.data_view,
    # These views share one range, which means nothing in another's plane.
    with_key=lambda display, key: replace(display, data_view=key, data_axes=None, data_range=None),
    # An audience has no Inspect tab to read the equation from.
    lecture_subtitle=boundary_equation,
)
