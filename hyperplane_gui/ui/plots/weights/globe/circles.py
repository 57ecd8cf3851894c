"""One great circle a sample."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.geometry import sphere
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.engine.wide_curves import draw_translucent_curves
from hyperplane_gui.ui.plots.weights import constraint_style
from hyperplane_gui.ui.plots.weights.globe.visibility import visible_radius

_SIDE_MARKERS_AT = np.array([0.19, 0.81])


def _side_marker_bases(viewport: Viewport, curves: Floats) -> tuple[Floats, Floats]:
    """Pixels on the part of each curve that is in view, and unit vectors across it there."""
    shown = viewport.box.holds(curves[:, 1:-1])
    first, last = 1 + shown.argmax(axis=1), shown.shape[1] - shown[:, ::-1].argmax(axis=1)
    at = np.rint(first[:, None] + np.outer(last - first, _SIDE_MARKERS_AT)).astype(np.intp)
    around = curves[np.arange(len(curves))[:, None], at + np.array([-1, 0, 1])[:, None, None]]
    before, bases, after = viewport.pixels(around)
    across = (after - before) @ QUARTER_TURN
    return bases, across / np.maximum(np.linalg.norm(across, axis=-1, keepdims=True), 1e-9)


def _draw(
    canvas: Canvas,
    cone: Cone,
    camera: Camera,
    group: constraint_style.LineGroup,
    glow: bool = False,
) -> None:
    if not len(group.rows):
        return
    viewport, colours = canvas.viewport, canvas.colours
    normals = camera.to_view(cone.normals(group.rows))
    curves, visible = sphere.circles(normals, visible_radius(viewport))
    curves, labels = curves[..., :2], cone.samples.y[group.rows[visible]]
    if glow:
        canvas.curves(curves, *constraint_style.focus_glow(canvas))
    if group.side_marker:
        bases, across = _side_marker_bases(viewport, curves)
        right = (across * normals[visible, None, :2] * (1, -1)).sum(axis=-1, keepdims=True)
        sides = np.where(right < 0, -across, across)
    draw_curves = Canvas.curves if glow else draw_translucent_curves
    for y in sorted(set(labels.tolist())):
        mine, colour = labels == y, faded(colours.of_class(y), group.opacity)
        with constraint_style.class_entry(canvas, y):
            draw_curves(canvas, curves[mine], colour, group.width)
        if group.side_marker:
            constraint_style.draw_side_markers(
                canvas, bases[mine], sides[mine], group.side_marker, colour
            )


@layer(lambda s: (s.cone, camera_of(s), s.shows("corners")))
def circles(canvas: Canvas, cone: Cone, camera: Camera, only_bounding: bool) -> None:
    for group in constraint_style.base_groups(canvas.sizes, cone, only_bounding):
        _draw(canvas, cone, camera, group)
    constraint_style.note_thinning(canvas, cone, "circle")


@layer(lambda s: (s.cone, camera_of(s), s.assessment))
def violated_circles(canvas: Canvas, cone: Cone, camera: Camera, assessment: Assessment) -> None:
    with constraint_style.mistakes_entry(canvas):
        _draw(canvas, cone, camera, constraint_style.violated(canvas.sizes, cone, assessment))


@layer(lambda s: (s.cone, camera_of(s), s.highlighted) if s.highlighted else None)
def highlighted_circles(canvas: Canvas, cone: Cone, camera: Camera, rows: tuple[int, ...]) -> None:
    _draw(canvas, cone, camera, constraint_style.highlighted(canvas.sizes, rows), glow=True)
