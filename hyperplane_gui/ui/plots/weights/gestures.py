"""What the mouse and the arrow keys do in the slice of weight space."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.model import edits
from hyperplane_gui.model.others import others
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.plots import grips
from hyperplane_gui.ui.plots.duals import drawn_rows
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.grips import Cursor
from hyperplane_gui.ui.plots.view import Grip, Pointer
from hyperplane_gui.ui.plots.weights.points import place_of, spot_of, trail_of
from hyperplane_gui.ui.plots.weights.rail import rail_grip


def grip(state: State, pointer: Pointer) -> Grip:
    if not pointer.inside:
        return rail_grip(state, pointer) or grips.background()
    cut = state.slice
    handle = spot_of(pointer.frame, cut.shadow(state.weights.vector), pointer.sizes.row).point
    if pointer.on(handle, slack=pointer.sizes.gap / 4):
        return _weights(state, pointer, handle)
    shown = others(state)
    places = np.reshape([place_of(cut, other)[0] for other in shown], (-1, 2))
    if (index := pointer.nearest(places)) is not None:
        return grips.other_grip(state, shown[index])
    updates, points = trail_of(state)
    if (index := pointer.nearest(points, slack=-pointer.sizes.gap / 2)) is not None:
        return grips.trail_grip(int(updates[index]))
    selected = np.array([] if state.selected is None else [state.selected], dtype=np.intp)
    for rows in (selected, drawn_rows(cut)):
        if (index := pointer.nearest_line(cut.lines(rows))) is not None:
            return grips.dual_grip(state, int(rows[index]), lambda now: cut.weights_at(now.point))
    return grips.previewing(state, cut.weights_at(pointer.point))


def _weights(state: State, start: Pointer, handle: Floats) -> Grip:
    def drag(desk: Desk, now: Pointer) -> None:
        weights = _moved_to(state, grips.carried(handle, start, now))
        grips.drag_weights(desk, state, weights, "move the weights")

    hint = "Drag to set the weights. The boundary follows."
    return Grip(Hover(handle="weights", hint=hint), Cursor.OpenHandCursor, drag=drag)


def _moved_to(state: State, point: Floats) -> Weights:
    return state.scene.weights.replaced(dict(zip(state.display.slice_axes, point, strict=True)))


def nudge(desk: Desk, frame: Frame, step: Floats) -> None:
    state = desk.state
    point = state.slice.shadow(state.scene.weights.vector)
    weights = _moved_to(state, grips.nudged(point, step * grips.nudge_length(frame.box)))
    desk.store.edit(edits.set_weights(state.scene, weights), "nudge the weights", merge=True)
