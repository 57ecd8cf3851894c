"""What the mouse and the arrow keys do on the globe."""

import math
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.sphere import unit
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view import globe
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights.constraint_style import drawn_rows, mistake_rows
from hyperplane_gui.ui.plots.weights.globe.points import vectors_of
from hyperplane_gui.ui.plots.weights.globe.solutions import locator_position
from hyperplane_gui.ui.plots.weights.globe.visibility import is_visible, marker_position

_ORBIT_HINT = "Drag to turn the globe, or press Alt and an arrow key. The wheel zooms."


def handle_at(state: State, start: Pointer) -> Handle:
    """Whatever cannot be dragged itself turns the globe."""
    camera = globe.camera_of(state)

    def orbit(store: Store, now: Pointer) -> None:
        store.show(globe_camera=camera.orbited(now.point - start.point))

    found = _under(state, start, camera)
    hover = found.hover if found.hover.hint else Hover(hint=_ORBIT_HINT)
    return replace(found, hover=hover, drag=found.drag or orbit)


def _under(state: State, pointer: Pointer, camera: Camera) -> Handle:
    viewport, sizes = pointer.viewport, pointer.sizes
    if not pointer.inside:
        return handles.background()
    in_view = camera.to_view(state.weights.vector)
    position = marker_position(viewport, in_view, sizes.row)
    if in_view.any() and pointer.on(position.point, slack=sizes.gap / 4):
        return _weights(state, pointer, position.point, hidden=position.heading is not None)
    locator = locator_position(viewport, sizes, state.cone, camera)
    if locator and pointer.on(locator.point, slack=sizes.gap):
        return _locator(state, close=locator.heading is None)
    shown = reference_classifiers(state)
    if (index := _nearest(pointer, camera.to_view(vectors_of(shown)))) is not None:
        return handles.reference_handle(state, shown[index])
    if state.playhead:
        updates, path = state.playhead.trail
        if (index := _nearest(pointer, camera.to_view(path), -sizes.gap / 2)) is not None:
            return handles.trail_handle(int(updates[index]))
    if np.hypot(*pointer.point) > 1 + sizes.small_marker * viewport.resolution:
        return handles.background()
    selected = np.array([] if state.selected is None else [state.selected], dtype=np.intp)
    drawn = np.union1d(drawn_rows(state.cone), mistake_rows(state.cone, state.assessment))
    for rows in (selected, drawn):
        if (index := _nearest_circle(state, pointer, camera, rows)) is not None:
            return handles.constraint_handle(
                state, index, lambda now: _weights_at(state, now.point), "circle"
            )
    return handles.previewing(state, _weights_at(state, pointer.point))


def _nearest(pointer: Pointer, in_view: Floats, slack: float = 0.0) -> int | None:
    """Which of the directions `in_view` (k, 3) the pointer is on, if any."""
    shown = np.flatnonzero(is_visible(pointer.viewport, in_view))
    index = pointer.nearest(in_view[shown, :2], slack)
    return None if index is None else int(shown[index])


def _nearest_circle(state: State, pointer: Pointer, camera: Camera, rows: Ints) -> int | None:
    here, normals = camera.direction_at(pointer.point), unit(state.cone.normals(rows))
    feet = camera.to_view(here - normals * (normals @ here)[:, None])
    index = _nearest(pointer, feet, -0.3 * pointer.sizes.grab)
    return None if index is None else int(rows[index])


def _weights_at(state: State, point: Floats, resolution: float = 0.0) -> Weights:
    """The weights at `point` that are as long as the scene's, with no digits below `resolution`."""
    length = math.hypot(*state.scene.weights.values) or 1.0
    vector = length * globe.camera_of(state).direction_at(point)
    return Weights.from_vector(handles.round_point(vector, np.full(3, length * resolution)))


def _weights(state: State, start: Pointer, position: Floats, hidden: bool) -> Handle:
    def drag(store: Store, now: Pointer) -> None:
        weights = _weights_at(
            state, position + now.point - start.point, now.viewport.resolution / 2
        )
        handles.drag_weights(store, state, weights, "move the weights")

    def face(store: Store) -> None:
        store.show(globe_camera=Camera.facing(state.weights.vector, globe.camera_of(state).zoom))

    hint = "Drag to turn the weights; ‖(w, b)‖ stays. The boundary follows."
    hint = "Click to turn the globe to the weights, or drag them here." if hidden else hint
    hover = Hover(handle="weights", hint=hint)
    return Handle(hover, Cursor.OpenHandCursor, drag=drag, click=face if hidden else None)


def _locator(state: State, close: bool) -> Handle:
    def go(store: Store) -> None:
        if (centre := state.cone.centre) is not None:
            zoom = 0.6 / max(state.cone.radius, 1e-12) if close else globe.camera_of(state).zoom
            store.show(globe_camera=Camera.facing(centre, zoom))

    hint = f"Click to {'zoom in on' if close else 'turn the globe to'} the solutions."
    return Handle(Hover(hint=hint), Cursor.PointingHandCursor, click=go)


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """Move the weights over the globe. From zero they start in the middle."""
    camera, length = globe.camera_of(state), math.hypot(*state.scene.weights.values) or 1.0
    in_view = camera.to_view(state.scene.weights.vector)
    if not in_view.any():
        in_view = np.array([0.0, 0.0, 1.0])
    # A small rotation, unlike a step on the picture, carries the point over the rim.
    shift = step * handles.nudge_length(viewport.box)
    in_view = in_view + np.append(shift * in_view[2], -shift @ in_view[:2])
    vector = handles.round_point(
        length * unit(in_view @ camera.basis), np.full(3, length * viewport.resolution / 20)
    )
    scene = edits.set_weights(state.scene, Weights.from_vector(vector))
    store.edit(scene, "nudge the weights", merge_id="weights")


def zoom(store: Store, pointer: Pointer, factor: float) -> None:
    store.show(globe_camera=globe.camera_of(store.state).zoomed(factor, pointer.point))
