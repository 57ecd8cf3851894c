"""Other classifiers as boundaries: solutions, corners, ghosts, and the one under the pointer."""

import numpy as np

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.lines import points_along
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import ScoreField, boundaries
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.sample_markers import (
    focus_size,
    is_dashed,
    reference_colour,
    sample_halos,
)
from hyperplane_gui.ui.plots.engine.view import layer

_PREVIEW_ARROWS_AT = np.array([0.3, 0.7])

_References = tuple[ReferenceClassifier, ...]


def _references(state: State) -> tuple[_References, tuple[ScoreField, ...], Plane, Samples] | None:
    if not (shown := reference_classifiers(state)):
        return None
    fields = state.score_fields([other.weights for other in shown])
    return shown, fields, state.plane, state.scene.problem


@layer(_references)
def other_boundaries(
    canvas: Canvas,
    shown: _References,
    fields: tuple[ScoreField, ...],
    plane: Plane,
    samples: Samples,
) -> None:
    sizes, purple = canvas.sizes, canvas.colours.solutions
    pairs = list(zip(shown, fields, strict=True))
    fan = [field for other, field in pairs if other.kind == "solution"]
    curves = boundaries(fan, canvas.viewport.inset(-sizes.hairline))
    with canvas.legend_entry("other solutions"):
        canvas.polylines(curves, faded(purple, 0.4), sizes.hairline)
    for other, field in [pair for pair in pairs if pair[0].kind != "solution"]:
        colour, dashed = reference_colour(canvas.colours, other), is_dashed(other)
        width = sizes.line if other.kind == "pocket" else sizes.thin
        for curve in canvas.level(field, 0.0, colour, width, dashed):
            points, bold = along(curve, 1.0), other.kind == "corner"
            side = canvas.viewport.heading(field.gradient(points[:1], canvas.viewport.box))[0]
            canvas.label(other.name, points, colour, side, sizes.line, bold)
    touched = sorted({index for other in shown for index in other.touches})
    with canvas.legend_entry("touched"):
        sample_halos(canvas, plane.place(samples, touched), len(samples), purple)


def _boundary_among_names(state: State) -> tuple[ScoreField] | None:
    named = any(other.kind != "solution" for other in reference_classifiers(state))
    return (state.score_field,) if named else None


@layer(_boundary_among_names)
def boundary_clearance(canvas: Canvas, field: ScoreField) -> None:
    """Keeps the names of the other boundaries off the blue one, which often runs close by."""
    viewport, step = canvas.viewport, canvas.sizes.gap
    for curve in field.level(0.0, viewport.box):
        pixels = viewport.pixels(curve)
        length = np.hypot(*np.diff(pixels, axis=0).T).sum()
        points = points_along(pixels, np.linspace(0, 1, 2 + int(length / step)))
        canvas.drawing.clouds.append(np.column_stack([points, np.full(len(points), step)]))


def _previewed(state: State) -> tuple[ScoreField, Plane, Samples, tuple[int, ...]] | None:
    weights = state.hover.weights
    if weights is None:
        return None
    touches = next(
        (other.touches for other in reference_classifiers(state) if other.weights == weights), ()
    )
    return state.score_fields([weights])[0], state.plane, state.scene.problem, touches


@layer(_previewed)
def preview(
    canvas: Canvas, field: ScoreField, plane: Plane, samples: Samples, touches: tuple[int, ...]
) -> None:
    """The boundary under the pointer, with arrowheads on its positive side."""
    viewport, sizes, purple = canvas.viewport, canvas.sizes, canvas.colours.solutions
    canvas.level(field, 0.0, faded(purple, 0.2), sizes.glow)
    for curve in canvas.level(field, 0.0, purple, sizes.line):
        bases = points_along(curve, _PREVIEW_ARROWS_AT)
        headings = viewport.heading(field.gradient(bases, viewport.box))
        tips = viewport.pixels(bases) + sizes.gap * headings
        canvas.arrowheads(tips, headings, sizes.gap, purple, 0.7)
    canvas.brackets(plane.place(samples, list(touches)), focus_size(sizes, len(samples)), purple)
