"""The rail beside the slice, which sets the weight that the slice holds: usually b."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.model import edits
from hyperplane_gui.model.notation import number, rounded, weight_name
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.desk import Desk
from hyperplane_gui.ui.plots.canvas import Canvas
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.grips import Cursor
from hyperplane_gui.ui.plots.marks import Segments, stroke
from hyperplane_gui.ui.plots.view import Grip, Pointer, layer
from hyperplane_gui.ui.theme import Sizes


def rail_pixel(frame: Frame, sizes: Sizes, share: float) -> Floats:
    """The place of a value, given as a share of the reach from −1 at the bottom to 1."""
    rect = frame.rect
    half = max(rect.height() / 2 - 1.2 * sizes.row, 1.0)
    x = rect.right() + (sizes.rail + sizes.gap) / 2
    return np.array([x, rect.center().y() - half * min(max(share, -1.0), 1.0)])


def _inputs(state: State) -> tuple[str, float, float, bool] | None:
    index = state.rail
    if index is None:
        return None
    name, lit = weight_name(index, state.scene.features), state.hover.handle == "rail"
    return name, state.weights.values[index], state.reach_of(index), lit


@layer(_inputs)
def rail(canvas: Canvas, name: str, value: float, reach: float, lit: bool) -> None:
    if not canvas.medium.live:
        return
    frame, sizes, colours = canvas.frame, canvas.sizes, canvas.colours
    top, zero, bottom, knob = (rail_pixel(frame, sizes, at) for at in (1, 0, -1, value / reach))
    tick = np.array([sizes.cue, 0.0])
    for ends, colour, width in (
        ((top, bottom), colours.border, 4 * sizes.hairline),
        ((zero - tick, zero + tick), colours.muted, sizes.hairline),
        ((zero, knob), colours.weights, 4 * sizes.hairline),
    ):
        canvas.add(Segments(np.array([ends]), stroke(colour, width)), above=True)
    for text, y in (
        (number(reach), top[1] - sizes.handle),
        (number(-reach), bottom[1] + sizes.handle),
    ):
        canvas.text(text, (top[0], y), colours.muted, (0.5, 0.5))
    canvas.text(name, (top[0], sizes.row / 2 - 1), colours.weights, (0.5, 0.5), sizes.text, True)
    canvas.knob(knob, colours.weights, lit, above=True)


def rail_grip(state: State, start: Pointer) -> Grip | None:
    index = state.rail
    top, zero = (rail_pixel(start.frame, start.sizes, at) for at in (1, 0))
    half = np.array([0.0, zero[1] - top[1]])
    if index is None or (np.abs(start.pixel - zero) > half + start.sizes.handle).any():
        return None
    reach, name = state.reach_of(index), weight_name(index, state.scene.features)
    knob = rail_pixel(start.frame, start.sizes, state.scene.weights.values[index] / reach)
    on_knob = abs(start.pixel[1] - knob[1]) <= start.sizes.grab
    offset = (knob[1] - start.pixel[1]) * on_knob

    def drag(desk: Desk, now: Pointer) -> None:
        share = np.clip((zero[1] - now.pixel[1] - offset) / half[1], -1, 1)
        value = rounded(share * reach, reach / half[1])
        desk.store.drag(edits.set_weight(state.scene, index, value), f"set {name}")

    hover = Hover(handle="rail", hint=f"Drag to set {name}. Every sample's line slides with it.")
    jump = None if on_knob else lambda desk: drag(desk, start)
    return Grip(hover, Cursor.SizeVerCursor, jump, drag)
