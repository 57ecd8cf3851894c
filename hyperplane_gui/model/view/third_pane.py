"""The third pane, which is closed until one of its views is asked for."""

from dataclasses import replace

from hyperplane_gui.model.view.feature_views import (
    FEATURE_CLASS_LINE,
    FEATURE_CLASS_PLANE,
    FEATURE_CLASS_SCORES,
    FEATURE_EDGE_ON,
    FEATURE_LINE,
    FEATURE_PLANE,
)
from hyperplane_gui.model.view.lift import FEATURE_BOX
from hyperplane_gui.model.view.losses import LOSSES_PLOT
from hyperplane_gui.model.view.proof import PROOF
from hyperplane_gui.model.view.specs import PaneSpec, ThirdViewSpec
from hyperplane_gui.model.view.surface import SCORE_CURVE, SURFACE

THIRD_VIEWS: tuple[ThirdViewSpec, ...] = (
    FEATURE_LINE,
    FEATURE_PLANE,
    FEATURE_BOX,
    FEATURE_EDGE_ON,
    FEATURE_CLASS_LINE,
    FEATURE_CLASS_PLANE,
    FEATURE_CLASS_SCORES,
    SURFACE,
    SCORE_CURVE,
    LOSSES_PLOT,
    PROOF,
)
"""In the menu's order. Of the views of one subject, the first that applies is its default."""

THIRD_PANE = PaneSpec(
    key="third",
    title="Third pane",
    views=THIRD_VIEWS,
    key_in=lambda display: display.third_view,
    with_key=lambda display, key: replace(display, third_view=key, third_range=None),
    range_in=lambda display: display.third_range,
    optional=True,
)
