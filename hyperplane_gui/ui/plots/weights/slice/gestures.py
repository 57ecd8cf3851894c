"""What the mouse and the arrow keys do in the slice of weight space."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.view.penalty import shows_loss
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer
from hyperplane_gui.ui.plots.engine.viewport import Viewport
from hyperplane_gui.ui.plots.weights.constraint_style import drawn_rows, mistake_rows
from hyperplane_gui.ui.plots.weights.slice.points import (
    marker_position,
    position_in_slice,
    trail_of,
)
from hyperplane_gui.ui.plots.weights.slice.rail import rail_handle
from hyperplane_gui.ui.plots.weights.slice.svm import edge_lines


def handle_at(state: State, pointer: Pointer) -> Handle:
    if not pointer.inside:
        return rail_handle(state, pointer) or handles.background()
    slice_ = state.slice
    position = marker_position(
        pointer.viewport, slice_.project(state.weights.vector), pointer.sizes.row
    ).point
    if pointer.on(position, slack=pointer.sizes.gap / 4):
        return _weights(state, pointer, position)
    shown = reference_classifiers(state)
    positions = np.reshape([position_in_slice(slice_, other)[0] for other in shown], (-1, 2))
    if (index := pointer.nearest(positions)) is not None:
        return handles.reference_handle(state, shown[index])
    updates, points = trail_of(state)
    if (index := pointer.nearest(points, slack=-pointer.sizes.gap / 2)) is not None:
        return handles.trail_handle(int(updates[index]))
    selected = np.array([] if state.selected is None else [state.selected], dtype=np.intp)
    drawn = selected
    if shows_street(state):
        rows, lines = edge_lines(slice_)
        if (index := pointer.nearest_line(lines)) is not None:
            return handles.sample_handle(state, int(rows[index]), "y·s = 1 on this line.", None)
    elif not shows_loss(state):
        drawn = np.union1d(drawn_rows(slice_), mistake_rows(slice_, state.assessment))
    for rows in (selected, drawn):
        if (index := pointer.nearest_line(slice_.lines(rows))) is not None:
            return handles.constraint_handle(
                state, int(rows[index]), lambda now: slice_.weights_at(now.point)
            )
    return handles.previewing(state, slice_.weights_at(pointer.point))


def _weights(state: State, start: Pointer, position: Floats) -> Handle:
    def drag(store: Store, now: Pointer) -> None:
        weights = _moved_to(state, handles.dragged_position(position, start, now))
        handles.drag_weights(store, state, weights, "move the weights")

    hint = "Drag to set the weights. The boundary follows."
    return Handle(Hover(handle="weights", hint=hint), Cursor.OpenHandCursor, drag=drag)


def _moved_to(state: State, point: Floats) -> Weights:
    return state.scene.weights.replaced(dict(zip(state.display.slice_axes, point, strict=True)))


def nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    point = state.slice.project(state.scene.weights.vector)
    weights = _moved_to(state, handles.nudged(point, step * handles.nudge_length(viewport.box)))
    store.edit(edits.set_weights(state.scene, weights), "nudge the weights", merge_id="weights")
