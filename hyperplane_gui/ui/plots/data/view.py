"""The layers of data space, from the back to the front."""

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.data_summary import class_name
from hyperplane_gui.model.text.pane_notes import data_axis_names, data_notes
from hyperplane_gui.ui.plots.data import (
    boundary,
    cloud,
    distances,
    gestures,
    hulls,
    levels,
    references,
    samples,
)
from hyperplane_gui.ui.plots.engine.annotations import draw_notes
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.legend import LegendEntry, draw_legend
from hyperplane_gui.ui.plots.engine.view import View, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport


@layer(lambda s: (s.scene.names, data_axis_names(s)[0], cloud.shades_mistakes(s.assessment)))
def legend(canvas: Canvas, names: Names, axis_name: str, shaded: bool) -> None:
    colours = canvas.colours
    keys = [
        LegendEntry(class_name(names, 1), "circle", colours.positive),
        LegendEntry(class_name(names, -1), "square", colours.negative),
        LegendEntry("mistake", "square" if shaded else "ring", colours.ink),
        LegendEntry("boundary", "line", colours.weights),
    ]
    draw_legend(canvas, keys, axis_name)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    box = state.display.data_range or Box(-1, 1, -1, 1)
    if state.plane.kind == "line":
        flat = float(box.size[0]) / 1e3
        box = Box(box.left, box.right, -flat, flat)
    equal = state.plane.kind == "line" or not state.display.stretch
    return Viewport.showing(box, size, plot_margins(target.theme.sizes), equal)


DATA_VIEW = View(
    "Data space",
    (
        boundary.sides,
        levels.probability_shading,
        layer(lambda s: (data_axis_names(s),))(axes),
        cloud.cloud,
        cloud.cloud_mistakes,
        hulls.hulls,
        levels.margin,
        levels.levels,
        levels.probability_lines,
        references.other_boundaries,
        references.preview,
        distances.mistake_distances,
        boundary.boundary,
        samples.dual,
        samples.mistakes,  # beneath the samples, which a crowd of rings would blot out
        samples.samples,
        samples.probabilities,
        samples.support_vectors,
        samples.scores,
        distances.measure,
        samples.lit,
        boundary.normal,
        levels.probability_bar,
        legend,
        layer(lambda s: (data_notes(s),))(draw_notes),
    ),
    _viewport,
    gestures.handle_at,
    "data_range",
    gestures.nudge,
)
