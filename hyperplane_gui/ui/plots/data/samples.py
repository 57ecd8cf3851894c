"""The samples, and what is marked on them."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.notation import number, subscript
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.update import update_on_show
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.data.cloud import is_cloud, shades_mistakes
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import (
    bracket_samples,
    focus_size,
    name_sample,
    probability_colour,
    ring_mistakes,
    sample_dots,
    sample_size,
    sized_sample_dots,
)
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_LABELS = 48
_MOST_MARKED = 300
_PROBABILITY_STEPS = 20


def _markers(state: State, by_probability: bool) -> bool:
    return not is_cloud(state.scene.problem) and state.shows("probabilities") == by_probability


@layer(
    lambda s: (
        (s.scene.problem, s.plane, s.scene.names) if _markers(s, by_probability=False) else None
    )
)
def samples(canvas: Canvas, samples: Samples, plane: Plane, names: Names) -> None:
    size = sample_size(canvas.sizes, len(samples))
    sample_dots(canvas, canvas.positions(samples, plane), samples.y, size, names=names)


@layer(
    lambda s: (s.assessment, s.plane, s.scene.platt, s.scene.names) if _markers(s, True) else None
)
def probabilities(
    canvas: Canvas, assessment: Assessment, plane: Plane, platt: Platt, names: Names
) -> None:
    """The fill is P(+1); shape and rim still give the class."""
    points, y = canvas.positions(assessment.samples, plane), assessment.samples.y
    size = sample_size(canvas.sizes, len(y))
    probability_dots(canvas, points, y, platt.probability(assessment.scores), size, names)


def probability_dots(
    canvas: Canvas, points: Floats, y: Ints, p: Floats, size: float, names: Names
) -> None:
    shades = _PROBABILITY_STEPS if len(y) <= _MOST_MARKED else _PROBABILITY_STEPS // 2
    steps = np.rint(p * shades)
    used = sorted(set(steps[~np.isnan(steps)].tolist()))
    groups = [((steps == step).nonzero()[0], size) for step in used]
    fills = [probability_colour(canvas.colours, step / shades) for step in used]
    sized_sample_dots(canvas, points, y, groups, fills, names)


@layer(lambda s: None if shades_mistakes(s.assessment) else (s.assessment, s.plane))
def mistakes(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    size = sample_size(canvas.sizes, len(assessment.samples))
    points = canvas.positions(assessment.samples, plane)[assessment.wrong_rows]
    ring_mistakes(canvas, points, size)


@layer(lambda s: (s.playhead.run, s.playhead.update, s.plane) if s.playhead else None, "dual")
def dual(canvas: Canvas, run: Run, update: int, plane: Plane) -> None:
    """Each sample's area grows with the number of updates made on it."""
    counts = run.counts(update)
    if counts is None or not counts.any() or run.settings.kernel:  # A kernel's α has its halos.
        return
    used = np.flatnonzero(counts)
    used = used[np.argsort(-counts[used], kind="stable")[:_MOST_LABELS]]
    base = sample_size(canvas.sizes, len(run.samples))
    points, times, y = plane.place(run.samples, used), counts[used], run.samples.y[used]
    sizes = base * (1 + 3 * np.sqrt(times / max(times[0], 5)))
    for size, label in dict.fromkeys(zip(sizes.tolist(), y.tolist(), strict=True)):
        colour = faded(canvas.colours.of_class(label), 0.25)
        canvas.dots(points[(sizes == size) & (y == label)], size, colour)
    for rank in range(min(len(used), _MOST_LABELS // 4)):
        text = f"α{subscript(used[rank] + 1)} = {times[rank]:,}"
        colour = canvas.colours.of_class(y[rank])
        canvas.label(
            text, points[rank], colour, (0, 1), float(sizes[rank]) / 2 + 1, optional=rank > 3
        )


@layer(
    lambda s: (s.scene_assessment, s.plane, () if update_on_show(s) else s.highlighted), "scores"
)
def scores(canvas: Canvas, assessment: Assessment, plane: Plane, in_focus: tuple[int, ...]) -> None:
    """The score of a sample in focus stands clear of its brackets."""
    points = canvas.positions(assessment.samples, plane)
    near = sample_size(canvas.sizes, len(points))
    far = (focus_size(canvas.sizes, len(points)) + canvas.sizes.gap) / 2
    visible = np.flatnonzero(canvas.viewport.box.holds(points))
    # In a crowd a few scores give the idea, and zooming in shows them all.
    for index in visible[: _MOST_LABELS // 3] if len(visible) > _MOST_LABELS else visible:
        text, clearance = number(assessment.scores[index], 3), far if index in in_focus else near
        canvas.label(text, points[index], canvas.colours.ink, (0, -1), clearance, optional=True)


def _highlighted(state: State) -> tuple[Samples, Plane, tuple[int, ...], int | None] | None:
    update = update_on_show(state)
    updated = update.step.sample if update else None
    rows = state.highlighted
    return (state.scene.problem, state.plane, rows, updated) if rows else None


@layer(_highlighted)
def highlights(
    canvas: Canvas, samples: Samples, plane: Plane, rows: tuple[int, ...], updated: int | None
) -> None:
    """The samples in focus. The `updated` one has the change of its score as its label."""
    sizes, points = canvas.sizes, plane.place(samples, list(rows))
    if is_cloud(samples):
        sample_dots(canvas, points, samples.y[list(rows)], sizes.sample)
    bracket_samples(canvas, points, len(samples))
    for index, point in zip(rows, points, strict=True):
        if index != updated:
            near_edge = point[0] < canvas.viewport.inset(2 * sizes.tick_labels).left
            name_sample(canvas, str(index + 1), point, len(samples), 1.0 if near_edge else -1.0)
