"""What the mouse and the arrow keys do in data space."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.lines import nearest_points
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.data import tools
from hyperplane_gui.ui.plots.data.boundary import Normal, edge_marker, normal_of, pivot_of
from hyperplane_gui.ui.plots.data.cloud import CLOUD_FROM
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_TOOLS = {"add": tools.add, "spray": tools.spray, "erase": tools.erase}
_NUDGE_DEGREES = 2.0


def handle_at(state: State, pointer: Pointer, references: bool = True) -> Handle:
    """The handle under the pointer. Other classifiers have one if the view draws `references`."""
    if not pointer.inside:
        return handles.background()
    if tool := _TOOLS.get(state.tool):
        sample = _sample(state, pointer)
        return replace(tool(state, pointer), right_click=sample.right_click if sample else None)
    # The arrow's tip may come to rest on the very mistake that is to be picked.
    if state.tool == "pick" and (sample := _sample(state, pointer)):
        return sample
    line = state.plane.line(state.weights)
    arrow = normal_of(pointer.viewport, pointer.sizes, line, pivot_of(state))
    if arrow and pointer.on(arrow.tip, slack=pointer.sizes.gap / 2):
        return _turn(state, pointer, arrow)
    slide = _slide(state, pointer, line, arrow)
    # In a crowd there is always a sample under the pointer, so the line comes first.
    if slide and len(state.scene.problem) >= CLOUD_FROM / 10:
        return slide
    if found := _sample(state, pointer) or slide:
        return found
    if state.tool == "measure":
        return tools.probe(state, pointer)
    shown = reference_classifiers(state) if references else ()
    vectors = np.reshape([other.weights.values for other in shown], (-1, state.scene.features + 1))
    index = pointer.nearest_line(state.plane.lines(vectors.T))
    return handles.background() if index is None else handles.reference_handle(state, shown[index])


def sample_handle_at(state: State, pointer: Pointer) -> Handle:
    """The same for a view that draws no boundary, where only samples can be handled."""
    if state.tool in _TOOLS or not pointer.inside:
        return handle_at(state, pointer)
    return _sample(state, pointer) or handles.background()


def _sample(state: State, start: Pointer) -> Handle | None:
    samples, plane = state.scene.problem, state.plane
    points = state.positions
    index = start.nearest(points)
    if index is None:
        return None

    def drag(store: Store, now: Pointer) -> None:
        x = plane.moved(samples.x[index], handles.dragged_position(points[index], start, now))
        store.drag_sample(index, x)

    return handles.sample_handle(state, index, "drag to move it.", drag)


def _turn(state: State, start: Pointer, arrow: Normal) -> Handle:
    def drag(store: Store, now: Pointer) -> None:
        direction = arrow.tip + (now.point - start.point) - arrow.foot
        weights = state.plane.turned(state.scene.weights, arrow.foot, direction)
        handles.drag_weights(store, state, weights, "turn the boundary")

    hover = Hover(handle="normal", hint="Drag to turn the boundary. ‖w‖ stays the same.")
    pivot = tuple(arrow.foot.tolist())
    return Handle(hover, Cursor.OpenHandCursor, lambda store: store.set(pivot=pivot), drag)


def _slide(state: State, start: Pointer, line: Floats, arrow: Normal | None) -> Handle | None:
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
        weights = _slid(state, now.viewport, grabbed + (now.point - start.point))
        handles.drag_weights(store, state, weights, "slide the boundary")

    hover = Hover(handle="boundary", hint="Drag to slide the boundary: b changes, w stays.")
    return Handle(hover, Cursor.SizeAllCursor, drag=drag)


def _slid(state: State, viewport: Viewport, through: Floats) -> Weights:
    weights = state.plane.slid(state.scene.weights, through)
    step = float(np.hypot(*(state.plane.line(weights)[:2] * viewport.per_pixel)))
    return Weights.of(weights.w, rounded(weights.b, step))


def nudge(store: Store, viewport: Viewport, step: Floats) -> None:
    """← and → turn the boundary; ↑ and ↓ slide it."""
    state = store.state
    scene, plane, shift = state.scene, state.plane, step * handles.nudge_length(viewport.box)
    line = plane.line(scene.weights)
    arrow = normal_of(viewport, store.theme.sizes, line, pivot_of(state))
    if arrow is None:
        return
    if step[0]:
        angle = np.arctan2(line[1], line[0]) - np.radians(_NUDGE_DEGREES * step[0])
        weights = plane.turned(scene.weights, arrow.foot, np.array([np.cos(angle), np.sin(angle)]))
        store.set(pivot=tuple(arrow.foot.tolist()))
    else:
        weights = _slid(state, viewport, arrow.foot + shift[1] * line[:2] / np.hypot(*line[:2]))
    store.edit(edits.set_weights(scene, weights), "nudge the boundary", merge_id="boundary")
