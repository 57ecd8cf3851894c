"""One great circle a sample."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry import sphere
from hyperplane_gui.maths.geometry.sphere import Turn
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.model.view.globe import turn_of
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.globe.visibility import visible_radius
from hyperplane_gui.ui.plots.weights import constraint_style

_CUES_AT = np.array([0.19, 0.81])


def _cue_places(viewport: Viewport, curves: Floats) -> tuple[Floats, Floats]:
    """Pixels on the part of each curve that is in view, and unit vectors across it there."""
    shown = viewport.box.holds(curves[:, 1:-1])
    first, last = 1 + shown.argmax(axis=1), shown.shape[1] - shown[:, ::-1].argmax(axis=1)
    at = np.rint(first[:, None] + np.outer(last - first, _CUES_AT)).astype(np.intp)
    around = curves[np.arange(len(curves))[:, None], at + np.array([-1, 0, 1])[:, None, None]]
    before, bases, after = viewport.pixels(around)
    across = (after - before) @ QUARTER_TURN
    return bases, across / np.maximum(np.linalg.norm(across, axis=-1, keepdims=True), 1e-9)


def _draw(
    canvas: Canvas, cone: Cone, turn: Turn, batch: constraint_style.Batch, glow: bool = False
) -> None:
    if not len(batch.rows):
        return
    viewport, colours = canvas.viewport, canvas.colours
    normals = turn.seen(cone.normals(batch.rows))
    curves, seen = sphere.circles(normals, visible_radius(viewport))
    curves, labels = curves[..., :2], cone.samples.y[batch.rows[seen]]
    if glow:
        canvas.curves(curves, faded(colours.focus, 0.6), canvas.sizes.glow * 0.85)
    for y in np.unique(labels).tolist():
        mine, colour = labels == y, faded(colours.of_class(y), batch.opacity)
        canvas.curves(curves[mine], colour, batch.width)
        if batch.cue:
            bases, across = _cue_places(viewport, curves[mine])
            right = (across * normals[seen[mine], None, :2] * (1, -1)).sum(axis=-1, keepdims=True)
            constraint_style.cues(
                canvas, bases, np.where(right < 0, -across, across), batch.cue, colour
            )


@layer(lambda s: (s.cone, turn_of(s), s.shows("corners")))
def circles(canvas: Canvas, cone: Cone, turn: Turn, only_bounding: bool) -> None:
    for batch in constraint_style.resting(canvas.sizes, cone, only_bounding):
        _draw(canvas, cone, turn, batch)


@layer(lambda s: (s.cone, turn_of(s), s.assessment))
def violated_circles(canvas: Canvas, cone: Cone, turn: Turn, assessment: Assessment) -> None:
    _draw(canvas, cone, turn, constraint_style.violated(canvas.sizes, cone, assessment))


@layer(lambda s: (s.cone, turn_of(s), s.lit) if s.lit else None)
def lit_circles(canvas: Canvas, cone: Cone, turn: Turn, rows: tuple[int, ...]) -> None:
    _draw(canvas, cone, turn, constraint_style.lit(canvas.sizes, rows), glow=True)
