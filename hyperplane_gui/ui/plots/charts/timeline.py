"""The timeline: mistakes or loss over a run, with a playhead to scrub."""

import numpy as np

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.model.state import SCRUBBING, Hover, State, Timeline
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import mixed
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, stroke, text_size
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_THICK_CURVE = 120
"""A curve of more points is a hairline, which is clearer and several times as quick to paint."""
_HEADROOM = 0.05


def _length(state: State) -> int:
    return state.playhead.run.updates if state.playhead else 0


def _peak(state: State) -> float:
    found = state.results.timeline
    return float(found.values.max()) if found else 0.0


def _measure(state: State) -> tuple[str]:
    loss = learner_of(state.scene.settings).loss.title
    return ("Mistakes" if state.display.curve == "mistakes" else loss,)


@layer(_measure)
def title(canvas: Canvas, measure: str) -> None:
    rect, text = canvas.viewport.rect, f"{measure} after each update"
    anchor = (rect.left(), canvas.sizes.row / 2)
    max_width = rect.width() - canvas.sizes.tick_labels  # The link to the other curve has the rest.
    fits = text_size(text, canvas.sizes.small_text, False)[0] <= max_width
    canvas.text(text if fits else measure, anchor, canvas.colours.muted, max_width=max_width)


def _scales(state: State) -> tuple[int, bool, float] | None:
    head = state.playhead
    return (head.run.updates, head.run.outcome is None, _peak(state)) if head else None


@layer(_scales)
def scales(canvas: Canvas, updates: int, unfinished: bool, peak: float) -> None:
    viewport, sizes, muted = canvas.viewport, canvas.sizes, canvas.colours.muted
    for value in {0.0, peak}:
        y = viewport.pixels(np.array([0.0, value]))[1]
        canvas.text(number(value, 2), (viewport.rect.left() - sizes.gap, y), muted, (1, 0.5))
    length = count(updates, "update") + (" so far" if unfinished else "")
    end = canvas.text(length, (viewport.rect.right(), viewport.size[1]), muted, (1, 1))
    if updates and canvas.target.live:
        left = viewport.rect.left()
        canvas.text(
            "drag to scrub", (left, viewport.size[1]), muted, (0, 1), max_width=end.left() - left
        )


@layer(lambda s: (s.playhead is None,))
def baseline(canvas: Canvas, empty: bool) -> None:
    colours, middle = canvas.colours, canvas.viewport.rect.center()
    canvas.lines(np.array([[0.0], [1.0], [0.0]]), colours.border, canvas.sizes.hairline)
    if empty:
        faint = mixed(colours.card, colours.muted, 0.75)
        canvas.text("No run yet", (middle.x(), middle.y()), faint, (0.5, 0.5))


def _place(state: State) -> tuple[Timeline | None, int, bool] | None:
    head, hovered = state.playhead, state.hover.handle == SCRUBBING
    return (state.results.timeline, head.update, hovered) if head else None


@layer(_place)
def curve(canvas: Canvas, found: Timeline | None, update: int, hovered: bool) -> None:
    """Dark as far as the playhead, and grey beyond it."""
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    value = np.interp(update, found.updates, found.values) if found else 0.0
    here = viewport.pixels(np.array([update, value]))
    if found:
        pixels = viewport.pixels(np.column_stack([found.updates, found.values]))
        width = sizes.thin if len(pixels) <= _THICK_CURVE else sizes.hairline
        done = np.vstack([pixels[found.updates < update], here])
        ahead = np.vstack([here, pixels[found.updates > update]])
        for part, colour in ((ahead, mixed(colours.card, colours.shade, 0.6)), (done, colours.ink)):
            canvas.add(Segments(np.stack([part[:-1], part[1:]], axis=1), stroke(colour, width)))
    upright = np.array([[[here[0], viewport.rect.top()], [here[0], viewport.rect.bottom()]]])
    canvas.add(Segments(upright, stroke(colours.weights, sizes.thin)), above=True)
    rim, size = stroke(colours.card, sizes.thin), sizes.handle if hovered else sizes.sample
    canvas.add(Dots(here[None], "circle", size, colours.weights, rim), above=True)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, peak = target.theme.sizes, _peak(state) or 1.0
    box = Box(0.0, max(_length(state), 1.0), -_HEADROOM * peak, (1 + _HEADROOM) * peak)
    margins = (sizes.tick_labels, 1.2 * sizes.row, sizes.gap, 0.8 * sizes.row)
    return Viewport(box, size, Margins(*map(round, margins)))


def _handle_at(state: State, start: Pointer) -> Handle:
    if not _length(state):
        return Handle(Hover(hint="Press Play, and the run is plotted here."))

    def scrub(store: Store, now: Pointer) -> None:
        store.update_requested.emit(round(now.point[0]))

    hover = Hover(handle=SCRUBBING, hint="Drag to any update. After a click, ← and → move too.")
    return Handle(hover, Cursor.SizeHorCursor, lambda store: scrub(store, start), scrub)


TIMELINE_VIEW = View((baseline, title, scales, curve), _viewport, _handle_at)
