"""The floor and the two far walls of a box, with their grid, ticks and names."""

import math

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.engine.axes import TickUnits, tick_labels
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_Ends = tuple[list[float], list[float]]

_FLOOR_TINT = 0.055
_USUAL_HEIGHT = 1.7
"""Of the box in the picture. Only from steep angles is it taller, and then drawn smaller."""


def viewport_of(
    view: Orthographic, state: State, size: tuple[int, int], target: RenderTarget
) -> Viewport:
    """Room for the box and its ticks from any side, so that its scale stays as it spins."""
    sizes = target.theme.sizes
    margins = Margins(*map(round, (sizes.gap / 2, sizes.row, sizes.gap / 2, 2 * sizes.row)))
    extent = Viewport(Box(0, 1, 0, 1), size, margins).extent
    room = np.maximum(extent - (1.3 * sizes.tick_labels, 1.6 * sizes.row), extent / 2)
    across = math.hypot(*view.sides[:2])
    up = max(_USUAL_HEIGHT, float(np.abs(view.camera.basis[1]) @ view.sides))
    per_pixel = float(((across, up) / room).max()) / view.camera.zoom
    box = Box.at(np.add(view.camera.pan, (0.0, -0.5 * sizes.row * per_pixel)), extent * per_pixel)
    return state.cache.of(Viewport, 16)(box, size, margins)


def draw_walls(
    canvas: Canvas, view: Orthographic, names: tuple[str, ...], units: tuple[TickUnits, ...]
) -> None:
    cuboid, sizes, muted = view.cuboid, canvas.sizes, canvas.colours.muted
    viewer = view.camera.basis[2] >= 0
    far = np.where(viewer, cuboid.low, cuboid.high).tolist()
    near = np.where(viewer, cuboid.high, cuboid.low).tolist()
    floor = np.column_stack([cuboid.base.corners, np.full(4, cuboid.floor)])
    canvas.fill(view.locate(floor), mixed(canvas.colours.card, muted, _FLOOR_TINT))

    def corner(base: list[float], axis: int, value: float) -> list[float]:
        return [value if index == axis else old for index, old in enumerate(base)]

    grid: list[_Ends] = []
    edges: list[_Ends] = []
    for axis in range(3):
        pixels = view.sides[axis] / canvas.viewport.resolution
        most = min(max(pixels / sizes.tick_labels, 4.5), 6 * view.camera.zoom, 40)
        values, places = units[axis].ticks(cuboid[2 * axis], cuboid[2 * axis + 1], most)
        for lines, marked in ((grid, places.tolist()), (edges, (far[axis], near[axis]))):
            for place in marked:
                start = corner(far, axis, place)
                lines += [(start, corner(start, i, near[i])) for i in range(3) if i != axis]
        # The upright axis is marked on the left edge, and the others on the floor's near edges.
        ends = [[far[0], near[1], 0.0], [near[0], far[1], 0.0]]
        left = min(ends, key=lambda end: float(view.matrix[0] @ end))
        base = left if axis == 2 else corner(near, 2, far[2])
        along = (*cuboid[2 * axis : 2 * axis + 2], *places.tolist())
        points = view.locate(np.array([corner(base, axis, place) for place in along]))
        _scale(canvas, points, *tick_labels(values, names[axis]), upright=axis == 2)
    for lines, opacity in ((grid, 0.13), (edges, 0.3)):
        ends_in_view = view.locate(np.reshape(lines, (-1, 2, 3)))
        canvas.segments(ends_in_view, faded(muted, opacity), sizes.hairline)


def _scale(canvas: Canvas, points: Floats, labels: list[str], name: str, upright: bool) -> None:
    """The ticks and the name of one edge. `points` are its two ends and then its ticks."""
    sizes, colours, viewport = canvas.sizes, canvas.colours, canvas.viewport
    start, end, *places = viewport.pixels(points)
    length = math.dist(start, end)
    if length < 2 * sizes.row:
        return  # It points at the viewer.
    outwards = (end - start)[::-1] * (1, -1) / length
    outwards *= math.copysign(1.0, outwards @ ((start + end) / 2 - viewport.pixels(np.zeros(2))))
    anchor = tuple((0.5 - 0.5 * outwards / np.abs(outwards).max()).tolist())
    size = np.max([text_size(text, sizes.small_text) for text in ("0", *labels)], axis=0)
    needed = float(size @ np.abs(outwards[::-1])) * 0.9
    every = math.ceil(needed / math.dist(*places[:2])) if len(places) > 1 else 1
    first = labels.index("0") % every if "0" in labels else 0
    for text, place in list(zip(labels, places, strict=True))[first::every]:
        x, y = (place + 0.6 * sizes.gap * outwards).tolist()
        # Two scales meet at each end of the floor's edges.
        is_clear = upright or min(math.dist(place, start), math.dist(place, end)) > sizes.gap
        if is_clear and viewport.rect.contains(x, y):
            rect = canvas.text(text, (x, y), colours.muted, anchor)
            canvas.keep_clear(np.array([rect.center().toTuple()]), rect.height())
    if upright:
        top = points[:2][points[:2, 1].argmax()]
        canvas.label(name, top, colours.ink, (0, -1), sizes.gap)
    else:
        clearance = sizes.gap + float(size @ np.abs(outwards))
        canvas.label(name, points[:2].mean(axis=0), colours.ink, outwards, clearance)
