"""How each view of data space is drawn."""

from dataclasses import replace
from functools import partial

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import (
    CURVED_LINE,
    CURVED_PLANE,
    CUT,
    EDGE_ON,
    NUMBER_LINE,
    PLANE,
)
from hyperplane_gui.model.view.ranges import DEFAULT_RANGE
from hyperplane_gui.model.view.specs import ViewSpec
from hyperplane_gui.ui.plots.data import (
    boundary,
    cloud,
    curve,
    distances,
    gestures,
    held_out,
    hulls,
    levels,
    predictions,
    proof,
    references,
    samples,
    street,
    update,
)
from hyperplane_gui.ui.plots.engine.axes import AS_DRAWN, TickUnits, axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.view import Layer, View, layer, viewport_showing
from hyperplane_gui.ui.plots.engine.viewport import Viewport


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, box = target.theme.sizes, state.display.data_range or DEFAULT_RANGE
    margins = plot_margins(sizes, footer_height(size, sizes))
    return viewport_showing(state, box, size, margins, equal=not state.data_stretched)


def _number_line_viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    """Only the horizontal range counts, and the line stays at half height."""
    left, right, _, _ = state.display.data_range or DEFAULT_RANGE
    sizes, flat = target.theme.sizes, (right - left) / 1e3
    margins = plot_margins(sizes, footer_height(size, sizes))
    return viewport_showing(state, Box(left, right, -flat, flat), size, margins, equal=True)


def tick_units(state: State) -> tuple[TickUnits, TickUnits]:
    """An axis that runs along a standardised feature has ticks in the original units."""
    units, plane = state.scene.standardization, state.plane
    if (
        units is None
        or plane.through
        or plane.curved_by
        or (plane.axes is None and len(plane.origin) > 1)
    ):
        return AS_DRAWN
    across, up = (TickUnits(units.mean[i], units.deviation[i]) for i in plane.axes or (0, 0))
    return across, up


def axes_layer(spec: ViewSpec) -> Layer:
    return layer(lambda s: (spec.axis_names(s), tick_units(s)))(axes)


def _layers(spec: ViewSpec, without: tuple[Layer, ...] = ()) -> tuple[Layer, ...]:
    """The layers of data space, from the back to the front."""
    stack = (
        boundary.sides,
        levels.probability_shading,
        axes_layer(spec),
        cloud.cloud,
        cloud.cloud_mistakes,
        hulls.hulls,
        levels.margin,
        street.street,
        proof.best_margin,
        proof.radius,
        levels.levels,
        levels.probability_lines,
        references.other_boundaries,
        references.boundary_clearance,
        references.preview,
        street.slack,
        street.width,
        distances.mistake_distances,
        update.old_boundary,
        boundary.boundary,
        update.summed_mistakes,
        street.alpha_halos,
        samples.dual,
        samples.mistakes,  # beneath the samples, which a crowd of rings would blot out
        held_out.held_out_mistakes,
        held_out.held_out,
        samples.samples,
        samples.probabilities,
        held_out.training_centres,
        samples.scores,
        distances.measure,
        samples.highlights,
        held_out.highlights,
        update.vector_sum,
        update.score_change,
        boundary.normal,
        levels.probability_bar,
        notes_layer(spec),
    )
    return tuple(one for one in stack if one not in without)


PLANE_VIEW = View(
    _layers(PLANE),
    _viewport,
    gestures.handle_at,
    with_range=lambda display, box: replace(display, data_range=box),
    nudge=gestures.nudge,
    hint_anchors={"boundary": boundary.boundary_hint_anchor, "normal": boundary.normal_hint_anchor},
)
NUMBER_LINE_VIEW = replace(PLANE_VIEW, layers=_layers(NUMBER_LINE), viewport=_number_line_viewport)
# Directions and distances belong to feature space, so they are not drawn round a curve.
_OF_A_LINE = (distances.mistake_distances, distances.measure, update.vector_sum, boundary.normal)
CURVED_PLANE_VIEW = replace(
    PLANE_VIEW,
    layers=(
        *_layers(CURVED_PLANE, without=_OF_A_LINE),
        curve.boundary_over_crowd,
        curve.absent_boundary,
    ),
    handle_at=curve.handle_at,
    nudge=curve.nudge,
    hint_anchors={},
)
CURVED_LINE_VIEW = replace(
    CURVED_PLANE_VIEW,
    layers=(*_layers(CURVED_LINE, without=_OF_A_LINE), curve.absent_boundary),
    viewport=_number_line_viewport,
)
# Seen edge-on to one boundary, no other boundary is a line.
EDGE_ON_VIEW = replace(
    PLANE_VIEW,
    layers=_layers(EDGE_ON, without=(references.other_boundaries, references.preview)),
    handle_at=partial(gestures.handle_at, references=False),
)
# Along two features of many, the boundary is no line: where it lies depends on the other features.
# Any one cut through it would leave samples on the wrong side that are right, so none is drawn.
CUT_VIEW = replace(
    PLANE_VIEW,
    layers=(
        predictions.predictions,
        predictions.predicted_probabilities,
        axes_layer(CUT),
        cloud.cloud,
        cloud.cloud_mistakes,
        hulls.hulls,
        street.alpha_halos,
        samples.dual,
        samples.mistakes,
        held_out.held_out_mistakes,
        held_out.held_out,
        samples.samples,
        samples.probabilities,
        held_out.training_centres,
        samples.scores,
        samples.highlights,
        held_out.highlights,
        levels.probability_bar,
        notes_layer(CUT),
    ),
    handle_at=gestures.sample_handle_at,
    nudge=lambda *_: None,  # The arrow keys still move a selected sample.
    hint_anchors={},
)
