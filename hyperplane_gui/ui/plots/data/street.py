"""The SVM in data space: the street between s = ±1, the slack, and each sample's α."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.lines import chords
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import LinearField, ScoreField
from hyperplane_gui.maths.notation import number, subscript
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import shows_street, supported_run
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.data.levels import labelled_level
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.sample_markers import CROWD_FROM, sample_size
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_HALOS = 10_000
_MOST_LABELS = 6
_MOST_SEGMENTS = 200
_FEW = 24
"""With more marks than this, they are drawn lighter."""
_HALO_AREA = 7.0
"""The area of the largest halo that shows round its sample, in units of the sample's own."""
_GAUGE_PLACES = np.array([0.12, 0.88, 0.24, 0.76, 0.36, 0.64])
"""Where along the boundary the width may be measured."""


@layer(lambda s: (s.score_field, not s.scene.kernel_map) if shows_street(s) else None)
def street(canvas: Canvas, field: ScoreField, filled: bool) -> None:
    colour, box = canvas.colours.svm, canvas.viewport.box
    low, high = field.extremes(box)
    if low == high:
        return
    # An RBF's score fades to b, so its street takes in all that is far from the samples.
    if filled:
        with canvas.legend_entry("street"):
            canvas.fill(field.region(-1.0, 1.0, box), faded(colour, 0.13))
    for score, text in ((1.0, "s = +1"), (-1.0, "s = −1")):
        labelled_level(canvas, field, score, text, colour, 0.97)


def _straight_street(state: State) -> tuple[LinearField, Assessment, Plane] | None:
    """Lengths are true only where the boundary is straight."""
    field = state.score_field if shows_street(state) else None
    if isinstance(field, LinearField) and (field.a or field.b):
        return field, state.assessment, state.plane
    return None


def _unit_step(field: LinearField) -> Floats:
    """The shortest move that raises the score by 1, which is w/‖w‖²."""
    slope = float(np.hypot(field.a, field.b))
    return np.array([field.a / slope / slope, field.b / slope / slope])


@layer(_straight_street)
def width(canvas: Canvas, field: LinearField, assessment: Assessment, plane: Plane) -> None:
    """A double arrow across the street, where it is furthest from the samples."""
    viewport, sizes, colour = canvas.viewport, canvas.sizes, canvas.colours.svm
    ends, _ = chords(np.array(field)[:, None], viewport.inset(sizes.row))
    if not len(ends):
        return
    middles = ends[0, 0] + np.outer(_GAUGE_PLACES, ends[0, 1] - ends[0, 0])
    step, points = _unit_step(field), canvas.positions(assessment.samples, plane)
    along = np.array([-field.b, field.a]) / np.hypot(field.a, field.b)
    some = points[:: 1 + len(points) // CROWD_FROM]
    near = some[np.abs(field.at(some)) < 1.3]
    room = np.abs((middles @ along)[:, None] - near @ along).min(axis=1, initial=np.inf)
    whole = viewport.box.holds(middles + step) & viewport.box.holds(middles - step)
    enough = np.minimum(room / (sizes.tick_labels * viewport.resolution), 1.0)
    middle = middles[np.argmax(whole + enough)]
    tips = np.array([middle + step, middle - step])
    length = float(np.hypot(*(step / viewport.per_pixel)))
    if sizes.arrowhead < length < max(viewport.size):
        canvas.segments(tips[None], colour, sizes.hairline)
        headings = viewport.heading(np.array([step, -step]))
        canvas.arrowheads(viewport.pixels(tips), headings, 0.7 * sizes.arrowhead, colour)
    text = f"width 2/‖w‖ = {number(assessment.street_width, 3)}"
    # Beyond the tip that has more room, or in a street that fills the view, beside the arrow.
    inwards = step * np.sign((viewport.box.centre - middle) @ step or 1.0)
    places = middle + np.outer([1, -1, 0.5, -0.5, 0], inwards)
    canvas.label(text, places, colour, viewport.heading(inwards), sizes.gap / 2, bold=True)


@layer(_straight_street)
def slack(canvas: Canvas, field: LinearField, assessment: Assessment, plane: Plane) -> None:
    """From each sample with y·s < 1 to its own edge of the street, ξ/‖w‖ away."""
    rows = np.flatnonzero(assessment.slack)
    if not 0 < len(rows) <= _MOST_SEGMENTS:
        return
    points, y = canvas.positions(assessment.samples, plane)[rows], assessment.samples.y[rows]
    feet = points + np.outer(y * assessment.slack[rows], _unit_step(field))
    ends, colours, sizes = np.stack([points, feet], axis=1), canvas.colours, canvas.sizes
    swatch = Swatch("two lines", colours.positive.rgba(), colours.negative.rgba())
    with canvas.legend_entry("slack", swatch):
        for label in (1, -1):
            thickness = sizes.thin if len(rows) <= _FEW else sizes.hairline
            canvas.segments(ends[y == label], colours.of_class(label), thickness)


def _alpha(
    state: State,
) -> tuple[Run | tuple[float, ...], bool, Samples, Plane, tuple[int, ...]] | None:
    """A kernel's weights are its α, so they are known with or without a run."""
    scene, run = state.scene, supported_run(state)
    source = tuple(scene.alpha.tolist()) if scene.kernel_map else run
    counts = scene.kernel_map is not None and not shows_street(state)
    return (source, counts, scene.problem, state.plane, state.highlighted) if source else None


@layer(_alpha)
def alpha_halos(
    canvas: Canvas,
    source: Run | tuple[float, ...],
    counts: bool,
    samples: Samples,
    plane: Plane,
    highlighted: tuple[int, ...],
) -> None:
    """The area of a halo, outside its sample, is in proportion to α."""
    alpha = source.alpha if isinstance(source, Run) else np.array(source)
    if alpha is None or not len(rows := np.flatnonzero(alpha > 0)):
        return
    if len(rows) > _MOST_HALOS:
        canvas.drawing.notes.append(f"{len(rows):,} samples have αᵢ > 0: too many to mark.")
        return
    if len(alpha) != len(samples) or not np.isfinite(largest := alpha.max()):
        return
    points, colour = canvas.positions(samples, plane), canvas.colours.svm
    base = sample_size(canvas.sizes, len(samples)) + 1
    area = _HALO_AREA if len(rows) <= _FEW else _HALO_AREA / 2
    diameters = np.ceil(2 * base * np.sqrt(1 + area * (alpha / largest)[rows])) / 2
    tint = faded(colour, 0.26 if len(rows) < CROWD_FROM else 0.16)
    visible = canvas.viewport.inset(-diameters.max()).holds(points[rows])
    pixels, diameters = canvas.viewport.pixels(points[rows[visible]]), diameters[visible]
    with canvas.legend_entry("updated, area αᵢ" if counts else "support vector, area αᵢ"):
        for diameter in sorted(set(diameters.tolist())):
            centres = pixels.compress(diameters == diameter, axis=0)
            canvas.dots_at(centres, diameter, tint, None, "circle")
    # In a crowd most have α = C. Only those on the street's edge have a value of their own.
    named = rows if len(rows) <= _MOST_LABELS else rows[(alpha[rows] < largest) & (not counts)]
    for row in {*(named.tolist() if len(named) <= _MOST_LABELS else ()), *highlighted}:
        text, optional = f"α{subscript(row + 1)} = {number(alpha[row], 3)}", row not in highlighted
        canvas.label(text, points[row], colour, (0, 1), 1.2 * base, optional=optional)
