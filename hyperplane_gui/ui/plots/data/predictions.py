"""Each sample's predicted class, for a view in which the boundary is not a line."""

import numpy as np

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import mixed
from hyperplane_gui.ui.plots.data.cloud import is_cloud
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import sample_size
from hyperplane_gui.ui.plots.engine.view import layer

_TINT = 0.2
_PATCH = 3.2
"""The width of a patch, in widths of a sample's marker."""


def _inputs(state: State) -> tuple[Assessment, Plane] | None:
    hidden = state.display.data_shading == "none" or is_cloud(state.scene.problem)
    return None if hidden else (state.assessment, state.plane)


@layer(_inputs)
def predictions(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    """A patch under each sample, in the colour of the side of the boundary that it is on."""
    samples, colours = assessment.samples, canvas.colours
    points = canvas.positions(samples, plane)
    predicted = np.where(assessment.wrong, -samples.y, samples.y)
    size = _PATCH * sample_size(canvas.sizes, len(samples))
    for y in (-1, 1):
        canvas.dots(points[predicted == y], size, mixed(colours.card, colours.of_class(y), _TINT))
