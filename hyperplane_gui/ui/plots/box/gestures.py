"""What the mouse and the arrow keys do in the box."""

import math
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.maths.geometry.lines import sides_of
from hyperplane_gui.maths.notation import label, rounded
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import HeldArrow, Hover, State
from hyperplane_gui.model.view.box import BOX_ORBIT, Normal, NormalLayout, projection_of
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.box import orbit
from hyperplane_gui.ui.plots.box.orbit import Link
from hyperplane_gui.ui.plots.box.planes import outline_of
from hyperplane_gui.ui.plots.data import tools
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_NUDGE_RADIANS = math.radians(2)
_NUDGE_PIXELS = 3
_LEAST_SLANT = 0.25
"""A direction that looks shorter than this points too nearly at the viewer to drag along."""


def handle_at(state: State, pointer: Pointer) -> Handle:
    """Whatever cannot be dragged itself turns the box."""
    turn = orbit.orbit_handle(BOX_ORBIT, state, pointer)
    if not pointer.inside or state.lift < 1:
        return orbit.link_handle(links(state), pointer) or turn
    found = _under(state, pointer, projection_of(state)) or turn
    return replace(found, drag=found.drag or turn.drag)


def links(state: State) -> list[Link]:
    hint = "Click to see the samples rise from the floor again."
    again = Link("lift", hint, lambda store: store.lift_requested.emit())
    return [again] * bool(state.scene.curved_map) + orbit.stance_links(BOX_ORBIT)


def _positions(state: State) -> Floats:
    return state.cache.of(_located)(state.scene.problem, projection_of(state))


def _located(samples: Samples, view: Orthographic) -> Floats:
    return view.locate(samples.x)


def _under(state: State, pointer: Pointer, view: Orthographic) -> Handle | None:
    if state.tool == "erase":
        return tools.erase(state, pointer, _positions)
    if state.tool in ("add", "spray") and state.scene.curved_map:
        return Handle(
            Hover(hint="Add samples in data space. Here they have to lie on the surface.")
        )
    if state.tool in ("add", "spray"):
        return _add(state, pointer, view)
    sample, arrow = _sample(state, pointer, view), NormalLayout.of(state).normal()
    if sample and (state.tool == "pick" or sample.hover.sample == state.selected):
        return sample
    if arrow and pointer.on(view.locate(arrow.foot + arrow.vector), slack=pointer.sizes.gap / 2):
        return _tip(state, pointer, view, arrow)
    slide = _slide(state, pointer, view, arrow) if arrow else None
    return (slide or sample) if handles.boundary_comes_first(state) else (sample or slide)


def _steps(view: Orthographic, viewport: Viewport) -> Floats:
    """About a pixel, along each axis."""
    return viewport.resolution / view.scale


def _add(state: State, start: Pointer, view: Orthographic) -> Handle:
    def put_at(store: Store, now: Pointer) -> None:
        x = view.cuboid.centre + view.vector(np.append(now.point, 0.0))
        x = handles.round_point(x, _steps(view, now.viewport))
        y = -state.brush if start.shift else state.brush
        store.drag(edits.add_samples(state.scene, x[None], y), "add a sample")

    hint = f"Click to add a {label(state.brush)} sample, half-way into the box."
    return Handle(Hover(hint=hint), Cursor.CrossCursor, lambda store: put_at(store, start), put_at)


def _sample(state: State, start: Pointer, view: Orthographic) -> Handle | None:
    index = start.nearest(_positions(state))
    if index is None:
        return None
    if state.scene.curved_map:
        ride = handles.riding_sample(
            state, index, lambda z: start.viewport.pixels(view.locate(z)), start
        )
        return handles.sample_handle(state, index, "drag it over the surface.", ride)
    x = state.scene.problem.x[index]

    def drag(store: Store, now: Pointer) -> None:
        (across, up), (right, upwards, _) = now.point - start.point, view.camera.basis
        if now.shift:
            shift = np.array([0.0, 0.0, up / max(upwards[2], _LEAST_SLANT)])
        else:
            # From a level camera the floor is a line, and a sample moves only along that.
            away = upwards * (1, 1, 0)
            shift = across * right + up * away / max(away @ away, 0.3 * _LEAST_SLANT**2)
        moved = handles.round_point(x + shift / view.scale, _steps(view, now.viewport))
        store.drag_sample(index, np.where(shift == 0, x, moved))

    hint = "drag it along the floor, or with Shift up and down."
    return handles.sample_handle(state, index, hint, drag)


