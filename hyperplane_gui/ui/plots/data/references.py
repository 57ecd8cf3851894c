"""Other classifiers as boundaries: solutions, corners, ghosts, and the one under the pointer."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.references import ReferenceClassifier, reference_classifiers
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.sample_markers import reference_colour, sample_size
from hyperplane_gui.ui.plots.engine.view import layer


def lines_of(plane: Plane, shown: tuple[ReferenceClassifier, ...]) -> Floats:
    vectors = np.reshape([other.weights.values for other in shown], (-1, len(plane.origin) + 1))
    return plane.lines(vectors.T)


@layer(lambda s: (shown, s.plane, s.scene.problem) if (shown := reference_classifiers(s)) else None)
def other_boundaries(
    canvas: Canvas, shown: tuple[ReferenceClassifier, ...], plane: Plane, samples: Samples
) -> None:
    sizes, purple = canvas.sizes, canvas.colours.solutions
    fan = tuple(other for other in shown if other.kind == "solution")
    canvas.lines(lines_of(plane, fan), faded(purple, 0.4), sizes.hairline)
    for other in (one for one in shown if one.kind != "solution"):
        colour, dashed = (
            reference_colour(canvas.colours, other),
            other.kind in ("ghost", "corner"),
        )
        for start, end in canvas.lines(lines_of(plane, (other,)), colour, sizes.thin, dashed):
            canvas.label(other.name, along(start, end, 1.0), colour, bold=other.kind == "corner")
    touched = sorted({index for other in shown for index in other.touches})
    size = 1.9 * sample_size(sizes, len(samples))
    canvas.dots(plane.locate(samples.x[touched]), size, faded(purple, 0.35))


def _previewed(state: State) -> tuple[Weights, Plane, Samples, tuple[int, ...]] | None:
    weights = state.hover.weights
    if weights is None:
        return None
    touches = next(
        (other.touches for other in reference_classifiers(state) if other.weights == weights), ()
    )
    return weights, state.plane, state.scene.problem, touches


@layer(_previewed)
def preview(
    canvas: Canvas, weights: Weights, plane: Plane, samples: Samples, touches: tuple[int, ...]
) -> None:
    line, sizes, purple = plane.line(weights), canvas.sizes, canvas.colours.solutions
    canvas.lines(line[:, None], faded(purple, 0.2), sizes.glow)
    for ends in canvas.lines(line[:, None], purple, sizes.line):
        heading = canvas.viewport.heading(line[:2])
        marks = canvas.viewport.pixels(ends[0] + np.outer([0.3, 0.7], ends[1] - ends[0]))
        canvas.pointers(marks + sizes.gap * heading, heading, sizes.gap, purple, 0.7)
    canvas.rings(plane.locate(samples.x[list(touches)]), 2.4 * sizes.sample, purple, sizes.line)
