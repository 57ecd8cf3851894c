"""Which annotations a pane shows: those that were made in the coordinates that it has now."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.annotation import Annotation
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.specs import AxisChoice, PaneSpec, ViewSpec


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
    return " ".join(words + ["standardised"] * isinstance(units, Standardization))


def keeping_in_view(pane: PaneSpec[ViewSpec], display: Display, point: Floats) -> Box | None:
    """The pane's range, widened about its middle so that a screen of any shape shows `point`."""
    box: Box | None = getattr(display, f"{pane.key}_range")
    return box and Box.at(box.centre, np.maximum(box.size, 2 * np.abs(point - box.centre)))


def annotations_in(pane: PaneSpec[ViewSpec], state: State) -> tuple[Annotation, ...]:
    axes = axes_of(pane, state)
    return tuple(one for one in state.scene.annotations if one.axes == axes)