def _through(view: Orthographic, viewport: Viewport, w: Floats, point: Floats) -> Weights:
    """The weights w with the shortest b that puts the plane within a pixel of `point`."""
    step = math.hypot(*w * _steps(view, viewport))
    return Weights.of(w, rounded(-float(w @ point), step))


def _slide(state: State, start: Pointer, view: Orthographic, arrow: Normal) -> Handle | None:
    """Inside the plane's outline, or on it, so that it can be held edge-on too."""
    outline, weights = outline_of(view, state.weights), state.scene.weights
    sides = sides_of(outline)
    heights = start.point @ sides[:2] + sides[2]
    run = np.roll(outline, -1, axis=0) - outline
    shares = ((start.point - outline) * run).sum(axis=1) / np.maximum((run**2).sum(axis=1), 1e-30)
    rim = outline + np.clip(shares, 0, 1)[:, None] * run
    is_inside = heights.min() >= 0 or heights.max() <= 0
    if not (is_inside or start.nearest(rim, -0.3 * start.sizes.grab) is not None):
        return None
    if not state.scene.settings.bias:
        return Handle(Hover(hint="With no bias the plane stays through the origin. Tilt it."))
    normal = view.normal(weights.w)
    # Face-on, the plane slides towards the viewer as the pointer comes down.
    is_slanted = math.hypot(*normal[:2]) >= _LEAST_SLANT
    along = normal[:2] if is_slanted else np.array([0.0, -math.copysign(1.0, normal[2])])

    def drag(store: Store, now: Pointer) -> None:
        distance = (now.point - start.point) @ along / (along @ along)
        point = arrow.foot + view.vector(distance * normal)
        slid = _through(view, now.viewport, weights.w, point)
        handles.drag_weights(store, state, slid, "slide the plane")

    hover = Hover(handle="boundary", hint="Drag to slide the plane: b changes, w stays.")
    return Handle(hover, Cursor.SizeAllCursor, drag=drag)


def _tilted(
    view: Orthographic, viewport: Viewport, weights: Weights, normal: Floats, foot: Floats
) -> Weights:
    """The plane through `foot` with this `normal`, in view coordinates. ‖w‖ is kept."""
    w = normal @ view.matrix
    w *= weights.norm / math.hypot(*w)
    steps = math.hypot(*w / view.scale) * view.scale * viewport.resolution / 2
    return _through(view, viewport, handles.round_point(w, steps), foot)


def _tip(state: State, start: Pointer, view: Orthographic, arrow: Normal) -> Handle:
    """The tip moves on a sphere round the foot. Past its rim, it goes on to the other side."""
    in_view = view.matrix @ arrow.vector
    radius = math.hypot(*in_view)

    def drag(store: Store, now: Pointer) -> None:
        flat = (in_view[:2] + now.point - start.point) / radius
        reach = math.hypot(*flat)
        if reach > 1:
            flat *= max(2 - reach, 0.0) / reach
        depth = math.copysign(
            math.sqrt(max(1 - float(flat @ flat), 0.0)), (in_view[2] or 1) * (1 - reach)
        )
        normal = np.append(flat, depth)
        weights = _tilted(view, now.viewport, state.scene.weights, normal, arrow.foot)
        handles.drag_weights(store, state, weights, "tilt the plane")

    hover = Hover(handle="normal", hint="Drag to tilt the plane. ‖w‖ stays the same.")

    def press(store: Store) -> None:
        held = HeldArrow(tuple(view.locate(arrow.foot).tolist()), arrow.scale)
        store.set(box_pivot=tuple(arrow.foot.tolist()), hover=hover._replace(held_arrow=held))

    return Handle(hover, Cursor.OpenHandCursor, press, drag)


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """← and → tilt the plane about the line of sight; ↑ and ↓ slide it."""
    view, weights = projection_of(state), state.scene.weights
    arrow = NormalLayout.of(state).normal()
    if arrow is None or not weights.norm:
        return
    normal = view.normal(weights.w)
    if step[0]:
        turned = complex(*normal[:2]) * np.exp(-1j * _NUDGE_RADIANS * step[0])
        normal = np.array([turned.real, turned.imag, normal[2]])
        weights = _tilted(view, viewport, weights, normal, arrow.foot)
        store.set(box_pivot=tuple(arrow.foot.tolist()))
    else:
        shift = view.vector(step[1] * _NUDGE_PIXELS * viewport.resolution * normal)
        weights = _through(view, viewport, weights.w, arrow.foot + shift)
    store.edit(edits.set_weights(state.scene, weights), "nudge the plane", merge_id="boundary")
