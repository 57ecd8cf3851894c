"""The score surface: its layers, from the back to the front, and its handles."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Bools, Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.maths.geometry.preimage import nearest_input
from hyperplane_gui.maths.geometry.score_field import LinearField
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view import surface as model
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.model.view.surface import SURFACE, SURFACE_ORBIT, Surface, projection_of
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import Colours, faded, mixed
from hyperplane_gui.ui.plots.box import orbit
from hyperplane_gui.ui.plots.box.orbit import Link
from hyperplane_gui.ui.plots.box.points import (
    Points,
    draw_drop_lines,
    draw_points,
    draw_rings,
    shade_mistakes,
)
from hyperplane_gui.ui.plots.box.walls import draw_walls, viewport_of
from hyperplane_gui.ui.plots.data import samples as flat_samples
from hyperplane_gui.ui.plots.data.cloud import is_cloud
from hyperplane_gui.ui.plots.data.held_out import (
    highlights_at,
    hollow_markers,
    ring_hollow_mistakes,
)
from hyperplane_gui.ui.plots.data.views import tick_units
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import TickUnits
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.sample_markers import SYMBOLS, sample_size
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.engine.wide_curves import draw_joined_segments

SLIDE_HINT = "Drag to move the boundary: b changes, so the whole surface rises or sinks."

_BANDS = 14
"""On each side of the boundary."""
_TINTS = (0.10, 0.56)
_HIDDEN_OPACITY = 0.45


class _Mesh:
    """The parts of a surface that do not depend on the camera."""

    def __init__(self, surface: Surface) -> None:
        cuboid, middle = surface.cuboid, surface.boundary_height
        self.field = field = surface.sampled()
        self.boundary = field.level(middle)
        is_flat = isinstance(surface.field, LinearField) and not surface.platt
        self.wires = field.wires(4, 6 if is_flat else 2)
        self.wire_middles = self.wires.mean(axis=1)
        # A probability of exactly 0 or 1 must still lie in a band.
        slack = 1e-9 * cuboid.size[2]
        self.halves = []
        for low, high in ((cuboid.floor - slack, middle), (middle, cuboid.ceiling + slack)):
            edges = np.linspace(low, high, _BANDS + 1).tolist()
            # Each band reaches under the next, so that no seam shows.
            spans = [(edges[i], edges[min(i + 2, _BANDS)]) for i in range(_BANDS)]
            self.halves.append(field.bands(spans))

    def hides(self, view: Orthographic, points: Floats) -> Bools:
        return self.field.hides(points, view.towards_viewer)


def _mesh(canvas: Canvas, surface: Surface) -> _Mesh:
    return canvas.cache.of(_Mesh)(surface)


def _tints(colours: Colours, label: int) -> list[QColor]:
    shares = np.linspace(*_TINTS, _BANDS).tolist()
    return [mixed(colours.card, colours.of_class(label), share) for share in shares]


def _seen(state: State) -> tuple[Orthographic, Surface]:
    return projection_of(state), Surface.of(state)


@layer(_seen)
def sheet(canvas: Canvas, view: Orthographic, surface: Surface) -> None:
    """The part below the boundary, the level of the boundary, and the part above."""
    mesh, colours, sizes = _mesh(canvas, surface), canvas.colours, canvas.sizes
    rising = -1 if surface.platt and surface.platt.A > 0 else 1

    def fill(bands: list[Floats], side: int) -> None:
        tints = canvas.cache.of(_tints)(colours, side * rising)
        for band, tint in zip(bands, tints[::side], strict=True):
            canvas.fill(view.locate(band), tint)

    fill(mesh.halves[0], -1)
    level = np.column_stack([view.cuboid.base.corners, np.full(4, surface.boundary_height)])
    with canvas.legend_entry("score 0", rank=10):
        canvas.fill(view.locate(level), faded(colours.muted, 0.13))
    canvas.path(view.locate(level[[0, 1, 2, 3, 0]]), faded(colours.muted, 0.45), sizes.hairline)
    fill(mesh.halves[1], 1)
    wires = mesh.wires[~mesh.hides(view, mesh.wire_middles)]
    canvas.segments(view.locate(wires), faded(colours.ink, 0.17), sizes.hairline)
    heights = mesh.field.heights
    if (heights > view.cuboid.ceiling).any() or (heights < view.cuboid.floor).any():
        canvas.drawing.notes.append("The surface goes on beyond the box.")


@layer(lambda s: (*_seen(s), s.hover.handle == "boundary"))
def boundary(canvas: Canvas, view: Orthographic, surface: Surface, hovered: bool) -> None:
    """Where the surface hides it, it is faint."""
    mesh, blue, sizes = _mesh(canvas, surface), canvas.colours.weights, canvas.sizes
    ends, hidden = view.locate(mesh.boundary), mesh.hides(view, mesh.boundary.mean(axis=1))
    canvas.segments(ends[hidden], faded(blue, _HIDDEN_OPACITY), sizes.hairline)
    with canvas.legend_entry("boundary"):
        draw_joined_segments(canvas, ends[~hidden], blue, sizes.line * (1.5 if hovered else 1.0))


@layer(lambda s: _seen(s) if shows_street(s) else None)
def street(canvas: Canvas, view: Orthographic, surface: Surface) -> None:
    """The edges of the SVM's street, where the surface does not hide them."""
    mesh, heights = _mesh(canvas, surface), surface.height(np.array([-1.0, 1.0])).tolist()
    within = [one for one in heights if view.cuboid.floor < one < view.cuboid.ceiling]
    ends = np.concatenate([np.zeros((0, 2, 3)), *map(mesh.field.level, within)])
    shown = view.locate(ends[~mesh.hides(view, ends.mean(axis=1))])
    with canvas.legend_entry("s = ±1"):
        draw_joined_segments(canvas, shown, canvas.colours.svm, canvas.sizes.thin)


