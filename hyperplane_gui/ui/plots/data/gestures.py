"""What the mouse and the arrow keys do in data space."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.lines import nearest_points
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import HeldArrow, Hover, State
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.data import tools
from hyperplane_gui.ui.plots.data.arrow import Arrow, arrow_of
from hyperplane_gui.ui.plots.data.boundary import edge_marker
from hyperplane_gui.ui.plots.data.held_out import held_out_handle
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

TOOLS = {"add": tools.add, "spray": tools.spray, "erase": tools.erase}
_NUDGE_DEGREES = 2.0


def handle_at(state: State, pointer: Pointer, references: bool = True) -> Handle:
    """The handle under the pointer. Other classifiers have one if the view draws `references`."""
    if not pointer.inside:
        return handles.background()
    if tool := TOOLS.get(state.tool):
        sample = sample_at(state, pointer)
        return replace(tool(state, pointer), right_click=sample.right_click if sample else None)
    # The arrow's tip may come to rest on the very mistake that is to be picked.
    if state.tool == "pick" and (sample := sample_at(state, pointer)):
        return sample
    line = state.plane.line(state.weights)
    arrow = arrow_of(state, pointer.viewport, pointer.sizes)
    if arrow and pointer.on(arrow.tip, slack=pointer.sizes.gap / 2):
        return _in_focus(state, pointer) or _tip(state, pointer, arrow)
    slide = _slide(state, pointer, line, arrow)
    if slide and handles.boundary_comes_first(state):
        return slide
    if found := sample_at(state, pointer) or slide:
        return found
    if state.tool == "measure":
        return tools.probe(state, pointer)
    shown = reference_classifiers(state) if references else ()
    vectors = np.reshape([other.weights.values for other in shown], (-1, state.scene.features + 1))
    index = pointer.nearest_line(state.plane.lines(vectors.T))
    return (
        _background(state, pointer)
        if index is None
        else handles.reference_handle(state, shown[index])
    )


def sample_handle_at(state: State, pointer: Pointer) -> Handle:
    """The same for a view that draws no boundary, where only samples can be handled."""
    if state.tool in TOOLS or not pointer.inside:
        return handle_at(state, pointer)
    return sample_at(state, pointer) or _background(state, pointer)


def _background(state: State, pointer: Pointer) -> Handle:
    return held_out_handle(state, pointer) or handles.background()


def sample_at(state: State, start: Pointer) -> Handle | None:
    samples, plane = state.scene.drawn, state.plane
    points = state.positions
    index = start.nearest(points)
    if index is None:
        return None

    def drag(store: Store, now: Pointer) -> None:
        x = plane.moved(samples.x[index], handles.dragged_position(points[index], start, now))
        store.drag_sample(index, x)

    if state.scene.curved_map and not plane.curved_by:
        ride = handles.riding_sample(
            state, index, lambda z: start.viewport.pixels(plane.locate(z)), start
        )
        return handles.sample_handle(state, index, "drag it to where the map can take it.", ride)
    return handles.sample_handle(state, index, "drag to move it.", drag)


def _in_focus(state: State, pointer: Pointer) -> Handle | None:
    """The selected sample or the probe, which can be picked up again from under the arrow's tip."""
    sample, probe = sample_at(state, pointer), state.scene.probe
    if sample and sample.hover.sample == state.selected:
        return sample
    if state.tool == "measure" and probe and pointer.on(state.plane.locate(np.array(probe))):
        return tools.probe(state, pointer)
    return None


def _tip(state: State, start: Pointer, arrow: Arrow) -> Handle:
    """The tip sets w. With Shift, or where the arrow is only a direction, it turns w."""
    plane, per_pixel = state.plane, start.viewport.per_pixel

    def press(store: Store) -> None:
        held = HeldArrow(tuple(arrow.tail.tolist()), arrow.scale)
        store.set(pivot=tuple(arrow.foot.tolist()), hover=hover._replace(held_arrow=held))

    def drag(store: Store, now: Pointer) -> None:
        vector = arrow.tip - arrow.tail + (now.point - start.point)
        if arrow.scale is None or now.shift:
            # On stretched axes, this is the normal of the line that looks perpendicular to it.
            direction = vector / per_pixel * (per_pixel.min() / per_pixel)
            weights = plane.turned(state.scene.weights, arrow.foot, direction)
            handles.drag_weights(store, state, weights, "turn the boundary")
            return
        w = handles.round_point(vector / arrow.scale, per_pixel / arrow.scale) @ plane.basis
        if w.any():
            weights = _slid(plane, Weights.of(w, 0.0), now.viewport, arrow.foot)
            handles.drag_weights(store, state, weights, "set w")

    if arrow.scale is None:
        hint = "Drag to turn the boundary. Here the arrow only shows the +1 side."
    else:
        hint = "Drag to set w. With Shift it only turns, and ‖w‖ stays the same."
    hover = Hover(handle="normal", hint=hint)
    return Handle(hover, Cursor.OpenHandCursor, press, drag)


def _slide(state: State, start: Pointer, line: Floats, arrow: Arrow | None) -> Handle | None:
    """The line itself or, when it is out of view, its marker at the edge."""
    marker = None if arrow else edge_marker(start.viewport, start.sizes, line)
    if start.nearest_line(line[:, None]) is not None:
        grabbed = nearest_points(line[:, None], start.point)[0]
    elif marker is not None and start.on(marker, slack=start.sizes.gap):
        grabbed = start.point
    else:
        return None
    if not state.scene.settings.bias:
        return Handle(Hover(hint="With no bias the boundary stays through the origin. Turn it."))

    def drag(store: Store, now: Pointer) -> None:
        through = grabbed + (now.point - start.point)
        weights = _slid(state.plane, state.scene.weights, now.viewport, through)
        handles.drag_weights(store, state, weights, "slide the boundary")

    hover = Hover(handle="boundary", hint="Drag to slide the boundary: b changes, w stays.")
    return Handle(hover, Cursor.SizeAllCursor, drag=drag)


def _slid(plane: Plane, weights: Weights, viewport: Viewport, through: Floats) -> Weights:
    """The same w, with the shortest b that puts the boundary within a pixel of `through`."""
    weights = plane.slid(weights, through)
    step = float(np.hypot(*(plane.line(weights)[:2] * viewport.per_pixel)))
    return Weights.of(weights.w, rounded(weights.b, step))


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """← and → turn the boundary; ↑ and ↓ slide it."""
    scene, plane, shift = state.scene, state.plane, step * handles.nudge_length(viewport.box)
    line = plane.line(scene.weights)
    arrow = arrow_of(state, viewport, store.theme.sizes)
    if arrow is None:
        return
    if step[0]:
        angle = np.arctan2(line[1], line[0]) - np.radians(_NUDGE_DEGREES * step[0])
        weights = plane.turned(scene.weights, arrow.foot, np.array([np.cos(angle), np.sin(angle)]))
        store.set(pivot=tuple(arrow.foot.tolist()))
    else:
        through = arrow.foot + shift[1] * line[:2] / np.hypot(*line[:2])
        weights = _slid(plane, scene.weights, viewport, through)
    store.edit(edits.set_weights(scene, weights), "nudge the boundary", merge_id="boundary")
