"""The table that gives each view of the main panes its drawing."""

from functools import cache

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import (
    BOX,
    CURVED_LINE,
    CURVED_PLANE,
    CUT,
    EDGE_ON,
    NUMBER_LINE,
    PLANE,
)
from hyperplane_gui.model.view.feature_views import FEATURE_EDGE_ON, FEATURE_LINE, FEATURE_PLANE
from hyperplane_gui.model.view.gram import GRAM
from hyperplane_gui.model.view.lift import FEATURE_BOX
from hyperplane_gui.model.view.losses import LOSSES_PLOT
from hyperplane_gui.model.view.proof import PROOF
from hyperplane_gui.model.view.specs import PaneSpec, ViewSpec
from hyperplane_gui.model.view.surface import SCORE_CURVE, SURFACE
from hyperplane_gui.model.view.weight_views import GLOBE, SLICE
from hyperplane_gui.ui.plots.annotations.tools import annotating, needs_annotating
from hyperplane_gui.ui.plots.data import views as data
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.weights.slice.view import SLICE_VIEW

_FIRST_SCREEN: dict[ViewSpec, View] = {PLANE: data.PLANE_VIEW, SLICE: SLICE_VIEW}


@cache
def all_views() -> dict[ViewSpec, View]:
    """It imports the views that the first screen does not need, so that start-up does not."""
    from hyperplane_gui.ui.plots.box.surface import SURFACE_VIEW
    from hyperplane_gui.ui.plots.box.view import BOX_VIEW
    from hyperplane_gui.ui.plots.charts.losses import LOSSES_VIEW
    from hyperplane_gui.ui.plots.charts.proof import PROOF_VIEW
    from hyperplane_gui.ui.plots.charts.score_curve import SCORE_CURVE_VIEW
    from hyperplane_gui.ui.plots.classes.views import CLASS_VIEWS
    from hyperplane_gui.ui.plots.data import feature_views
    from hyperplane_gui.ui.plots.weights.globe.view import GLOBE_VIEW
    from hyperplane_gui.ui.plots.weights.gram import GRAM_VIEW

    return {
        **_FIRST_SCREEN,
        NUMBER_LINE: data.NUMBER_LINE_VIEW,
        CURVED_PLANE: data.CURVED_PLANE_VIEW,
        CURVED_LINE: data.CURVED_LINE_VIEW,
        BOX: BOX_VIEW,
        EDGE_ON: data.EDGE_ON_VIEW,
        CUT: data.CUT_VIEW,
        FEATURE_LINE: feature_views.FEATURE_LINE_VIEW,
        FEATURE_PLANE: feature_views.FEATURE_PLANE_VIEW,
        FEATURE_EDGE_ON: feature_views.FEATURE_EDGE_ON_VIEW,
        FEATURE_BOX: BOX_VIEW,
        SURFACE: SURFACE_VIEW,
        SCORE_CURVE: SCORE_CURVE_VIEW,
        GLOBE: GLOBE_VIEW,
        LOSSES_PLOT: LOSSES_VIEW,
        GRAM: GRAM_VIEW,
        PROOF: PROOF_VIEW,
        **CLASS_VIEWS,
    }


def view_in(pane: PaneSpec[ViewSpec], state: State) -> View:
    """The drawing of the pane's view, with the scene's annotations over it."""
    spec = pane.view_for(state.scene, state.display)
    view = _FIRST_SCREEN.get(spec) or all_views()[spec]
    return annotating(pane, view) if needs_annotating(state) else view
