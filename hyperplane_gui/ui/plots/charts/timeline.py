"""The timeline: mistakes or loss over a run, with a playhead to scrub."""

import numpy as np
from PySide6.QtGui import QColor, QPen

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners import loss_of
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.model.analysis_results import Timeline
from hyperplane_gui.model.state import SCRUBBING, Hover, State
from hyperplane_gui.model.text.held_out import percent
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.handles import Cursor, scrub
from hyperplane_gui.ui.plots.engine.marks import Curves, Dots, Segments, Shapes, stroke, text_size
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

_THICK_CURVE = 120
"""A curve of more points is a hairline, which is clearer and several times as quick to paint."""
_HEADROOM = 0.05
_MOST_SWINGS = 10
_STRETCHES = 30


def _length(state: State) -> int:
    return state.playhead.run.updates if state.playhead else 0


def _peak(state: State) -> float:
    found = state.results.timeline
    if found is None:
        return 0.0
    return float(max(found.values.max(), 0 if found.held_out is None else found.held_out.max()))


def _has_both(state: State) -> bool:
    """Whether it shows the held-out mistakes beside the training mistakes."""
    found = state.results.timeline
    return bool(state.playhead and state.held_out and found and found.held_out is not None)


def _is_jagged(found: Timeline | None) -> bool:
    """Whether the curve goes up and down so often that it would be a smear."""
    if found is None or len(found.values) <= _THICK_CURVE:
        return False
    return bool(np.abs(np.diff(found.values)).sum() > _MOST_SWINGS * np.ptp(found.values))


def _title(state: State) -> tuple[str, bool] | None:
    if _has_both(state):
        return None
    loss = loss_of(state.scene.settings).title
    measure = "Mistakes" if state.display.curve == "mistakes" else loss
    return measure, _is_jagged(state.results.timeline)


@layer(_title)
def title(canvas: Canvas, measure: str, jagged: bool) -> None:
    rect = canvas.viewport.rect
    text = f"{measure}: mean and spread" if jagged else f"{measure} after each update"
    anchor = (rect.left(), canvas.sizes.row / 2)
    max_width = rect.width() - canvas.sizes.tick_labels  # The link to the other curve has the rest.
    fits = text_size(text, canvas.sizes.small_text)[0] <= max_width
    canvas.text(text if fits else measure, anchor, canvas.colours.muted, max_width=max_width)


def _shares(state: State) -> tuple[str, str, bool] | None:
    if not (state.held_out and _has_both(state)):
        return None
    training, held_out = (
        percent(one.scene_assessment.mistakes, len(one.scene.problem))
        for one in (state, state.held_out)
    )
    return training, held_out, _is_jagged(state.results.timeline)


@layer(_shares)
def key(canvas: Canvas, training: str, held_out: str, jagged: bool) -> None:
    """The title of two curves says which is which, and where each stands at the playhead."""
    sizes, colours = canvas.sizes, canvas.colours
    x, y = sizes.gap / 2, sizes.row / 2
    end = canvas.viewport.rect.right() - sizes.tick_labels
    entries = (f"training {training}", f"held out {held_out}")
    needed = sum(text_size(text, sizes.small_text)[0] + 3.5 * sizes.gap for text in entries)
    for heading in ("Mistakes, smoothed", "Mistakes")[not jagged :]:
        if x + text_size(heading, sizes.small_text)[0] + needed <= end:
            x = canvas.text(heading, (x, y), colours.muted).right() + sizes.gap
            break
    for text, dashed in zip(entries, (False, True), strict=True):
        ends = np.array([[[x, y], [x + 2 * sizes.gap, y]]])
        canvas.add(Segments(ends, _curve_pen(colours.ink, sizes.thin, dashed)), above=True)
        x += 2.5 * sizes.gap
        x = canvas.text(text, (x, y), colours.ink, max_width=end - x).right() + sizes.gap


def _curve_pen(colour: QColor, width: float, dashed: bool) -> QPen:
    pen = stroke(colour, width)
    if dashed:
        pen.setDashPattern([2.0, 1.5])
    return pen


def _scales(state: State) -> tuple[int, bool, float, str] | None:
    head, unit = state.playhead, " %" if _has_both(state) else ""
    return (head.run.updates, head.run.outcome is None, _peak(state), unit) if head else None


@layer(_scales)
def scales(canvas: Canvas, updates: int, unfinished: bool, peak: float, unit: str) -> None:
    viewport, sizes, muted = canvas.viewport, canvas.sizes, canvas.colours.muted
    for value in {0.0, peak}:
        y = viewport.pixels(np.array([0.0, value]))[1]
        canvas.text(number(value, 2) + unit, (viewport.rect.left() - sizes.gap, y), muted, (1, 0.5))
    length = count(updates, "update") + (" so far" if unfinished else "")
    end = canvas.text(length, (viewport.rect.right(), viewport.size[1]), muted, (1, 1))
    hint, left = "drag to scrub", viewport.rect.left()
    fits = left + text_size(hint, sizes.small_text)[0] + sizes.gap <= end.left()
    if updates and canvas.target.live and fits:
        canvas.text(hint, (left, viewport.size[1]), muted, (0, 1))


@layer(lambda s: (s.playhead is None,))
def baseline(canvas: Canvas, empty: bool) -> None:
    colours, middle = canvas.colours, canvas.viewport.rect.center()
    canvas.lines(np.array([[0.0], [1.0], [0.0]]), colours.border, canvas.sizes.hairline)
    if empty:
        faint = mixed(colours.card, colours.muted, 0.75)
        canvas.text("No run yet", (middle.x(), middle.y()), faint, (0.5, 0.5))


