"""What the mouse and the arrow keys do on the globe."""

import math
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.sphere import Turn, unit
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core.context import AppContext
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.globe.points import vectors_of
from hyperplane_gui.ui.plots.globe.solutions import signpost_of
from hyperplane_gui.ui.plots.globe.visibility import is_visible, spot_of
from hyperplane_gui.ui.plots.weights.constraint_style import drawn_rows

_TURN_HINT = "Drag to turn the globe, or press Alt and an arrow key. The wheel zooms."


def handle_at(state: State, start: Pointer) -> Handle:
    """Whatever cannot be dragged itself turns the globe."""

    def turn(context: AppContext, now: Pointer) -> None:
        context.store.set(display=globe.rolled(state, now.point - start.point))

    found = _under(state, start, globe.turn_of(state))
    hover = found.hover if found.hover.hint else Hover(hint=_TURN_HINT)
    return replace(found, hover=hover, drag=found.drag or turn)


def _under(state: State, pointer: Pointer, turn: Turn) -> Handle:
    viewport, sizes = pointer.viewport, pointer.sizes
    if not pointer.inside:
        return handles.background()
    seen = turn.seen(state.weights.vector)
    position = spot_of(viewport, seen, sizes.row)
    if seen.any() and pointer.on(position.point, slack=sizes.gap / 4):
        return _weights(state, pointer, position.point, hidden=position.heading is not None)
    signpost = signpost_of(viewport, sizes, state.cone, turn)
    if signpost and pointer.on(signpost.point, slack=sizes.gap):
        return _signpost(state, close=signpost.heading is None)
    shown = reference_classifiers(state)
    if (index := _nearest(pointer, turn.seen(vectors_of(shown)))) is not None:
        return handles.reference_handle(state, shown[index])
    if state.playhead:
        updates, path = state.playhead.trail
        if (index := _nearest(pointer, turn.seen(path), -sizes.gap / 2)) is not None:
            return handles.trail_handle(int(updates[index]))
    if np.hypot(*pointer.point) > 1 + sizes.cue * viewport.resolution:
        return handles.background()
    selected = np.array([] if state.selected is None else [state.selected], dtype=np.intp)
    for rows in (selected, drawn_rows(state.cone)):
        if (index := _nearest_circle(state, pointer, turn, rows)) is not None:
            return handles.constraint_handle(
                state, index, lambda now: _weights_at(state, now.point), "circle"
            )
    return handles.previewing(state, _weights_at(state, pointer.point))


def _nearest(pointer: Pointer, seen: Floats, slack: float = 0.0) -> int | None:
    """Which of the directions `seen` (k, 3) the pointer is on, if any."""
    shown = np.flatnonzero(is_visible(pointer.viewport, seen))
    index = pointer.nearest(seen[shown, :2], slack)
    return None if index is None else int(shown[index])


def _nearest_circle(state: State, pointer: Pointer, turn: Turn, rows: Ints) -> int | None:
    here, normals = turn.direction_at(pointer.point), unit(state.cone.normals(rows))
    feet = turn.seen(here - normals * (normals @ here)[:, None])
    index = _nearest(pointer, feet, -0.3 * pointer.sizes.grab)
    return None if index is None else int(rows[index])


def _weights_at(state: State, point: Floats, resolution: float = 0.0) -> Weights:
    """The weights at `point` that are as long as the scene's, with no digits below `resolution`."""
    length = math.hypot(*state.scene.weights.values) or 1.0
    vector = length * globe.turn_of(state).direction_at(point)
    return Weights.from_vector(handles.tidy(vector, np.full(3, length * resolution)))


def _weights(state: State, start: Pointer, position: Floats, hidden: bool) -> Handle:
    def drag(context: AppContext, now: Pointer) -> None:
        weights = _weights_at(
            state, position + now.point - start.point, now.viewport.resolution / 2
        )
        handles.drag_weights(context, state, weights, "move the weights")

    def face(context: AppContext) -> None:
        context.store.set(display=globe.turned(state.display, Turn.facing(state.weights.vector)))

    hint = "Drag to turn the weights; ‖(w, b)‖ stays. The boundary follows."
    hint = "Click to turn the globe to the weights, or drag them here." if hidden else hint
    hover = Hover(handle="weights", hint=hint)
    return Handle(hover, Cursor.OpenHandCursor, drag=drag, click=face if hidden else None)


def _signpost(state: State, close: bool) -> Handle:
    def go(context: AppContext) -> None:
        if (centre := state.cone.centre) is not None:
            zoom = 0.6 / max(state.cone.radius, 1e-12) if close else None
            context.store.set(display=globe.turned(state.display, Turn.facing(centre), zoom))

    hint = f"Click to {'zoom in on' if close else 'turn the globe to'} the solutions."
    return Handle(Hover(hint=hint), Cursor.PointingHandCursor, click=go)


def nudge(context: AppContext, viewport: Viewport, step: Floats) -> None:
    """Move the weights over the globe. From zero they start in the middle."""
    state = context.state
    turn, length = globe.turn_of(state), math.hypot(*state.scene.weights.values) or 1.0
    seen = turn.seen(state.scene.weights.vector)
    if not seen.any():
        seen = np.array([0.0, 0.0, 1.0])
    # A small rotation, unlike a step on the picture, carries the point over the rim.
    shift = step * handles.nudge_length(viewport.box)
    seen = seen + np.append(shift * seen[2], -shift @ seen[:2])
    vector = handles.tidy(
        length * unit(seen @ turn.basis), np.full(3, length * viewport.resolution / 20)
    )
    scene = edits.set_weights(state.scene, Weights.from_vector(vector))
    context.store.edit(scene, "nudge the weights", merge_id="weights")


def zoom(context: AppContext, pointer: Pointer, factor: float) -> None:
    context.store.set(display=globe.zoomed(context.state, factor, pointer.point))
