"""One great circle a sample."""

import numpy as np

from hyperplane_gui.maths import sphere
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.cone import Cone
from hyperplane_gui.maths.margins import Assessment
from hyperplane_gui.maths.sphere import Turn
from hyperplane_gui.model.globe import turn_of
from hyperplane_gui.ui.plots import duals
from hyperplane_gui.ui.plots.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.globe.sight import reach_of
from hyperplane_gui.ui.plots.view import layer
from hyperplane_gui.ui.theme import faded

_CUES_AT = np.array([0.19, 0.81])


def _cue_places(frame: Frame, curves: Floats) -> tuple[Floats, Floats]:
    """Pixels on the part of each curve that is in view, and unit vectors across it there."""
    shown = frame.box.holds(curves[:, 1:-1])
    first, last = 1 + shown.argmax(axis=1), shown.shape[1] - shown[:, ::-1].argmax(axis=1)
    at = np.rint(first[:, None] + np.outer(last - first, _CUES_AT)).astype(np.intp)
    around = curves[np.arange(len(curves))[:, None], at + np.array([-1, 0, 1])[:, None, None]]
    before, bases, after = frame.pixels(around)
    across = (after - before) @ QUARTER_TURN
    return bases, across / np.maximum(np.linalg.norm(across, axis=-1, keepdims=True), 1e-9)


def _draw(canvas: Canvas, cone: Cone, turn: Turn, batch: duals.Batch, glow: bool = False) -> None:
    if not len(batch.rows):
        return
    frame, colours = canvas.frame, canvas.colours
    normals = turn.seen(cone.normals(batch.rows))
    curves, seen = sphere.circles(normals, reach_of(frame))
    curves, labels = curves[..., :2], cone.samples.y[batch.rows[seen]]
    if glow:
        canvas.curves(curves, faded(colours.focus, 0.6), canvas.sizes.glow * 0.85)
    for y in np.unique(labels).tolist():
        mine, colour = labels == y, faded(colours.of_class(y), batch.opacity)
        canvas.curves(curves[mine], colour, batch.width)
        if batch.cue:
            bases, across = _cue_places(frame, curves[mine])
            right = (across * normals[seen[mine], None, :2] * (1, -1)).sum(axis=-1, keepdims=True)
            duals.cues(canvas, bases, np.where(right < 0, -across, across), batch.cue, colour)


@layer(lambda s: (s.cone, turn_of(s), s.shows("corners")))
def circles(canvas: Canvas, cone: Cone, turn: Turn, only_bounding: bool) -> None:
    for batch in duals.resting(canvas.sizes, cone, only_bounding):
        _draw(canvas, cone, turn, batch)


@layer(lambda s: (s.cone, turn_of(s), s.assessment))
def violated_circles(canvas: Canvas, cone: Cone, turn: Turn, fit: Assessment) -> None:
    _draw(canvas, cone, turn, duals.violated(canvas.sizes, cone, fit))


@layer(lambda s: (s.cone, turn_of(s), s.lit) if s.lit else None)
def lit_circles(canvas: Canvas, cone: Cone, turn: Turn, rows: tuple[int, ...]) -> None:
    _draw(canvas, cone, turn, duals.lit(canvas.sizes, rows), glow=True)
