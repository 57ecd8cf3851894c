"""What is predicted for each sample, for a view in which the boundary is not a line."""

import numpy as np

from hyperplane_gui.maths import notation
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import DataShading
from hyperplane_gui.ui.core.theme import mixed
from hyperplane_gui.ui.plots.data.cloud import is_cloud
from hyperplane_gui.ui.plots.data.levels import PROBABILITY_SHADE
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import probability_colour, sample_size
from hyperplane_gui.ui.plots.engine.view import layer

_TINT = 0.2
_PATCH = 3.2
"""The width of a patch, in widths of a sample's marker."""
_STEPS = 20
"""Probabilities are rounded to this many steps, so that the patches are drawn in a few batches."""


def _shades(state: State, shading: DataShading) -> bool:
    return state.display.data_shading == shading and not is_cloud(state.scene.problem)


@layer(lambda s: (s.assessment, s.plane) if _shades(s, "sides") else None)
def predictions(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    """A patch under each sample, in the colour of the side of the boundary that it is on."""
    samples, colours = assessment.samples, canvas.colours
    points = canvas.positions(samples, plane)
    predicted = np.where(assessment.wrong, -samples.y, samples.y)
    size = _PATCH * sample_size(canvas.sizes, len(samples))
    for y in (1, -1):
        tint = mixed(colours.card, colours.of_class(y), _TINT)
        with canvas.legend_entry(f"predicted {notation.label(y)}"):
            canvas.dots(points[predicted == y], size, tint)


@layer(lambda s: (s.assessment, s.plane, s.scene.platt) if _shades(s, "probability") else None)
def predicted_probabilities(
    canvas: Canvas, assessment: Assessment, plane: Plane, platt: Platt
) -> None:
    """A patch under each sample, in the colour of its P(+1)."""
    points = canvas.positions(assessment.samples, plane)
    steps = np.rint(platt.probability(assessment.scores) * _STEPS)
    size = _PATCH * sample_size(canvas.sizes, len(points))
    for step in np.unique(steps).tolist():
        tint = probability_colour(canvas.colours, step / _STEPS, PROBABILITY_SHADE)
        canvas.dots(points[steps == step], size, tint)
