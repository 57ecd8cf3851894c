"""The floor and the two far walls of a box, with their grid, ticks and names."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.cuboid import Cuboid, Orthographic
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import Sizes, faded, mixed
from hyperplane_gui.ui.plots.engine.axes import TickUnits, tick_labels
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.marks import text_size
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_FLOOR_TINT = 0.055
_NAME_SHARES = np.array([[0.5], [0.3], [0.7], [0.1], [0.9]])
"""How far along its edge a name may stand, best first. A low pane has no room at the middle."""
_USUAL_HEIGHT = 1.7
"""Of the box in the picture. Only from steep angles is it taller, and then drawn smaller."""


def viewport_of(
    view: Orthographic, state: State, size: tuple[int, int], target: RenderTarget
) -> Viewport:
    """Room for the box and its ticks from any side, so that its scale stays as it spins."""
    (width, depth, height), camera = view.sides.tolist(), view.camera
    x, y, z = camera.basis[1].tolist()
    up = max(_USUAL_HEIGHT, abs(x) * width + abs(y) * depth + abs(z) * height)
    shape = math.hypot(width, depth), up
    return state.cache.of(_viewport, 16)(shape, camera.zoom, camera.pan, size, target.theme.sizes)


def _viewport(
    shape: tuple[float, float],
    zoom: float,
    pan: tuple[float, float],
    size: tuple[int, int],
    sizes: Sizes,
) -> Viewport:
    footer = footer_height(size, sizes)
    margins = Margins(*map(round, (sizes.gap / 2, sizes.row, sizes.gap / 2, footer)))
    extent = Viewport(Box(0, 1, 0, 1), size, margins).extent
    room = np.maximum(extent - (1.3 * sizes.tick_labels, 1.6 * sizes.row), extent / 2)
    per_pixel = float((shape / room).max()) / zoom
    box = Box.at(np.add(pan, (0.0, -0.5 * sizes.row * per_pixel)), extent * per_pixel)
    return Viewport(box, size, margins)


class _Edge(NamedTuple):
    """An edge that has a scale."""

    rows: slice
    """Its two ends and then its ticks."""
    labels: list[str]
    name: str


class _Walls(NamedTuple):
    points: Floats
    """All of them (k, 3), to be projected at once. The parts are rows of these."""
    floor: slice
    grid: slice
    edges: slice
    scales: list[_Edge]


def _walls(
    cuboid: Cuboid,
    viewer: tuple[bool, ...],
    names: tuple[str, ...],
    units: tuple[TickUnits, ...],
    most_ticks: tuple[float, ...],
) -> _Walls:
    """They change only with the side of the box that the `viewer` is on, along each axis."""
    far = np.where(viewer, cuboid.low, cuboid.high).tolist()
    near = np.where(viewer, cuboid.high, cuboid.low).tolist()

    def corner(base: list[float], axis: int, value: float) -> list[float]:
        return [value if index == axis else old for index, old in enumerate(base)]

    def stored(some: list[list[float]]) -> slice:
        points.extend(some)
        return slice(len(points) - len(some), len(points))

    points: list[list[float]] = []
    grid: list[list[float]] = []
    edges: list[list[float]] = []
    scales = []
    # The upright axis is marked on the left edge, and the others on the floor's near edges.
    left = [near[0], far[1], 0.0] if viewer[0] == viewer[1] else [far[0], near[1], 0.0]
    for axis in range(3):
        ends = cuboid[2 * axis], cuboid[2 * axis + 1]
        values, places = units[axis].ticks(*ends, most_ticks[axis])
        for lines, marked in ((grid, places.tolist()), (edges, (far[axis], near[axis]))):
            for place in marked:
                start = corner(far, axis, place)
                for other in sorted({0, 1, 2} - {axis}):
                    lines += [start, corner(start, other, near[other])]
        base = left if axis == 2 else corner(near, 2, far[2])
        rows = stored([corner(base, axis, place) for place in (*ends, *places.tolist())])
        scales.append(_Edge(rows, *tick_labels(values, names[axis])))
    floor = [[x, y, cuboid.floor] for x, y in cuboid.base.corners.tolist()]
    parts = stored(floor), stored(grid), stored(edges)
    return _Walls(np.array(points), *parts, scales)


def tick_limits(view: Orthographic, viewport: Viewport, sizes: Sizes) -> tuple[float, ...]:
    """The most ticks that each axis has room for."""
    label, most = viewport.resolution * sizes.tick_labels, min(6 * view.camera.zoom, 40)
    return tuple(min(max(side / label, 4.5), most) for side in view.sides.tolist())


def draw_walls(
    canvas: Canvas, view: Orthographic, names: tuple[str, ...], units: tuple[TickUnits, ...]
) -> None:
    sizes, muted = canvas.sizes, canvas.colours.muted
    viewer = tuple(towards >= 0 for towards in view.camera.basis[2].tolist())
    most_ticks = tick_limits(view, canvas.viewport, sizes)
    walls = canvas.cache.of(_walls)(view.cuboid, viewer, names, units, most_ticks)
    points = view.locate(walls.points)
    pixels = canvas.viewport.pixels(points)
    canvas.fill(points[walls.floor], mixed(canvas.colours.card, muted, _FLOOR_TINT))
    for axis, (rows, labels, name) in enumerate(walls.scales):
        _scale(canvas, points[rows], pixels[rows], labels, name, upright=axis == 2)
    for rows, opacity in ((walls.grid, 0.13), (walls.edges, 0.3)):
        canvas.segments(points[rows].reshape(-1, 2, 2), faded(muted, opacity), sizes.hairline)


def _scale(
    canvas: Canvas, points: Floats, pixels: Floats, labels: list[str], name: str, upright: bool
) -> None:
    """The ticks and the name of one edge. `points` are its two ends and then its ticks."""
    sizes, colours, viewport = canvas.sizes, canvas.colours, canvas.viewport
    start, end, *places = pixels.tolist()
    length = math.dist(start, end)
    if length < 2 * sizes.row:
        return  # It points at the viewer.
    middle = (points[0] + points[1]) / 2
    # The unit vector (u, v) points away from the box on the picture, where pixels count downwards.
    u, v = (end[1] - start[1]) / length, (start[0] - end[0]) / length
    u, v = (u, v) if u * middle[0] >= v * middle[1] else (-u, -v)
    longer = max(abs(u), abs(v))
    anchor = (0.5 - 0.5 * u / longer, 0.5 - 0.5 * v / longer)
    width, height = max(text_size(text, sizes.small_text) for text in ("0", *labels))
    needed = 0.9 * (width * abs(v) + height * abs(u))
    every = math.ceil(needed / math.dist(*places[:2])) if len(places) > 1 else 1
    first = labels.index("0") % every if "0" in labels else 0
    centres = []
    for text, place in list(zip(labels, places, strict=True))[first::every]:
        x, y = place[0] + 0.6 * sizes.gap * u, place[1] + 0.6 * sizes.gap * v
        # Two scales meet at each end of the floor's edges.
        is_clear = upright or min(math.dist(place, start), math.dist(place, end)) > sizes.gap
        if is_clear and viewport.rect.contains(x, y):
            centres.append(canvas.text(text, (x, y), colours.muted, anchor).center().toTuple())
    canvas.keep_clear(np.array(centres).reshape(-1, 2), height)
    if upright:
        canvas.label(name, points[points[:2, 1].argmax()], colours.ink, (0, -1), sizes.gap)
    else:
        clearance = sizes.gap + width * abs(u) + height * abs(v)
        outside = (
            pixels[0] + _NAME_SHARES * (pixels[1] - pixels[0]) + (clearance * u, clearance * v)
        )
        canvas.label(name, np.vstack([viewport.points(outside), middle]), colours.ink, (u, v))
