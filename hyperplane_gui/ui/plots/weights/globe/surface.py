"""The globe itself: its map, grid, poles and rim, and the hemisphere that the slice shows."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry import sphere
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.hulls import hull
from hyperplane_gui.maths.notation import weight_name
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.loss_maps import (
    OF_DIRECTION,
    SUMS,
    Measure,
    direction_map,
)
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.globe import Hemisphere, camera_of, slice_hemisphere
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import Shapes
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.wide_curves import draw_translucent_curves
from hyperplane_gui.ui.plots.weights.globe.visibility import is_visible, visible_radius
from hyperplane_gui.ui.plots.weights.heat_map import MOST_FOLLOWED, map_grid, scale_for


def _ring(points: int) -> Floats:
    """The unit circle, closed, (points + 1, 2)."""
    angles = np.linspace(0, 2 * np.pi, points + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


_FEW = 60
_RIM = _ring(120)
_NAME_AT = np.array([0.4, 0.6, 0.5, 0.31, 0.69])
"""How far along the hemisphere's edge its label may go. The middle often has the solutions."""
_POLES = np.vstack([np.eye(3), -np.eye(3)])
_MERIDIANS = np.column_stack([_ring(12)[:6], np.zeros(6)])
_PARALLELS = np.array(
    [
        np.column_stack([np.cos(up) * _ring(72), np.full(73, np.sin(up))])
        for up in np.radians([-60, -30, 0, 30, 60])
    ]
)


def _shaded(state: State) -> tuple[Cone, Camera, Measure, bool] | None:
    shading = state.display.weight_shading
    if shading == "none":
        return None
    measure: Measure = shading if shading in OF_DIRECTION else "mistakes"
    return state.cone, camera_of(state), measure, bool(state.scene.held_out)


@layer(_shaded, waits_above=MOST_FOLLOWED)
def shading(canvas: Canvas, cone: Cone, camera: Camera, measure: Measure, holds_out: bool) -> None:
    count = len(cone.samples)
    if not count:
        return
    canvas.drawing.is_draft = canvas.draft
    if measure == "mistakes":
        values = _mistake_map(canvas, cone, camera)
    else:
        values = _distance_map(canvas, cone, camera, measure)
    _show_on_disc(canvas, measure, values, count, holds_out)


