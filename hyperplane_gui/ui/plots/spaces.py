"""The two main panes: which view each shows, and what it says above it."""

from collections.abc import Callable
from typing import NamedTuple

from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.pane_notes import slice_name
from hyperplane_gui.ui.plots.data.view import DATA_VIEW
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.globe.view import GLOBE_VIEW
from hyperplane_gui.ui.plots.weights.view import SLICE_VIEW


class Space(NamedTuple):
    name: str
    title: str
    subtitle: Callable[[State], str]
    view: Callable[[State], View]
    aspect: Callable[[State], str]
    """Which of its views is on show, in words. Empty where there is only one."""


def _data_aspect(state: State) -> str:
    return {"edge-on": "edge-on", "cut": "a cut along two features"}.get(state.plane.kind, "")


DATA_SPACE = Space(
    "data",
    "Data space",
    lambda state: "samples are points, weights a line",
    lambda state: DATA_VIEW,
    _data_aspect,
)
WEIGHT_SPACE = Space(
    "weight",
    "Weight space",
    lambda state: f"samples are {'circles' if state.display.globe else 'lines'}, weights a point",
    lambda state: GLOBE_VIEW if state.display.globe else SLICE_VIEW,
    lambda state: "every direction" if state.display.globe else slice_name(state),
)