def _points(state: State) -> tuple[Points, Surface]:
    view, surface = _seen(state)
    return Points.of(state, view, model.placed_samples(state)), surface


@layer(_points)
def samples(canvas: Canvas, points: Points, surface: Surface) -> None:
    """Those that the surface hides are small and faint. A cloud is all drawn over it."""
    x, y = points.placed.x, points.placed.y
    everything = np.ones(len(x), bool)
    draw_rings(canvas, points, everything)
    if is_cloud(points.placed):
        draw_points(canvas, points, everything)
        shade_mistakes(canvas, points, everything)
        return
    hidden = _mesh(canvas, surface).hides(points.view, x)
    with canvas.legend_entry("behind the surface", rank=11):
        for label, symbol in SYMBOLS.items():
            colour = faded(canvas.colours.of_class(label), _HIDDEN_OPACITY)
            places = points.view.locate(x[hidden & (y == label)])
            canvas.dots(places, 0.7 * sample_size(canvas.sizes, len(x)), colour, symbol=symbol)
    draw_points(canvas, points, ~hidden)


def _held_out(state: State) -> tuple[Orthographic, Samples, Assessment, int] | None:
    if held := state.held_out:
        placed = model.placed_samples(held)
        return projection_of(state), placed, held.assessment, len(state.scene.problem)
    return None


@layer(_held_out)
def held_out(
    canvas: Canvas, view: Orthographic, placed: Samples, assessment: Assessment, training: int
) -> None:
    places = view.plane.locate(placed.x)
    ring_hollow_mistakes(canvas, places, assessment.wrong, training)
    hollow_markers(canvas, places, placed, training)


def _in_focus(state: State) -> tuple[Orthographic, Samples, tuple[int, ...]] | None:
    rows = state.highlighted
    return (projection_of(state), model.placed_samples(state), rows) if rows else None


@layer(_in_focus)
def highlights(canvas: Canvas, view: Orthographic, placed: Samples, rows: tuple[int, ...]) -> None:
    draw_drop_lines(canvas, view, placed, rows)
    flat_samples.highlights.draw(canvas, placed, view.plane, rows, None)


def height_link(state: State) -> Link:
    """Changes between the score and the probability, in data space too."""
    if state.display.data_shading == "probability":
        return Link("score", "Click to show the score.", lambda s: s.show(data_shading="sides"))
    hint = "Click to show the probability of +1."
    return Link("probability", hint, lambda store: store.show(data_shading="probability"))


def _links(state: State) -> list[Link]:
    return [height_link(state), *orbit.stance_links(SURFACE_ORBIT)]


def _handle_at(state: State, pointer: Pointer) -> Handle:
    turn = orbit.orbit_handle(SURFACE_ORBIT, state, pointer)
    if not pointer.inside:
        return orbit.link_handle(_links(state), pointer) or turn
    sample, slide = _sample(state, pointer), _slide(state, pointer)
    handle = ((slide or sample) if handles.boundary_comes_first(state) else sample or slide) or turn
    return replace(handle, drag=handle.drag or turn.drag)


def _sample(state: State, start: Pointer) -> Handle | None:
    (view, surface), placed = _seen(state), model.placed_samples(state)
    index = start.nearest(view.locate(placed.x))
    if index is None:
        return None
    base, last = view.cuboid.base, placed.x[index, :2]

    def pixels(p: Floats) -> Floats:
        heights = np.where(base.holds(p), surface.height(surface.field.at(p)), np.nan)
        return start.viewport.pixels(view.locate(np.column_stack([p, heights])))

    grabbed = pixels(last[None])[0]

    def drag(store: Store, now: Pointer) -> None:
        nonlocal last
        last = nearest_input(pixels, last, base.size / 400, grabbed + now.pixel - start.pixel)
        p = handles.round_point(last, now.viewport.resolution / view.scale[:2])
        store.drag_sample(index, state.plane.moved(state.scene.drawn.x[index], p))

    return handles.sample_handle(state, index, "drag it over the surface.", drag)


def _slide(state: State, start: Pointer) -> Handle | None:
    view, surface = _seen(state)
    points = state.cache.of(_Mesh)(surface).boundary[:, 0]
    if (index := start.nearest(view.locate(points), -0.2 * start.sizes.grab)) is None:
        return None

    def score_at(now: Pointer) -> tuple[float, float]:
        shift = np.linalg.lstsq(view.matrix[:2, :2], now.point - start.point, rcond=0.1)[0]
        step = now.viewport.resolution / view.scale[:2]
        around = points[index, :2] + shift + np.array([(0, 0), (1, 0), (0, 1)]) * step
        here, *beside = surface.field.at(around).tolist()
        return here, float(np.hypot(*np.subtract(beside, here)))

    return handles.slide_handle(state, score_at, SLIDE_HINT)


def _nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """The arrow keys turn the box."""
    display = state.display
    camera = orbit.turned(SURFACE_ORBIT.camera(display), np.radians(3 * step))
    store.set(display=SURFACE_ORBIT.with_camera(display, camera))


SURFACE_VIEW = View(
    (
        layer(lambda s: (projection_of(s), model.axis_names(s), (*tick_units(s), TickUnits())))(
            draw_walls
        ),
        sheet,
        street,
        boundary,
        samples,
        held_out,
        highlights,
        highlights_at(
            lambda held, rows: projection_of(held).locate(model.placed_samples(held).x[rows])
        ),
        orbit.links_layer(_links),
        notes_layer(SURFACE),
    ),
    lambda state, size, target: viewport_of(projection_of(state), state, size, target),
    _handle_at,
    nudge=_nudge,
    zoom=orbit.zoomer(SURFACE_ORBIT),
)