def _stretches(found: Timeline) -> Floats:
    """The update, and the least, mean and greatest value, of each stretch of the run, (4, k)."""
    parts = np.array_split(found.values, _STRETCHES)
    updates = [part.mean() for part in np.array_split(found.updates, _STRETCHES)]
    updates[0], updates[-1] = found.updates[0], found.updates[-1]
    return np.vstack([updates, np.transpose([(p.min(), p.mean(), p.max()) for p in parts])])


@layer(lambda s: (found,) if (found := s.results.timeline) and _is_jagged(found) else None)
def spread(canvas: Canvas, found: Timeline) -> None:
    updates, least, _, greatest = canvas.cache.of(_stretches)(found)
    outline = np.column_stack([np.r_[updates, updates[::-1]], np.r_[least, greatest[::-1]]])
    canvas.add(Shapes(canvas.viewport.pixels(outline)[None], faded(canvas.colours.shade, 0.3)))


def _place(state: State) -> tuple[Timeline | None, int, float, bool] | None:
    head, found = state.playhead, state.results.timeline
    if head is None:
        return None
    value = float(np.interp(head.update, found.updates, found.values)) if found else 0.0
    if found and _is_jagged(found) and head.update not in found.updates:
        # Between the points of such a curve the value may be anything.
        assessment, loss = state.scene_assessment, loss_of(state.scene.settings)
        value = assessment.mistakes if state.display.curve == "mistakes" else loss.of(assessment)
        value *= 100 / len(assessment.samples) if _has_both(state) else 1
    return found, head.update, value, state.hover.handle == SCRUBBING


@layer(_place)
def curve(canvas: Canvas, found: Timeline | None, update: int, value: float, hovered: bool) -> None:
    """Dark as far as the playhead, and grey beyond it. A jagged curve gives way to its mean."""
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    here = viewport.pixels(np.array([update, min(value, viewport.box.top)]))
    if found:
        points = np.column_stack([found.updates, found.values])
        if _is_jagged(found):
            points = canvas.cache.of(_stretches)(found)[[0, 2]].T
        pixels = viewport.pixels(points)
        split = viewport.pixels(np.array([update, np.interp(update, points[:, 0], points[:, 1])]))
        width = sizes.thin if len(pixels) <= _THICK_CURVE else sizes.hairline
        done = np.vstack([pixels[points[:, 0] < update], split])
        ahead = np.vstack([split, pixels[points[:, 0] > update]])
        for part, colour in ((ahead, mixed(colours.card, colours.shade, 0.8)), (done, colours.ink)):
            canvas.add(Segments(np.stack([part[:-1], part[1:]], axis=1), stroke(colour, width)))
    upright = np.array([[[here[0], viewport.rect.top()], [here[0], viewport.rect.bottom()]]])
    canvas.add(Segments(upright, stroke(colours.weights, sizes.thin)), above=True)
    rim, size = stroke(colours.card, sizes.thin), sizes.handle if hovered else sizes.sample
    canvas.add(Dots(here[None], "circle", size, colours.weights, rim), above=True)


def _held_out_place(state: State) -> tuple[int, float] | None:
    head, held = state.playhead, state.held_out
    if not (head and held and _has_both(state)):
        return None
    return head.update, 100 * held.scene_assessment.mistakes / len(held.scene.problem)


def _held_out_points(found: Timeline) -> Floats:
    own = Timeline(found.updates, found.values if found.held_out is None else found.held_out)
    # It is smoothed whenever the training curve is, so that the two can be compared.
    return (
        _stretches(own)[[0, 2]].T
        if _is_jagged(found)
        else np.column_stack([own.updates, own.values])
    )


@layer(lambda s: (found,) if (found := s.results.timeline) and _has_both(s) else None)
def held_out_curve(canvas: Canvas, found: Timeline) -> None:
    pixels = canvas.viewport.pixels(_held_out_points(found))
    canvas.add(Curves(pixels[None], _curve_pen(canvas.colours.ink, canvas.sizes.thin, dashed=True)))


@layer(_held_out_place)
def held_out_dot(canvas: Canvas, update: int, value: float) -> None:
    """Hollow, like the samples that it counts."""
    here = canvas.viewport.pixels(np.array([[update, min(value, canvas.viewport.box.top)]]))
    rim = stroke(canvas.colours.weights, canvas.sizes.thin)
    canvas.add(
        Dots(here, "circle", 0.7 * canvas.sizes.sample, canvas.colours.card, rim), above=True
    )


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes, peak = target.theme.sizes, _peak(state) or 1.0
    box = Box(0.0, max(_length(state), 1.0), -_HEADROOM * peak, (1 + _HEADROOM) * peak)
    margins = (sizes.tick_labels, 1.2 * sizes.row, sizes.gap, 0.8 * sizes.row)
    return Viewport(box, size, Margins(*map(round, margins)))


def _handle_at(state: State, start: Pointer) -> Handle:
    if not _length(state):
        return Handle(Hover(hint="Press Play, and the run is plotted here."))

    hover = Hover(handle=SCRUBBING, hint="Drag to any update. After a click, ← and → move too.")
    return Handle(hover, Cursor.SizeHorCursor, lambda store: scrub(store, start), scrub)


TIMELINE_VIEW = View(
    (baseline, spread, title, key, scales, held_out_curve, curve, held_out_dot),
    _viewport,
    _handle_at,
)
