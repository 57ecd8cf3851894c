"""A pane without the classifier, such as an exam's bare points."""

from dataclasses import replace

from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.data_views import CUT, DATA_PANE
from hyperplane_gui.model.view.fitting import fitted
from hyperplane_gui.model.view.third_pane import THIRD_PANE
from hyperplane_gui.ui.plots.annotations.drawing import annotations
from hyperplane_gui.ui.plots.box import lifted, sides
from hyperplane_gui.ui.plots.box.points import draw_shadows
from hyperplane_gui.ui.plots.box.walls import draw_walls
from hyperplane_gui.ui.plots.classes import markers
from hyperplane_gui.ui.plots.data import cloud, feature_views, held_out, hulls, samples
from hyperplane_gui.ui.plots.engine.axes import axes
from hyperplane_gui.ui.plots.engine.notes import draw_notes
from hyperplane_gui.ui.plots.engine.view import View
from hyperplane_gui.ui.plots.weights import gram
from hyperplane_gui.ui.plots.weights.globe import circles, solutions, surface
from hyperplane_gui.ui.plots.weights.slice import sample_lines, shading

_OF_THE_SAMPLES = (
    *(markers.samples, markers.hulls),
    *(
        cloud.cloud,
        hulls.hulls,
        held_out.held_out,
        samples.samples,
        feature_views.image_of_the_line,
    ),
    *(*sides.samples, *sides.held_out, *lifted.wires),
    *(shading.shading, sample_lines.lines, sample_lines.region, sample_lines.region_outline),
    *(surface.shading, surface.grid, surface.rim, surface.poles, circles.circles),
    *(gram.matrix, gram.sample_names),
    *(solutions.region, solutions.region_outline, solutions.locator),
)
_KEPT = {
    annotations,
    axes,
    draw_notes,
    draw_walls,
    draw_shadows,
    *(layer.draw for layer in _OF_THE_SAMPLES),
}
"""What stays is listed, not what goes, so that a new layer cannot give an answer away."""


def bare_state(state: State) -> State:
    """`state` without the choices of display that show the classifier through the samples."""
    overlays = state.display.overlays - {"probabilities"}
    display = replace(state.display, overlays=overlays, data_shading="none")
    if state.plane.through:
        # Seen edge-on, a sample's height is its distance from the boundary.
        display = DATA_PANE.with_key(display, CUT.key)
    if display.third_view and _third_pane_shows_weights(state):
        display = THIRD_PANE.with_key(display, None)
    return fitted(replace(state, display=display), state)


def _third_pane_shows_weights(state: State) -> bool:
    """A flat view of more than two terms takes its directions from the weights."""
    view = THIRD_PANE.view(state)
    return view.subject != "feature" or (not view.orbit and state.scene.features > 2)


def bare_view(view: View) -> View:
    return replace(view, layers=tuple(layer for layer in view.layers if layer.draw in _KEPT))
