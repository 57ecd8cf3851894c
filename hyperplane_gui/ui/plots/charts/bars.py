"""Every weight of w as a bar, for data with more features than a slice can show."""

import math

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import number, weight_name
from hyperplane_gui.model import edits
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import ticks
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import Segments, stroke
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_MOST_TICKS = 8
_FILL = 0.72
"""The share of its slot that a bar takes."""


def _slot(viewport: Viewport) -> float:
    """The pixels from one bar to the next. Bar i stands at i."""
    return 1 / float(viewport.per_pixel[0])


def _draw_bars(
    canvas: Canvas, columns: Floats, spans: Floats, colour: QColor, width: float
) -> None:
    """Bars at `columns` (k,), each over one of `spans` (k, 2)."""
    canvas.segments(np.stack([np.column_stack([columns, columns]), spans], axis=2), colour, width)


def _bar_width(canvas: Canvas, least: float) -> float:
    return min(max(_FILL * _slot(canvas.viewport), least), 1.5 * canvas.sizes.row)


@layer(lambda s: ())
def scale(canvas: Canvas) -> None:
    viewport, sizes, muted = canvas.viewport, canvas.sizes, canvas.colours.muted
    rect, box = viewport.rect, viewport.box
    most = min(rect.height() / sizes.small_text, _MOST_TICKS)
    for value in ticks(box.bottom, box.top, most).tolist():
        y = math.floor(viewport.pixels(np.array([0.0, value]))[1]) + 0.5
        pen = stroke(faded(muted, 0.1 if value else 0.45), sizes.hairline)
        canvas.add(Segments(np.array([[[rect.left(), y], [rect.right(), y]]]), pen))
        canvas.text(number(value), (rect.left() - sizes.gap / 2, y), muted, (1, 0.5))


@layer(lambda s: (s.weights,))
def bars(canvas: Canvas, weights: Weights) -> None:
    """Bars that share a pixel are drawn as one, from their least value to their greatest."""
    w, colours = weights.w, canvas.colours
    each = math.ceil(1 / (_slot(canvas.viewport) * canvas.target.ratio))
    starts = np.arange(0, len(w), each)
    low, high = np.minimum.reduceat(w, starts), np.maximum.reduceat(w, starts)
    spans = np.column_stack([np.minimum(low, 0), np.maximum(high, 0)])
    colour = mixed(colours.card, colours.weights, 0.55)
    middles = starts.astype(np.float64) + (each - 1) / 2
    _draw_bars(canvas, middles, spans, colour, _bar_width(canvas, 1.0))


def _draw_one(canvas: Canvas, weights: Weights, index: int, colour: QColor) -> None:
    """One bar on a tinted ground, so that it stands out even at 0."""
    column, width = np.array([float(index)]), _bar_width(canvas, canvas.sizes.line)
    ground = np.array([canvas.viewport.box[2:]])
    _draw_bars(canvas, column, ground, faded(colour, 0.12), width + canvas.sizes.small_marker)
    _draw_bars(canvas, column, np.array([[0.0, weights.values[index]]]), colour, width)


@layer(lambda s: (s.weights, s.display.slice_axes))
def sliced(canvas: Canvas, weights: Weights, axes: tuple[int, int]) -> None:
    """The slice's weights, named under their bars."""
    viewport, sizes, blue = canvas.viewport, canvas.sizes, canvas.colours.weights
    features, y = len(weights.w), viewport.rect.bottom() + sizes.row / 2
    shown = sorted(index for index in axes if index < features)
    middles = viewport.pixels(np.array([[index, 0.0] for index in shown]))[:, 0]
    # Names that would clash are set side by side, about the middle of the two.
    apart = 1.8 * sizes.row
    if len(shown) == 2 and middles[1] - middles[0] < apart:
        middles = middles.mean() + np.array([-0.5, 0.5]) * apart
    middles -= max(0.0, middles[-1] + apart / 2 - viewport.size[0])
    for index, x in zip(shown, middles.tolist(), strict=True):
        _draw_one(canvas, weights, index, blue)
        canvas.text(weight_name(index, features), (x, y), blue, (0.5, 0.5), bold=True)


@layer(lambda s: (s.weights, s.scene.feature_names, s.hover.bar))
def title(canvas: Canvas, weights: Weights, names: tuple[str, ...], index: int | None) -> None:
    colours, features = canvas.colours, len(names)
    text, colour = f"All {features:,} weights", colours.muted
    if index is not None:
        _draw_one(canvas, weights, index, colours.focus)
        value = number(weights.values[index])
        text, colour = f"{weight_name(index, features)} = {value}, for {names[index]}", colours.ink
    canvas.text(text, (0, canvas.sizes.row / 2 - 1), colour, max_width=canvas.viewport.size[0])


def _bar_under(pointer: Pointer, w: Floats) -> int:
    """Of the bars in the pointer's pixel, the longest, since that is the one on show."""
    around = pointer.point[0] + np.array([-0.5, 0.5]) * pointer.viewport.per_pixel[0]
    first, last = np.clip(np.rint(around), 0, len(w) - 1).astype(int).tolist()
    return int(first + np.abs(w[first : last + 1]).argmax())


def _handle_at(state: State, start: Pointer) -> Handle:
    if not start.inside:
        return handles.background()
    scene, axes = state.scene, state.display.slice_axes
    index = _bar_under(start, scene.weights.w)
    name, tip = weight_name(index, scene.features), np.array([index, scene.weights.values[index]])

    def drag(store: Store, now: Pointer) -> None:
        value = handles.dragged_position(tip, start, now)[1]
        store.drag(edits.set_weight(scene, index, value), f"set {name}")

    def choose(store: Store) -> None:
        # With a sample selected, the arrow keys would move it and not the bar.
        store.set(selected=None)
        if index not in axes:
            store.show(slice_axes=(axes[1], index), weight_range=None)

    hint = f"Drag to set {name}. Click to make it an axis of the slice, and type it above."
    return Handle(Hover(bar=index, hint=hint), Cursor.SizeVerCursor, drag=drag, click=choose)


def _nudge(store: Store, state: State, viewport: Viewport, step: Floats) -> None:
    """← and → take the slice's second axis along the bars; ↑ and ↓ set that weight."""
    scene, (first, second) = state.scene, state.display.slice_axes
    if step[0]:
        second = (second + int(step[0])) % scene.features
        if second == first:
            second = (second + int(np.sign(step[0]))) % scene.features
        store.show(slice_axes=(first, second), weight_range=None)
    else:
        tip = np.array([second, scene.weights.values[second]])
        value = handles.nudged(tip, step * handles.nudge_length(viewport.box))[1]
        store.edit(edits.set_weight(scene, second, value), "nudge the weights", merge_id="weights")


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, limit = target.theme.sizes, state.limits.bars
    margins = Margins(*map(round, (sizes.tick_labels, sizes.row, sizes.gap / 2, sizes.row)))
    return Viewport(Box(-0.5, state.scene.features - 0.5, -limit, limit), size, margins)


BARS_VIEW = View((scale, bars, sliced, title), _viewport, _handle_at, nudge=_nudge)
