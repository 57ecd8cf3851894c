"""Finds the drawing of a pane's view. Only the first screen's two are imported at start-up."""

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import PLANE
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
from hyperplane_gui.model.view.weight_views import SLICE
from hyperplane_gui.ui.plots.annotations.tools import annotating, needs_annotating
from hyperplane_gui.ui.plots.data.views import PLANE_VIEW
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.weights.slice.view import SLICE_VIEW

_loaded: dict[ViewSpec, View] = {PLANE: PLANE_VIEW, SLICE: SLICE_VIEW}


def view_in(pane: PaneSpec[ViewSpec], state: State) -> View:
    spec = pane.view_for(state.scene, state.display)
    if spec not in _loaded:
        from hyperplane_gui.ui.plots.all_views import VIEWS

        _loaded.update(VIEWS)
    return annotating(pane, _loaded[spec]) if needs_annotating(state) else _loaded[spec]
