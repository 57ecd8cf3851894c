"""The rail beside the slice, which sets the weight that is fixed in the slice: usually b."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number, rounded, weight_name
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import Sizes
from hyperplane_gui.ui.plots.engine.axes import short_labels
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport


def rail_pixel(viewport: Viewport, sizes: Sizes, share: float) -> Floats:
    """The pixel of a value, given as a share of the limit: −1 at the bottom, 1 at the top."""
    rect = viewport.rect
    half = max(rect.height() / 2 - 1.2 * sizes.row, 1.0)
    x = rect.right() + (sizes.rail + sizes.gap) / 2
    return np.array([x, rect.center().y() - half * min(max(share, -1.0), 1.0)])


def _inputs(state: State) -> tuple[str, float, float, bool] | None:
    index = state.fixed_weight_index
    if index is None:
        return None
    name, hovered = weight_name(index, state.scene.features), state.hover.handle == "rail"
    return name, state.weights.values[index], state.slider_limit(index), hovered


@layer(_inputs)
def rail(canvas: Canvas, name: str, value: float, limit: float, hovered: bool) -> None:
    if not canvas.target.live:
        return
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    top, zero, bottom, knob = (rail_pixel(viewport, sizes, at) for at in (1, 0, -1, value / limit))
    tick = np.array([sizes.small_marker, 0.0])
    for ends, colour, width in (
        ((top, bottom), colours.border, 4 * sizes.hairline),
        ((zero - tick, zero + tick), colours.muted, sizes.hairline),
        ((zero, knob), colours.weights, 4 * sizes.hairline),
    ):
        canvas.add(Segments(np.array([ends]), stroke(colour, width)), above=True)
    limits = (
        [number(limit), number(-limit)] if 1e-3 <= limit < 1e5 else short_labels([limit, -limit])
    )
    for text, y in zip(limits, (top[1] - sizes.handle, bottom[1] + sizes.handle), strict=True):
        canvas.text(text, (top[0], y), colours.muted, (0.5, 0.5))
    canvas.text(name, (top[0], sizes.row / 2 - 1), colours.weights, (0.5, 0.5), sizes.text, True)
    canvas.knob(knob, colours.weights, hovered, above=True)


def rail_handle(state: State, start: Pointer) -> Handle | None:
    index = state.fixed_weight_index
    top, zero = (rail_pixel(start.viewport, start.sizes, at) for at in (1, 0))
    half = np.array([0.0, zero[1] - top[1]])
    if index is None or (np.abs(start.pixel - zero) > half + start.sizes.handle).any():
        return None
    limit, name = state.slider_limit(index), weight_name(index, state.scene.features)
    knob = rail_pixel(start.viewport, start.sizes, state.scene.weights.values[index] / limit)
    on_knob = abs(start.pixel[1] - knob[1]) <= start.sizes.grab
    offset = knob[1] - start.pixel[1] if on_knob else 0.0

    def drag(store: Store, now: Pointer) -> None:
        share = np.clip((zero[1] - now.pixel[1] - offset) / half[1], -1, 1)
        value = rounded(share * limit, limit / half[1])
        store.drag(edits.set_weight(state.scene, index, value), f"set {name}")

    hover = Hover(handle="rail", hint=f"Drag to set {name}. Every sample's line slides with it.")
    jump = None if on_knob else lambda store: drag(store, start)
    return Handle(hover, Cursor.SizeVerCursor, jump, drag)
