"""An update, before and after: the old boundary, the sum of vectors, and the sample's score."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import ScoreField
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.update import Update, on_features, update_on_show
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.data.arrow import ArrowLayout
from hyperplane_gui.ui.plots.engine.arrows import draw_arrow, draw_scaled_arrow, scaled_name
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import focus_size, sample_halos
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_SAMPLES = 200
"""Among more samples than this, those that a batch update summed are not marked."""


def _old_field(state: State) -> tuple[ScoreField] | None:
    update = update_on_show(state)
    # Seen edge-on to the new boundary, the old one is not a line.
    if update is None or state.plane.through is not None:
        return None
    return (state.score_fields([update.step.before])[0],)


@layer(_old_field)
def old_boundary(canvas: Canvas, field: ScoreField) -> None:
    pale = faded(canvas.colours.weights, 0.7)
    with canvas.legend_entry("old boundary"):
        canvas.level(field, 0.0, pale, canvas.sizes.thin, dashed=True)


def _summed(state: State) -> tuple[Update, ArrowLayout] | None:
    update = update_on_show(state)
    return (update, layout) if update and (layout := ArrowLayout.of(state)).change else None


@layer(_summed)
def vector_sum(canvas: Canvas, update: Update, layout: ArrowLayout) -> None:
    """Old w and what the update adds to it, tip to tail, at the scale of the arrow w."""
    viewport, sizes, colours = canvas.viewport, canvas.sizes, canvas.colours
    step, plane = update.step, layout.plane
    if not step.after.norm:
        # There is no new boundary, so the sum stands on the old one.
        layout = layout._replace(weights=step.before, change=(step.after, step.before))
    arrow = layout.arrow(viewport, sizes)
    if arrow is None or arrow.scale is None:
        return
    old, new = (arrow.scale * plane.line(weights)[:2] for weights in (step.before, step.after))
    if np.hypot(*(new - old)) < sizes.arrowhead * viewport.resolution:
        return  # The old arrow would lie under the new one.
    tail, pale = arrow.tail, mixed(colours.card, colours.weights, 0.55)
    if step.sample is not None:
        # The line from the origin to x shows that the increment is parallel to it.
        x = update.run.samples.x[step.sample]
        ends = plane.locate(np.array([np.zeros_like(x), x]))
        with canvas.legend_entry(on_features("x", update.run.samples), rank=10):
            canvas.path(ends, faded(colours.focus, 0.6), sizes.hairline)
    outwards = _outwards(canvas, new - old, old)
    beside = _outwards(canvas, old, -new) if old.any() else outwards
    start = tail + old
    if abs(old @ QUARTER_TURN @ new) < np.hypot(*(new - old)) * sizes.line * viewport.resolution:
        # All three lie along one line, so the increment is drawn just beside it.
        start, beside = start + sizes.grab * outwards * viewport.per_pixel * (1, -1), -outwards
    if old.any():
        draw_scaled_arrow(canvas, tail, tail + old, arrow.scale, pale, sizes.line)
        name = scaled_name("old w", arrow.scale)
        along = tail + np.outer((0.5, 0.7, 0.3, 1.0), old)
        canvas.label(name, along, colours.muted, beside, sizes.grab)
    draw_scaled_arrow(canvas, start, start + new - old, arrow.scale, colours.focus, sizes.line)
    name = scaled_name(update.increment_name, arrow.scale)
    along = start + np.outer((0.5, 0.25, 0.75, 0.0), new - old)
    canvas.label(name, along, colours.ink, outwards, sizes.grab)


def _outwards(canvas: Canvas, side: Floats, away: Floats) -> Floats:
    """The unit vector on screen at right angles to `side` that agrees with `away`."""
    across = side @ QUARTER_TURN
    return canvas.viewport.heading(across if across @ away >= 0 else -across)


def _with_plane(state: State) -> tuple[Update, Plane] | None:
    return (update, state.plane) if (update := update_on_show(state)) else None


@layer(_with_plane)
def summed_mistakes(canvas: Canvas, update: Update, plane: Plane) -> None:
    """The samples that a batch update added up, which may all be right by now."""
    run, step = update
    few = len(run.samples) <= _MOST_SAMPLES
    if few and step.sample is None and learner_of(run.settings).mistake_driven:
        points = plane.place(run.samples, run.assess(step.before).wrong)
        with canvas.legend_entry("summed"):
            sample_halos(canvas, points, len(run.samples), canvas.colours.focus)


@layer(_with_plane)
def score_change(canvas: Canvas, update: Update, plane: Plane) -> None:
    """The sample's score before and after. Edge-on, an arrow comes from its old distance."""
    (run, step), sizes, colours = update, canvas.sizes, canvas.colours
    if step.sample is None or step.score is None:
        return
    point = plane.place(run.samples, step.sample)
    size = focus_size(sizes, len(run.samples))
    if plane.through is not None and plane.through.norm and step.before.norm:
        was = np.array([point[0], step.score / step.before.norm])
        if abs(was[1] - point[1]) > size * canvas.viewport.per_pixel[1]:
            tick = np.array([sizes.small_marker * canvas.viewport.per_pixel[0], 0.0])
            canvas.path(np.array([was - tick, was + tick]), colours.focus, sizes.line)
            draw_arrow(canvas, was, point, colours.focus, sizes.thin, short=size / 2)
            canvas.label("before", was, colours.muted, (1, 0), sizes.grab, optional=True)
    after = run.score_after(step)
    text = f"score {number(step.score)} → {number(after)}"
    # The label is wide, so it goes straight away from the boundary along the nearer axis.
    per_pixel = canvas.viewport.per_pixel
    line = np.nan_to_num(plane.tangents(step.after.vector[:, None], point, per_pixel)[:, 0])
    across, up = (line[:2] * per_pixel * np.sign(after)).tolist()
    side = (np.sign(across), 0.0) if abs(across) > 2 * abs(up) else (0.0, -np.sign(up) or -1.0)
    canvas.label(text, point, colours.ink, side, size / 2 + sizes.gap)
