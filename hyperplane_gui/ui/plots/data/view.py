"""The layers of data space, from the back to the front."""

from hyperplane_gui.maths.box import Box
from hyperplane_gui.model.remarks import data_axis_names, data_remarks
from hyperplane_gui.model.scene import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.plots import furniture
from hyperplane_gui.ui.plots.canvas import Canvas, Medium
from hyperplane_gui.ui.plots.data import (
    boundary,
    cloud,
    distances,
    gestures,
    hulls,
    levels,
    others,
    samples,
)
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.furniture import Key
from hyperplane_gui.ui.plots.symbols import class_name
from hyperplane_gui.ui.plots.view import View, layer


@layer(lambda s: (s.scene.names, data_axis_names(s)[0], cloud.shades_mistakes(s.assessment)))
def legend(canvas: Canvas, names: Names, axis_name: str, shaded: bool) -> None:
    colours = canvas.colours
    keys = [
        Key(class_name(names, 1), "circle", colours.positive),
        Key(class_name(names, -1), "square", colours.negative),
        Key("mistake", "square" if shaded else "ring", colours.ink),
        Key("boundary", "line", colours.weights),
    ]
    furniture.legend(canvas, keys, axis_name)


def _frame(state: State, size: tuple[int, int], medium: Medium) -> Frame:
    box = state.display.data_range or Box(-1, 1, -1, 1)
    if state.plane.kind == "line":
        flat = float(box.size[0]) / 1e3
        box = Box(box.left, box.right, -flat, flat)
    equal = state.plane.kind == "line" or not state.display.stretch
    return Frame.showing(box, size, furniture.plot_margins(medium.theme.sizes), equal)


DATA_VIEW = View(
    "Data space",
    (
        boundary.sides,
        levels.probability_shading,
        layer(lambda s: (data_axis_names(s),))(furniture.axes),
        cloud.cloud,
        cloud.cloud_mistakes,
        hulls.hulls,
        levels.margin,
        levels.levels,
        levels.probability_lines,
        others.other_boundaries,
        others.preview,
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
        layer(lambda s: (data_remarks(s),))(furniture.remarks),
    ),
    _frame,
    gestures.grip,
    "data_range",
    gestures.nudge,
)
