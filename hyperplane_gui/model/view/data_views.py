"""The views of data space: when each applies, the plane that it shows, and how it is fitted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.plane import Plane, edge_on, feature_plane
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import SMALL_TABLE
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import pane_notes
from hyperplane_gui.model.text.equations import map_caption
from hyperplane_gui.model.view import classes
from hyperplane_gui.model.view.box import BOX_ORBIT, box_notes, fit_box
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE, between, padded, towards
from hyperplane_gui.model.view.specs import Axes, AxisChoice, DataViewSpec, PaneSpec

_FOLLOWED = 2000
"""How many samples set the range of an edge-on view during a run."""
_SLACK = 1.2
"""During a run, an edge-on range shrinks once it is this many times as large as it need be."""


def _fit(state: State, range_of: Callable[[State, Floats], Box]) -> State:
    if state.display.data_range:
        return state
    points = np.vstack([one.positions for one in (state, state.held_out) if one])
    box = range_of(state, points) if len(points) else DEFAULT_RANGE
    return replace(state, display=replace(state.display, data_range=box), pivot=None)


def _plane_range(state: State, points: Floats) -> Box:
    """The samples. An exercise is drawn with its origin, if that is near, as it is on paper."""
    box = Box.around(points)
    size, stretch = _longer_side(box), state.data_stretched
    is_small = len(points) <= SMALL_TABLE
    wants_origin = (is_small and not stretch) or not state.scene.settings.bias
    if wants_origin and np.abs(box.centre).max() < 1.2 * size:
        box = Box.around(np.vstack([box.corners, np.zeros(2)]))
    return padded(box, size, stretch, 1.3 if is_small else 1.15)


def _edge_on_range(state: State, points: Floats) -> Box:
    """The samples and the boundary, which is at height 0."""
    box = Box.around(points)
    with_boundary = Box(box.left, box.right, min(box.bottom, 0.0), max(box.top, 0.0))
    return padded(with_boundary, _longer_side(box), state.data_stretched)


def _longer_side(box: Box) -> float:
    """Of a single point, its distance from the origin instead."""
    return float(box.size.max()) or float(np.abs(box.centre).max()) or 4.0


def _followed_points(state: State) -> Floats:
    each = (one.positions for one in (state, state.held_out) if one)
    return np.vstack([points[:: len(points) // _FOLLOWED + 1] for points in each])


def _follow_samples(display: Display, state: State, share: float) -> Display:
    """Edge-on, the boundary stands still and it is the samples that training moves."""
    box, points = display.data_range, _followed_points(state)
    if box is None or not len(points):
        return display
    goal = _edge_on_range(state, points)
    if box.grown(0.9).holds(points).all() and (box.size <= _SLACK * goal.size).all():
        return display
    # The range glides, but never lags so far behind that a sample leaves it.
    corners = [between(box, goal, share).corners, Box.around(points).grown(1.05).corners]
    return replace(display, data_range=between(box, Box.around(np.vstack(corners)), 1.0))


def _include_samples(display: Display, state: State) -> Display:
    return replace(display, data_range=towards(display.data_range, _followed_points(state), 1.0))


def _next_edge_on(state: State) -> Plane:
    if state.plane.through == state.weights:
        return state.plane
    steady = state.playhead is not None
    return edge_on(state.scene.problem, state.weights, state.plane, steady, state.cache)


def _cut_axes(display: Display) -> Axes:
    return display.data_axes or (0, 1)


def _plane_along(scene: Scene, axes: Axes) -> Plane:
    return replace(feature_plane(scene.drawn, axes), curved_by=scene.curved_map)


PLANE = DataViewSpec(
    key="plane",
    applies=lambda scene: scene.columns == 2 and not scene.curved_map,
    menu="Every feature",
    subtitle="samples are points, weights a line",
    axis_names=pane_notes.feature_axis_names,
    notes=pane_notes.plane_notes,
    fit=partial(_fit, range_of=_plane_range),
    plane=lambda scene, display, cache: _plane_along(scene, (0, 1)),
)
NUMBER_LINE = replace(
    PLANE,
    key="number_line",
    applies=lambda scene: scene.columns == 1 and not scene.curved_map,
    notes=pane_notes.number_line_notes,
    pivot=lambda box: (0.0, (box.right - box.left) / 5),  # above the samples
)
CURVED_PLANE = replace(
    PLANE,
    key="curved_plane",
    applies=lambda scene: scene.columns == 2 and scene.curved_map is not None,
    caption=lambda state: map_caption(state.scene),
    subtitle="",
)
CURVED_LINE = replace(
    CURVED_PLANE,
    key="curved_line",
    applies=lambda scene: scene.columns == 1 and scene.curved_map is not None,
    notes=pane_notes.number_line_notes,
)
BOX = replace(
    PLANE,
    key="box",
    applies=lambda scene: scene.columns == 3 and not scene.curved_map,
    menu="A box in 3-D",
    caption=lambda state: "3-D",
    subtitle="samples are points, weights a plane",
    notes=box_notes,
    orbit=BOX_ORBIT,
    # The flat range is the floor of the score surface.
    fit=lambda state: fit_box(PLANE.fit(state)),
)
EDGE_ON = replace(
    PLANE,
    key="edge_on",
    applies=lambda scene: scene.columns > 2 and not scene.curved_map,
    menu="Edge-on to the boundary",
    caption=lambda state: "edge-on",
    axis_names=pane_notes.edge_on_axis_names,
    notes=pane_notes.scene_notes,
    fit=partial(_fit, range_of=_edge_on_range),
    follow=_follow_samples,
    include=_include_samples,
    plane=lambda scene, display, cache: edge_on(
        scene.problem, scene.weights, None, steady=False, cache=cache
    ),
    next_plane=_next_edge_on,
    pivot=lambda box: (box.left + (box.right - box.left) / 15, 0.0),  # left of the samples
)
CUT = replace(
    PLANE,
    key="cut",
    applies=lambda scene: scene.columns > 2,
    menu=AxisChoice(
        lambda scene: scene.names.features,
        _cut_axes,
        lambda display, axes: replace(display, data_axes=axes, data_range=None),
    ),
    caption=lambda state: map_caption(state.scene) or "along two features",
    plane=lambda scene, display, cache: _plane_along(scene, _cut_axes(display)),
)
CLASS_PLANE = replace(
    PLANE,
    key="class_plane",
    applies=lambda scene: scene.columns == 2,
    multiclass=True,
    caption=lambda state: map_caption(state.scene),
    subtitle="the greatest score wins",
    notes=classes.data_notes,
)
CLASS_LINE = replace(CLASS_PLANE, key="class_line", applies=lambda scene: scene.columns == 1)
CLASS_SCORES = replace(
    CLASS_PLANE,
    key="class_scores",
    applies=EDGE_ON.applies,
    menu="Where the scores differ most",
    caption=lambda state: "where scores differ",
    axis_names=classes.scores_axis_names,
    fit=EDGE_ON.fit,
    follow=_follow_samples,
    include=_include_samples,
    plane=classes.scores_plane,
    next_plane=classes.next_scores_plane,
    turns_under_drag=True,
)
CLASS_CUT = replace(
    CUT, key="class_cut", multiclass=True, subtitle=CLASS_PLANE.subtitle, notes=classes.data_notes
)

DATA_PANE = PaneSpec(
    key="data",
    title="Data space",
    views=(
        PLANE,
        NUMBER_LINE,
        CURVED_PLANE,
        CURVED_LINE,
        BOX,
        EDGE_ON,
        CUT,
        CLASS_PLANE,
        CLASS_LINE,
        CLASS_SCORES,
        CLASS_CUT,
    ),
    key_in=lambda display: display.data_view,
    # These views share one range, which means nothing in another's plane.
    with_key=lambda display, key: replace(display, data_view=key, data_axes=None, data_range=None),
    range_in=lambda display: display.data_range,
    shows_samples=True,
)


def cut_for(scene: Scene) -> DataViewSpec:
    """The view along two features of many."""
    return CLASS_CUT if scene.multiclass else CUT
