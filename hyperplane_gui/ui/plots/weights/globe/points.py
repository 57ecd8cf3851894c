"""Classifiers as points of the globe: the current one, the others, and the path of training."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry import sphere
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.weights import classifier_markers
from hyperplane_gui.ui.plots.weights.globe.visibility import (
    is_visible,
    marker_position,
    visible_radius,
    why_hidden,
)
from hyperplane_gui.ui.plots.weights.trail_style import draw_trail


def vectors_of(shown: tuple[ReferenceClassifier, ...]) -> Floats:
    return np.reshape([other.weights.values for other in shown], (-1, 3))


def _shown(canvas: Canvas, in_view: Floats) -> Floats:
    """The points (j, 2) of those directions (k, 3) that are in sight."""
    return in_view[is_visible(canvas.viewport, in_view), :2]


@layer(lambda s: (s.weights, camera_of(s), s.hover.handle == "weights"))
def weight_point(canvas: Canvas, weights: Weights, camera: Camera, hovered: bool) -> None:
    in_view = camera.to_view(weights.vector)
    if in_view.any():
        marker = marker_position(canvas.viewport, in_view, canvas.sizes.row)
        classifier_markers.draw_weights(canvas, marker, hovered, why_hidden(in_view))


@layer(lambda s: (shown, camera_of(s)) if (shown := reference_classifiers(s)) else None)
def other_points(canvas: Canvas, shown: tuple[ReferenceClassifier, ...], camera: Camera) -> None:
    in_view = camera.to_view(vectors_of(shown))
    fan = np.array([other.kind == "solution" for other in shown])
    classifier_markers.draw_fan(canvas, _shown(canvas, in_view[fan]))
    for rank, index in enumerate(np.flatnonzero(~fan & in_view.any(axis=1))):
        marker = marker_position(canvas.viewport, in_view[index], canvas.sizes.gap)
        classifier_markers.draw_reference(canvas, shown[index], rank, marker)


@layer(lambda s: (s.hover.weights, camera_of(s)) if s.hover.weights else None)
def previewed_point(canvas: Canvas, weights: Weights, camera: Camera) -> None:
    classifier_markers.draw_preview(canvas, _shown(canvas, camera.to_view(weights.vector[None])))


@layer(lambda s: (s.playhead, camera_of(s)) if s.playhead and s.playhead.has_trail else None)
def trail(canvas: Canvas, head: Playhead, camera: Camera) -> None:
    """An update is a straight step in weight space, so here it is an arc of a great circle."""
    radius, in_view = visible_radius(canvas.viewport), camera.to_view(head.trail[1])
    walked = in_view[:-1] if head.step else in_view

    def draw_steps(steps: Ints, colour: QColor, width: float) -> None:
        arcs, _ = sphere.arcs(walked[steps], walked[steps + 1], radius)
        canvas.curves(arcs[..., :2], colour, width)

    in_sight = np.flatnonzero(is_visible(canvas.viewport, walked))
    draw_trail(canvas, "trail", walked[:, :2], in_sight, draw_steps)
    for arc in sphere.arcs(in_view[-2:-1], in_view[-1:], radius)[0][..., :2] if head.step else ():
        _arrow(canvas, arc, headed=bool(is_visible(canvas.viewport, in_view[-1])))
        classifier_markers.label_update(canvas, head, arc[len(arc) // 2], arc[-1] - arc[0])


def _arrow(canvas: Canvas, arc: Floats, headed: bool) -> None:
    colour, sizes = canvas.colours.focus, canvas.sizes
    if headed:
        # The last stretch is straight, and long enough to carry the head.
        far = np.hypot(*(arc - arc[-1]).T) > 1.5 * sizes.arrowhead * canvas.viewport.resolution
        neck = int(np.flatnonzero(far).max(initial=0))
        draw_arrow(canvas, arc[neck], arc[-1], colour, sizes.line)
        arc = arc[: neck + 1]
    canvas.curves(arc[None], colour, sizes.line)