def _mistake_map(canvas: Canvas, cone: Cone, camera: Camera) -> Floats:
    count = len(cone.samples)
    # A circle crosses a row twice, where a line does once.
    shape, affordable = map_grid(canvas, "mistakes", 2 * count)
    normals = camera.to_view(Cone(cone.samples.thinned(affordable // 2)).normals(slice(None)))
    counts = sphere.count_wrong(normals, canvas.viewport.box, shape, canvas.progress)
    return counts * (count / len(normals))


def _distance_map(canvas: Canvas, cone: Cone, camera: Camera, measure: Measure) -> Floats:
    """The map of a measure that takes every sample's distance in every cell."""
    samples = cone.samples
    if measure == "geometric_margin" and len(samples) > _FEW:
        samples = canvas.cache.of(_hull_corners)(canvas.draft_samples(samples))
    # On the globe no such measure can be swept, so each costs what the log loss does in a slice.
    shape, affordable = map_grid(canvas, "log_loss", len(samples))
    normals = Cone(samples.thinned(affordable)).normals(slice(None))
    u, v = canvas.viewport.box.cell_centres(shape)
    directions = camera.direction_at(np.stack(np.meshgrid(u, v), axis=-1).reshape(-1, 2))
    values = direction_map(normals, measure, directions, canvas.progress).reshape(shape)
    return values * (len(samples) / len(normals) if measure in SUMS else 1.0)


def _hull_corners(samples: Samples) -> Samples:
    """The only samples that can be the furthest on their wrong side."""
    labels = np.unique(samples.y)
    corners = [hull(samples.x[samples.y == label]) for label in labels]
    return Samples.of(np.vstack(corners), np.repeat(labels, list(map(len, corners))))


def _show_on_disc(
    canvas: Canvas, measure: Measure, values: Floats, samples: int, holds_out: bool
) -> None:
    """Blank the map off the globe. A clip would not do: Qt's SVG keeps it for all that follows."""
    viewport, (rows, columns) = canvas.viewport, values.shape
    cell = viewport.extent[0] / columns
    # Coarse cells run over the rim, and a blank ring trims them.
    spill = 0.7 * cell if cell > canvas.sizes.thin else 0.0
    u, v = viewport.box.cell_centres((rows, columns))
    radii = u**2 + v[:, None] ** 2
    on_disc = np.where(radii > 1, np.nan, values)
    scale = scale_for(measure, on_disc, samples)
    shades = scale.paint(canvas.colours, values)
    shades[radii > (1 + spill * viewport.resolution) ** 2] = canvas.colours.card.rgba()
    canvas.image(shades, viewport.rect)
    if spill and visible_radius(viewport) == 1:
        outer = _RIM * (1 + (2 * spill + 1) * viewport.resolution)
        canvas.fill(np.vstack([_RIM, outer[::-1]]), canvas.colours.card)
    scale.draw_contours(canvas, on_disc)
    scale.draw_bar(canvas, holds_out)


@layer(lambda s: (camera_of(s),))
def grid(canvas: Canvas, camera: Camera) -> None:
    colour, width = faded(canvas.colours.muted, 0.16), canvas.sizes.hairline
    meridians, _ = sphere.circles(camera.to_view(_MERIDIANS), visible_radius(canvas.viewport))
    draw_translucent_curves(canvas, meridians[..., :2], colour, width)
    rings = camera.to_view(_PARALLELS)
    steps = np.stack([rings[:, :-1], rings[:, 1:]], axis=2).reshape(-1, 2, 3)
    canvas.segments(steps[steps[..., 2].sum(axis=1) > 0, :, :2], colour, width)


@layer(lambda s: (camera_of(s),))
def poles(canvas: Canvas, camera: Camera) -> None:
    in_view, sizes, ink = camera.to_view(_POLES), canvas.sizes, canvas.colours.ink
    shown = np.flatnonzero(is_visible(canvas.viewport, in_view))
    canvas.dots(in_view[shown, :2], sizes.small_marker, ink)
    for pole in shown.tolist():
        name = "+−"[pole // 3] + weight_name(pole % 3, 2)
        canvas.label(name, in_view[pole, :2], ink, (0, 1), sizes.small_marker, optional=True)


@layer(lambda s: (slice_hemisphere(s), camera_of(s)))
def hemisphere_edge(canvas: Canvas, hemisphere: Hemisphere, camera: Camera) -> None:
    """The edge of the hemisphere, with a fringe that fades into it."""
    viewport, sizes, blue = canvas.viewport, canvas.sizes, canvas.colours.weights
    inwards = camera.basis[:, hemisphere.axis] * (hemisphere.sign or 1)
    step = sizes.small_marker * viewport.resolution
    for edge in sphere.circles(inwards[None], visible_radius(viewport))[0]:
        for depth in (1, 2, 3, 4) if hemisphere.sign else ():
            inner = sphere.unit(edge + depth * step * inwards)
            outline = viewport.pixels(np.vstack([edge, inner[::-1]])[:, :2])
            canvas.add(Shapes(outline[None], faded(blue, 0.045), smooth=False))
        canvas.curves(edge[None, :, :2], faded(blue, 0.8), sizes.thin, dashed=True)
        anchors = edge[(_NAME_AT * len(edge)).astype(np.intp)]
        anchors = sphere.unit(anchors + 4 * step * abs(hemisphere.sign) * inwards)[:, :2]
        canvas.label(f"the slice: {hemisphere}", anchors, blue)


@layer(lambda s: ())
def rim(canvas: Canvas) -> None:
    if visible_radius(canvas.viewport) == 1:
        width = 2 / canvas.viewport.resolution
        canvas.rings(np.zeros((1, 2)), width, canvas.colours.muted, canvas.sizes.thin)
