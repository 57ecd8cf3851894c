"""Which annotations a pane shows: those that were made in the coordinates that it has now."""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.annotation import Annotation, Point
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.specs import AxisChoice, PaneSpec, ViewSpec

_SAME_PICTURE = 0.01
"""A turn that moves the picture by less than this share of its radius does not count."""


def axes_of(pane: PaneSpec[ViewSpec], state: State) -> str:
    """A name for the pane's coordinates, such as "data 1 2" or "slice 1 3 standardised"."""
    view, scene = pane.view(state), state.scene
    name = view.key
    axes: tuple[int, ...] = ()
    if pane.shows_samples and state.plane.axes and not view.orbit:
        # A map or another class changes the view, but the samples stay where they are.
        name, axes = pane.key, state.plane.axes
    elif isinstance(view.menu, AxisChoice):
        axes = view.menu.chosen(state.display)
    units = scene.drawn_units if pane.shows_samples else scene.standardization
    words = [name, *(str(axis + 1) for axis in axes)]
    return " ".join([*words, "standardised"] if isinstance(units, Standardization) else words)


def keeping_in_view(pane: PaneSpec[ViewSpec], display: Display, point: Floats) -> Box | None:
    """The pane's range, widened about its middle so that a screen of any shape shows `point`."""
    box = pane.range_in(display)
    return box and Box.at(box.centre, np.maximum(box.size, 2 * np.abs(point - box.centre)))


def viewpoint_of(pane: PaneSpec[ViewSpec], state: State) -> Point | None:
    """The longitude and latitude of the pane's camera, if it has one."""
    if orbit := pane.view(state).orbit:
        camera = orbit.camera(state.display)
        return camera.longitude, camera.latitude
    return None


def annotations_in(pane: PaneSpec[ViewSpec], state: State) -> tuple[Annotation, ...]:
    """A lift moves the camera and the samples, so it hides those of 3-D views."""
    axes = axes_of(pane, state)
    return tuple(
        one
        for one in state.scene.annotations
        if one.axes == axes
        and not (one.seen_from and (state.lift < 1 or _is_turned_away(one, pane, state)))
    )


def turned_away(pane: PaneSpec[ViewSpec], state: State) -> list[Annotation]:
    """The pane's annotations that are hidden because its camera has turned."""
    axes = axes_of(pane, state)
    mine = (one for one in state.scene.annotations if one.axes == axes)
    return [one for one in mine if _is_turned_away(one, pane, state)]


def _is_turned_away(one: Annotation, pane: PaneSpec[ViewSpec], state: State) -> bool:
    if not (one.seen_from and (orbit := pane.view(state).orbit)):
        return False
    camera, (longitude, latitude) = orbit.camera(state.display), one.seen_from
    spin = math.remainder(camera.longitude - longitude, math.tau)
    return math.hypot(spin, camera.latitude - latitude) * camera.zoom > _SAME_PICTURE
