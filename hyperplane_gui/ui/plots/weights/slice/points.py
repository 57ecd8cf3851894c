"""Classifiers as points: the current one, the others, and the path of training."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights import classifier_markers
from hyperplane_gui.ui.plots.weights.classifier_markers import MarkerPosition
from hyperplane_gui.ui.plots.weights.trail_style import draw_trail


def marker_position(viewport: Viewport, point: Floats, inset: float) -> MarkerPosition:
    """The point itself, or if it is out of view, the edge on the way to it."""
    if viewport.box.holds(point):
        return MarkerPosition(point)
    return MarkerPosition(
        viewport.pulled_in(point, inset), viewport.heading(point - viewport.box.centre)
    )


def position_in_slice(slice_: Slice, other: ReferenceClassifier) -> tuple[Floats, bool]:
    """Where another classifier appears, and whether that point is that very classifier."""
    equivalent = slice_.equivalent_point(other.weights)
    return (
        (slice_.project(other.weights.vector), False) if equivalent is None else (equivalent, True)
    )


@layer(lambda s: (s.weights, s.display.slice_axes, s.hover.handle == "weights"))
def weight_point(canvas: Canvas, weights: Weights, axes: tuple[int, int], hovered: bool) -> None:
    marker = marker_position(canvas.viewport, weights.vector[list(axes)], canvas.sizes.row)
    classifier_markers.draw_weights(canvas, marker, hovered)


@layer(lambda s: (s.scene.scale.base, s.display.slice_axes) if s.scene.scale else None)
def ray(canvas: Canvas, base: Weights, axes: tuple[int, int]) -> None:
    """The line along which scaling moves the weights."""
    u, v = base.vector[list(axes)]
    colour = faded(canvas.colours.weights, 0.7)
    with canvas.legend_entry("multiples of w"):
        canvas.lines(np.array([[v], [-u], [0.0]]), colour, canvas.sizes.thin, dashed=True)


@layer(lambda s: (shown, s.slice) if (shown := reference_classifiers(s)) else None)
def other_points(canvas: Canvas, shown: tuple[ReferenceClassifier, ...], slice_: Slice) -> None:
    fan = [slice_.project(other.weights.vector) for other in shown if other.kind == "solution"]
    classifier_markers.draw_fan(canvas, np.reshape(fan, (-1, 2)))
    for rank, other in enumerate(one for one in shown if one.kind != "solution"):
        point, exact = position_in_slice(slice_, other)
        marker = marker_position(canvas.viewport, point, canvas.sizes.gap)
        classifier_markers.draw_reference(canvas, other, rank, marker, exact)


@layer(lambda s: (s.hover.weights, s.slice) if s.hover.weights else None)
def previewed_point(canvas: Canvas, weights: Weights, slice_: Slice) -> None:
    point, _ = position_in_slice(slice_, ReferenceClassifier("solution", "", weights))
    classifier_markers.draw_preview(canvas, point[None])


def trail_of(state: State) -> tuple[Ints, Floats]:
    """The updates on the trail, and their points in the slice."""
    if state.playhead is None:
        return np.zeros(0, dtype=np.intp), np.zeros((0, 2))
    updates, path = state.playhead.trail
    return updates, state.slice.project(path)


@layer(
    lambda s: (s.playhead, s.display.slice_axes) if s.playhead and s.playhead.has_trail else None
)
def trail(canvas: Canvas, head: Playhead, axes: tuple[int, int]) -> None:
    """The latest updates, and the arrow of the one just made."""
    sizes, colours = canvas.sizes, canvas.colours
    points = head.trail[1][:, list(axes)]
    walked = points[:-1] if head.step else points
    projected = bool(np.ptp(np.delete(head.trail[1], axes, axis=1), axis=0).any())

    def draw_steps(steps: Ints, colour: QColor, width: float) -> None:
        canvas.segments(np.stack([walked[steps], walked[steps + 1]], axis=1), colour, width)

    name = "trail (projected)" if projected else "trail"
    draw_trail(canvas, name, walked, np.arange(len(walked)), draw_steps)
    if head.step:
        tail, tip = points[-2:]
        # It stops at the rim of the point that comes to rest on its tip.
        draw_arrow(canvas, tail, tip, colours.focus, sizes.line, short=sizes.handle / 2)
        classifier_markers.label_update(canvas, head, (tail + tip) / 2, tip - tail)


def draw_answers(
    canvas: Canvas, name: str, values: Floats, weights: Floats, axes: tuple[int, int]
) -> None:
    """The path of the best `weights` (k, n + 1) over the rising `values` (k,) of C or λ."""
    sizes, purple, points = canvas.sizes, canvas.colours.solutions, weights[:, list(axes)]
    projected = np.ptp(np.delete(weights, axes, axis=1), axis=0).any()
    with canvas.legend_entry(f"answers for each {name}" + (" (projected)" if projected else "")):
        canvas.path(points, faded(purple, 0.8), sizes.thin)
    exponents, last = np.log10(values), np.full(2, np.inf)
    for row in np.flatnonzero(np.isclose(exponents, exponents.round())):
        if np.hypot(*((pixel := canvas.viewport.pixels(points[row])) - last)) > sizes.row:
            last, text = pixel, f"{name} = {number(values[row])}"
            canvas.dots(points[row][None], sizes.small_marker, purple)
            canvas.label(text, points[row], purple, (0.7, 0.7), sizes.small_marker, optional=True)
