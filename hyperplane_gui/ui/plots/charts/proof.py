"""The plot of Novikoff's proof: two bounds that meet, and the run between them."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.separability.novikoff import Novikoff
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import SCRUBBING, Hover, State
from hyperplane_gui.model.view.proof import (
    PROOF,
    ChainNames,
    Proof,
    proof_on_show,
    proof_range,
    run_chain,
)
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.footer import footer_height
from hyperplane_gui.ui.plots.engine.handles import Cursor, scrub
from hyperplane_gui.ui.plots.engine.notes import notes_layer
from hyperplane_gui.ui.plots.engine.view import (
    Handle,
    Pointer,
    View,
    layer,
    viewport_showing,
    with_third_range,
)
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_ROOTS = np.linspace(0, 1, 64)
_NAMES_AT = [48, 54, 42, 58, 36]
_MOST_DOTS = 60


def _bounds(state: State) -> tuple[Novikoff, float, ChainNames, bool] | None:
    proof = proof_on_show(state)
    return (proof.novikoff, proof.rate, proof.names, proof.from_zero) if proof else None


@layer(_bounds)
def bounds(canvas: Canvas, novikoff: Novikoff, rate: float, names: ChainNames, hold: bool) -> None:
    """They are dashed where the run did not begin at zero, and so is not bound by them."""
    box, sizes, purple = canvas.viewport.inset(-4), canvas.sizes, canvas.colours.solutions
    first, last = np.sqrt(np.clip([box.left, box.right], 0, novikoff.bound))
    updates = (first + (last - first) * _ROOTS) ** 2
    heights = novikoff.limits(updates, rate)
    floor, ceiling = (np.column_stack([updates, height]) for height in heights)
    low, high = box.grown(3).corners.min(axis=0), box.grown(3).corners.max(axis=0)
    if hold:
        canvas.fill(np.vstack([floor, ceiling[::-1]]).clip(low, high), faded(purple, 0.11))
    for curve, name, side in ((floor, names.floor, 1), (ceiling, names.ceiling, -1)):
        canvas.curves(curve.clip(low, high)[None], purple, sizes.thin, dashed=not hold)
        towards = (0.7 * side, 0.7 * side)
        canvas.label(name, curve[_NAMES_AT], purple, towards, sizes.gap / 2, bold=True)
    if novikoff.bound <= box.right:
        canvas.dots(floor[-1:], 0.8 * sizes.sample, purple)
        text = f"k = (R/γ)² = {number(novikoff.bound)}"
        canvas.label(text, floor[-1], purple, (-0.9, -0.45), sizes.gap)


def _walked(state: State) -> tuple[Proof, Run | None] | None:
    proof, head = proof_on_show(state), state.playhead
    return (proof, head.run if head else None) if proof else None


@layer(_walked)
def run_so_far(canvas: Canvas, proof: Proof, run: Run | None) -> None:
    sizes, colours = canvas.sizes, canvas.colours
    updates, terms = np.array([float(proof.update)]), proof.values[:, None]
    if run:
        known, all_terms = canvas.cache.of(run_chain)(run, proof.novikoff)
        earlier = known < proof.update
        updates, terms = (
            np.append(known[earlier], updates),
            np.hstack([all_terms[:, earlier], terms]),
        )
    now = np.column_stack([np.full(4, proof.update), proof.values])
    if proof.from_zero:
        canvas.path(now[[0, 3]], faded(colours.muted, 0.7), sizes.hairline)
        canvas.dots(now[[0, 3]], sizes.small_marker, colours.solutions)
    few = len(updates) <= _MOST_DOTS
    for term, colour in ((1, colours.focus), (2, colours.weights)):
        points = np.column_stack([updates, terms[term]])
        with canvas.legend_entry(proof.names[term]):
            canvas.path(points, colour, sizes.thin if few else sizes.hairline)
        canvas.dots(points if few else points[-1:], sizes.small_marker, colour)
        in_view = points[canvas.viewport.box.holds(points)]
        canvas.keep_clear(canvas.viewport.pixels(in_view), sizes.small_marker)


@layer(lambda s: (proof, s.hover.handle == SCRUBBING) if (proof := proof_on_show(s)) else None)
def weight_point(canvas: Canvas, proof: Proof, hovered: bool) -> None:
    if canvas.viewport.box.holds(_knob(proof)):
        canvas.knob(canvas.viewport.pixels(_knob(proof)), canvas.colours.weights, hovered)


@layer(lambda s: (proof,) if (proof := proof_on_show(s)) else None)
def chain(canvas: Canvas, proof: Proof) -> None:
    """The inequalities above the plot, with their numbers at this update."""
    sizes, colours, width = canvas.sizes, canvas.colours, canvas.viewport.size[0]
    inks = (colours.solutions, colours.focus, colours.weights, colours.solutions)
    values, step = proof.values.tolist(), min(width / 4, 2 * sizes.field)
    left = (width - 4 * step) / 2
    for term, (name, value, ink) in enumerate(zip(proof.names, values, inks, strict=True)):
        x = left + (term + 0.5) * step
        canvas.text(name, (x, 0.6 * sizes.row), ink, (0.5, 0.5), bold=True)
        canvas.text(number(value, 3), (x, 1.5 * sizes.row), colours.ink, (0.5, 0.5))
        if term:
            sign = "≤" if values[term - 1] <= value + 1e-9 * abs(value) else ">"
            canvas.text(sign, (x - step / 2, 1.5 * sizes.row), colours.ink, (0.5, 0.5))


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes = target.theme.sizes
    margins = plot_margins(sizes, footer_height(size, sizes))._replace(top=round(3.2 * sizes.row))
    return viewport_showing(state, proof_range(state), size, margins, equal=False)


def _handle_at(state: State, start: Pointer) -> Handle:
    proof = proof_on_show(state)
    if not (proof and start.on(_knob(proof), slack=start.sizes.gap / 2)):
        return Handle()
    if state.playhead is None:
        return Handle(Hover(hint="Press Step or Play, and the run is plotted here."))

    hover = Hover(handle=SCRUBBING, hint="Drag to any update.")
    return Handle(hover, Cursor.SizeHorCursor, drag=scrub)


def _knob(proof: Proof) -> Floats:
    return np.array([proof.update, proof.values[2]])


PROOF_VIEW = View(
    (
        layer(lambda s: (PROOF.axis_names(s),) if proof_on_show(s) else None)(axes),
        bounds,
        run_so_far,
        weight_point,
        chain,
        notes_layer(PROOF),
    ),
    _viewport,
    _handle_at,
    with_range=with_third_range,
)
