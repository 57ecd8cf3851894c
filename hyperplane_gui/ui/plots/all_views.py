"""The table that gives each view of the main panes its drawing."""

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
from hyperplane_gui.model.view.specs import ViewSpec
from hyperplane_gui.model.view.surface import SCORE_CURVE, SURFACE
from hyperplane_gui.model.view.weight_views import GLOBE, SLICE
from hyperplane_gui.ui.plots.box.surface import SURFACE_VIEW
from hyperplane_gui.ui.plots.box.view import BOX_VIEW
from hyperplane_gui.ui.plots.charts.losses import LOSSES_VIEW
from hyperplane_gui.ui.plots.charts.proof import PROOF_VIEW
from hyperplane_gui.ui.plots.charts.score_curve import SCORE_CURVE_VIEW
from hyperplane_gui.ui.plots.classes.views import CLASS_VIEWS
from hyperplane_gui.ui.plots.data.feature_views import (
    FEATURE_EDGE_ON_VIEW,
    FEATURE_LINE_VIEW,
    FEATURE_PLANE_VIEW,
)
from hyperplane_gui.ui.plots.data.views import (
    CURVED_LINE_VIEW,
    CURVED_PLANE_VIEW,
    CUT_VIEW,
    EDGE_ON_VIEW,
    NUMBER_LINE_VIEW,
    PLANE_VIEW,
)
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.weights.globe.view import GLOBE_VIEW
from hyperplane_gui.ui.plots.weights.gram import GRAM_VIEW
from hyperplane_gui.ui.plots.weights.slice.view import SLICE_VIEW

VIEWS: dict[ViewSpec, View] = {
    PLANE: PLANE_VIEW,
    NUMBER_LINE: NUMBER_LINE_VIEW,
    CURVED_PLANE: CURVED_PLANE_VIEW,
    CURVED_LINE: CURVED_LINE_VIEW,
    BOX: BOX_VIEW,
    EDGE_ON: EDGE_ON_VIEW,
    CUT: CUT_VIEW,
    FEATURE_LINE: FEATURE_LINE_VIEW,
    FEATURE_PLANE: FEATURE_PLANE_VIEW,
    FEATURE_EDGE_ON: FEATURE_EDGE_ON_VIEW,
    FEATURE_BOX: BOX_VIEW,
    SURFACE: SURFACE_VIEW,
    SCORE_CURVE: SCORE_CURVE_VIEW,
    SLICE: SLICE_VIEW,
    GLOBE: GLOBE_VIEW,
    **CLASS_VIEWS,
    LOSSES_PLOT: LOSSES_VIEW,
    GRAM: GRAM_VIEW,
    PROOF: PROOF_VIEW,
}
