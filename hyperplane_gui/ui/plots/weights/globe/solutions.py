"""The spherical polygon of solutions, and a marker that locates it when it is hard to find."""

import numpy as np

from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.sphere import Patch, patch
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.ui.core.theme import Sizes, faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Shapes
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights import constraint_style
from hyperplane_gui.ui.plots.weights.classifier_markers import MarkerPosition
from hyperplane_gui.ui.plots.weights.globe.visibility import (
    marker_position,
    visible_radius,
    why_hidden,
)


def _patch(cone: Cone, camera: Camera, radius: float, behind: bool = False) -> Patch:
    normals = camera.to_view(cone.normals(cone.bounding))
    return patch(normals * (1, 1, -1 if behind else 1), radius)


def locator_position(
    viewport: Viewport, sizes: Sizes, cone: Cone, camera: Camera
) -> MarkerPosition | None:
    """Where to point the solutions out, if they are too small to see or none is in sight."""
    if cone.centre is None:
        return None
    marker = marker_position(viewport, camera.to_view(cone.centre), sizes.row)
    if marker.heading is None:
        return marker if cone.radius < sizes.grab * viewport.resolution else None
    in_sight = cone.cache.of(_patch)(cone, camera, visible_radius(viewport))
    return None if len(in_sight.sides) else marker


@layer(lambda s: None if s.cone.empty else (s.cone, camera_of(s)))
def region(canvas: Canvas, cone: Cone, camera: Camera) -> None:
    viewport, purple = canvas.viewport, canvas.colours.solutions
    radius = visible_radius(viewport)
    if len(outline := cone.cache.of(_patch)(cone, camera, radius).outline):
        with constraint_style.solutions_entry(canvas):
            canvas.add(Shapes(viewport.pixels(outline)[None], faded(purple, 0.22), smooth=False))
    # Close up, what shows through from the far side would be taken for the near one.
    if radius == 1 and cone.centre is not None and camera.to_view(cone.centre)[2] < 2 * cone.radius:
        far = cone.cache.of(_patch)(cone, camera, radius, behind=True)
        with canvas.legend_entry("solutions behind"):
            canvas.curves(
                far.sides[far.real], faded(purple, 0.55), canvas.sizes.hairline, dashed=True
            )


def _outlined(state: State) -> tuple[Cone, Camera, bool] | None:
    labelled = not (state.shows("solutions") or state.scene.held_out)
    return None if state.cone.empty else (state.cone, camera_of(state), labelled)


@layer(_outlined)
def region_outline(canvas: Canvas, cone: Cone, camera: Camera, labelled: bool) -> None:
    viewport, sizes, purple = canvas.viewport, canvas.sizes, canvas.colours.solutions
    near = cone.cache.of(_patch)(cone, camera, visible_radius(viewport))
    if not len(near.sides):
        return
    # Many samples make many short sides, which are much quicker to paint straight.
    sides = near.sides[near.real]
    short = np.hypot(*(sides[:, -1] - sides[:, 0]).T) < sizes.row * viewport.resolution
    for curves in (sides[short][:, [0, -1]], sides[~short]):
        canvas.curves(curves, purple, sizes.thin * 1.2)
    if not labelled or locator_position(viewport, sizes, cone, camera):
        return
    middle = near.polygon.centroid
    inradius = float(np.hypot(*(near.outline - middle).T).min()) / viewport.resolution
    if not constraint_style.label_region(canvas, middle, inradius):
        clearance = 0.0 if inradius > sizes.row / 2 else inradius + sizes.small_marker
        canvas.label("solutions", middle, purple, (0, 1), clearance, bold=True, optional=True)


@layer(lambda s: (s.cone, camera_of(s)))
def locator(canvas: Canvas, cone: Cone, camera: Camera) -> None:
    viewport, sizes, purple = canvas.viewport, canvas.sizes, canvas.colours.solutions
    marker = locator_position(viewport, sizes, cone, camera)
    if marker is None or cone.centre is None:
        return
    point, heading = marker
    canvas.keep_clear(viewport.pixels(point[None]), sizes.handle)
    if heading is None:
        canvas.brackets(point[None], 2 * sizes.handle, purple)
        canvas.label("solutions", point, purple, (0, -1), 1.2 * sizes.handle, bold=True)
        return
    tip = viewport.pixels(point[None]) + sizes.sample * heading
    canvas.arrowheads(tip, heading, 1.3 * sizes.handle, purple)
    text = f"solutions, {why_hidden(camera.to_view(cone.centre))}"
    canvas.label(text, point, purple, -heading, sizes.sample)
