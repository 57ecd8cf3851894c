"""Classifiers as points of the globe: the current one, the others, and the path of training."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry import sphere
from hyperplane_gui.maths.geometry.sphere import Turn
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.view.globe import turn_of
from hyperplane_gui.model.view.references import ReferenceClassifier, reference_classifiers
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.globe.visibility import (
    is_visible,
    spot_of,
    visible_radius,
    whereabouts,
)
from hyperplane_gui.ui.plots.weights import classifier_markers


def vectors_of(shown: tuple[ReferenceClassifier, ...]) -> Floats:
    return np.reshape([other.weights.values for other in shown], (-1, 3))


def _shown(canvas: Canvas, seen: Floats) -> Floats:
    """The points (j, 2) of those directions (k, 3) that are in sight."""
    return seen[is_visible(canvas.viewport, seen), :2]


@layer(lambda s: (s.weights, turn_of(s), s.hover.handle == "weights"))
def weight_point(canvas: Canvas, weights: Weights, turn: Turn, lit: bool) -> None:
    seen = turn.seen(weights.vector)
    if seen.any():
        spot = spot_of(canvas.viewport, seen, canvas.sizes.row)
        classifier_markers.draw_weights(canvas, spot, lit, whereabouts(seen))


@layer(lambda s: (reference_classifiers(s), turn_of(s)) if reference_classifiers(s) else None)
def other_points(canvas: Canvas, shown: tuple[ReferenceClassifier, ...], turn: Turn) -> None:
    seen = turn.seen(vectors_of(shown))
    fan = np.array([other.kind == "solution" for other in shown])
    classifier_markers.draw_fan(canvas, _shown(canvas, seen[fan]))
    for rank, index in enumerate(np.flatnonzero(~fan & seen.any(axis=1))):
        spot = spot_of(canvas.viewport, seen[index], canvas.sizes.gap)
        classifier_markers.draw_reference(canvas, shown[index], rank, spot)


@layer(lambda s: (s.hover.weights, turn_of(s)) if s.hover.weights else None)
def previewed_point(canvas: Canvas, weights: Weights, turn: Turn) -> None:
    classifier_markers.draw_preview(canvas, _shown(canvas, turn.seen(weights.vector[None])))


@layer(lambda s: (s.playhead, turn_of(s)) if s.playhead and s.playhead.update else None)
def trail(canvas: Canvas, head: Playhead, turn: Turn) -> None:
    """An update is a straight step in weight space, so here it is an arc of a great circle."""
    blue, radius = canvas.colours.weights, visible_radius(canvas.viewport)
    width, seen = classifier_markers.trail_width(canvas.sizes, head), turn.seen(head.trail[1])
    walked = seen[:-1] if head.step else seen
    canvas.curves(sphere.arcs(walked[:-1], walked[1:], radius)[0][..., :2], faded(blue, 0.6), width)
    canvas.dots(_shown(canvas, walked), 3 * width, faded(blue, 0.8))
    for arc in sphere.arcs(seen[-2:-1], seen[-1:], radius)[0][..., :2] if head.step else ():
        _arrow(canvas, arc, headed=bool(is_visible(canvas.viewport, seen[-1])))
        classifier_markers.name_update(canvas, head, arc[len(arc) // 2], arc[-1] - arc[0])


def _arrow(canvas: Canvas, arc: Floats, headed: bool) -> None:
    colour, sizes = canvas.colours.focus, canvas.sizes
    if headed:
        # The last stretch is straight, and long enough to carry the head.
        far = np.hypot(*(arc - arc[-1]).T) > 1.5 * sizes.arrowhead * canvas.viewport.resolution
        neck = int(np.flatnonzero(far).max(initial=0))
        canvas.arrow(arc[neck], arc[-1], colour, sizes.line)
        arc = arc[: neck + 1]
    canvas.curves(arc[None], colour, sizes.line)
