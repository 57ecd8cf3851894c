"""How each view of several classes is drawn."""

from dataclasses import replace

from hyperplane_gui.model.view.data_views import CLASS_CUT, CLASS_LINE, CLASS_PLANE, CLASS_SCORES
from hyperplane_gui.model.view.feature_views import (
    FEATURE_CLASS_LINE,
    FEATURE_CLASS_PLANE,
    FEATURE_CLASS_SCORES,
)
from hyperplane_gui.model.view.specs import ViewSpec
from hyperplane_gui.model.view.weight_views import CLASS_SLICE
from hyperplane_gui.ui.plots.classes import arrows, gestures, markers, regions, weight_space
from hyperplane_gui.ui.plots.data import cloud, held_out, samples
from hyperplane_gui.ui.plots.data.feature_views import image_of_the_line, in_feature_space
from hyperplane_gui.ui.plots.data.views import NUMBER_LINE_VIEW, PLANE_VIEW, axes_layer
from hyperplane_gui.ui.plots.engine.axes import axes
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.view import View, layer
from hyperplane_gui.ui.plots.weights.slice import rail
from hyperplane_gui.ui.plots.weights.slice.view import SLICE_VIEW


def _data_view(spec: ViewSpec, like: View = PLANE_VIEW) -> View:
    layers = (
        regions.tints,
        regions.probabilities,
        markers.predictions,
        axes_layer(spec),
        regions.against_rest,
        regions.compared_borders,
        markers.hulls,
        markers.lit_samples,
        samples.mistakes,
        held_out.held_out_mistakes,
        markers.samples,
        cloud.cloud_mistakes,
        held_out.held_out,
        regions.old_borders,
        arrows.arrows,
        regions.borders,
        markers.highlights,
        held_out.highlights,
        arrows.changes,
        notes_layer(spec),
    )
    return replace(
        like,
        layers=layers,
        handle_at=gestures.handle_at,
        nudge=gestures.nudge,
        hint_anchors={},
    )


CLASS_VIEWS: dict[ViewSpec, View] = {
    CLASS_PLANE: _data_view(CLASS_PLANE),
    CLASS_LINE: _data_view(CLASS_LINE, NUMBER_LINE_VIEW),
    CLASS_SCORES: _data_view(CLASS_SCORES),
    FEATURE_CLASS_PLANE: in_feature_space(_data_view(CLASS_PLANE), (image_of_the_line,)),
    FEATURE_CLASS_LINE: in_feature_space(_data_view(CLASS_LINE, NUMBER_LINE_VIEW)),
    FEATURE_CLASS_SCORES: in_feature_space(_data_view(CLASS_SCORES)),
    CLASS_CUT: _data_view(CLASS_CUT),
    CLASS_SLICE: replace(
        SLICE_VIEW,
        layers=(
            weight_space.shading,
            layer(lambda s: (CLASS_SLICE.axis_names(s),))(axes),
            weight_space.lines,
            weight_space.region,
            weight_space.violated_lines,
            weight_space.highlighted_lines,
            weight_space.trails,
            weight_space.points,
            rail.rail,
            notes_layer(CLASS_SLICE),
        ),
        handle_at=weight_space.handle_at,
        hint_anchors={},
    ),
}
