"""The held-out samples. They are hollow, in their class's shape and colour."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.model.dataset import class_indices
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.model.text.held_out import held_out_hint, held_out_name
from hyperplane_gui.ui.plots.data.cloud import CLOUD_FROM, is_cloud
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.sample_markers import (
    CLASS_SYMBOLS,
    SYMBOLS,
    bracket_samples,
    name_sample,
    ring_mistakes,
    sample_size,
)
from hyperplane_gui.ui.plots.engine.view import Handle, Layer, Pointer, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_MOST_IN_A_CLOUD = 250
"""More would hide the cloud. Zooming in shows the rest."""
_SMALLEST = 0.62
"""The least share of its full size at which a marker is still seen to be hollow."""
_RANK = 8


def drawn_rows(points: Floats, viewport: Viewport, training: int) -> tuple[Ints, int]:
    """Which held-out `points` (k, 2) get a marker, and how many are in view."""
    rows = np.flatnonzero(viewport.box.holds(points))
    if max(training, len(rows)) < CLOUD_FROM or len(rows) <= _MOST_IN_A_CLOUD:
        return rows, len(rows)
    # The multiples of the golden ratio pick evenly, and keep the same rows as the view moves.
    keys = rows * 0.6180339887498949
    keys -= np.floor(keys)  # many times as quick as %
    return rows[np.argpartition(keys, _MOST_IN_A_CLOUD)[:_MOST_IN_A_CLOUD]], len(rows)


def hollow_markers(canvas: Canvas, points: Floats, samples: Samples, training: int) -> None:
    """The held-out samples at `points` (k, 2), among `training` others."""
    rows, in_view = drawn_rows(points, canvas.viewport, training)
    labels = samples.labels if isinstance(samples, ClassSamples) else class_indices(samples.y)
    points, labels, size = points[rows], labels[rows], _size(canvas, training)
    colours, width = canvas.colours, canvas.sizes.thin
    canvas.keep_clear(canvas.viewport.pixels(points), size + 1)
    some = f" ({len(rows):,} of {in_view:,} drawn)" if len(rows) < in_view else ""
    # The legend copies the first marker. A square is the least like a mistake's ring.
    for k in (1, 0, *range(2, labels.max(initial=0) + 1)):
        rim, symbol = stroke(colours.classes[k], width), CLASS_SYMBOLS[k]
        with canvas.legend_entry(f"held out{some}", rank=_RANK):
            canvas.dots(points[labels == k], size - 1, colours.card, rim, symbol)


def ring_hollow_mistakes(canvas: Canvas, points: Floats, wrong: Bools, training: int) -> None:
    """A ring round each mistake that `hollow_markers` draws."""
    rows, _ = drawn_rows(points, canvas.viewport, training)
    # A cloud may shade its own mistakes, and that mark needs the plain name.
    name = "mistake" if training < CLOUD_FROM else "held-out mistake"
    ring_mistakes(canvas, points[rows[wrong[rows]]], _size(canvas, training), name)


def _samples(state: State) -> tuple[Samples, Plane, int, Cache] | None:
    held = state.held_out
    return (
        (held.scene.all_samples, state.plane, len(state.scene.problem), held.cache)
        if held
        else None
    )


@layer(_samples)
def held_out(canvas: Canvas, samples: Samples, plane: Plane, training: int, cache: Cache) -> None:
    hollow_markers(canvas, cache.of(positions)(samples, plane), samples, training)


def _assessed(state: State) -> tuple[Assessment, Plane, int, Cache] | None:
    held = state.held_out
    return (held.assessment, state.plane, len(state.scene.problem), held.cache) if held else None


@layer(_assessed)
def held_out_mistakes(
    canvas: Canvas, assessment: Assessment, plane: Plane, training: int, cache: Cache
) -> None:
    points = cache.of(positions)(assessment.samples, plane)
    ring_hollow_mistakes(canvas, points, assessment.wrong, training)


def _pale_samples(state: State) -> tuple[Samples, Plane] | None:
    samples = state.scene.problem
    return (samples, state.plane) if state.held_out and not is_cloud(samples) else None


@layer(_pale_samples, "probabilities")
def training_centres(canvas: Canvas, samples: Samples, plane: Plane) -> None:
    """Filled by its probability, a training sample near the boundary would look hollow too."""
    size = 0.35 * sample_size(canvas.sizes, len(samples))
    points = canvas.positions(samples, plane)
    for label in SYMBOLS:
        canvas.dots(points[samples.y == label], size, canvas.colours.of_class(label))


def highlights_at(locate: Callable[[State, Ints], Floats]) -> Layer:
    """Marks those in focus. `locate` takes `State.held_out` and some rows to points (k, 2)."""

    def inputs(state: State) -> tuple[tuple[int, ...], tuple[float, ...], int] | None:
        if not ((held := state.held_out) and (rows := held.highlighted)):
            return None
        return rows, tuple(locate(held, np.array(rows)).ravel().tolist()), len(state.scene.problem)

    @layer(inputs)
    def held_out_highlights(
        canvas: Canvas, rows: tuple[int, ...], places: tuple[float, ...], training: int
    ) -> None:
        points = np.reshape(places, (-1, 2))
        bracket_samples(canvas, points, training)
        for index, point in zip(rows, points, strict=True):
            name_sample(canvas, held_out_name(index), point, training)

    return held_out_highlights


highlights = highlights_at(lambda held, rows: held.positions[rows])


def held_out_handle(state: State, pointer: Pointer) -> Handle | None:
    """A held-out sample can be pointed at and selected, but not moved."""
    if held := state.held_out:
        rows, _ = drawn_rows(held.positions, pointer.viewport, len(state.scene.problem))
        if (nearest := pointer.nearest(held.positions[rows])) is not None:
            index = int(rows[nearest])
            return Handle(
                Hover(hint=held_out_hint(held, index), held_out=index),
                Cursor.PointingHandCursor,
                click=lambda store: store.set(selected=None, selected_held_out=index),
            )
    return None


def _size(canvas: Canvas, training: int) -> float:
    return max(sample_size(canvas.sizes, training), _SMALLEST * canvas.sizes.sample)
