"""The probability as a curve over the score, with the samples on it and handles for A and B."""

import math
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import CERTAIN, Platt
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import number, rounded
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.store import Store
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.handles import Cursor
from hyperplane_gui.ui.plots.engine.notes import draw_caption
from hyperplane_gui.ui.plots.engine.sample_markers import picked_rows, sample_dots, sample_size
from hyperplane_gui.ui.plots.engine.view import Handle, Pointer, View, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_AXES = ("score s", "P(+1)")
_MOST_DOTS = 150
_BEND = np.linspace(-CERTAIN, CERTAIN, 41).tolist()
"""The curve is joined up at these log-odds, so it is smooth however steep it is."""
_SHOULDER = 2.0
"""|A·s| at A's handle."""
_HINTS = {
    "A": "Drag to set A, the steepness of the curve. B stays.",
    "B": "Drag to set B, which shifts the curve. A stays.",
}


def _on_curve(scores: Floats, platt: Platt) -> Floats:
    return np.column_stack([scores, platt.probability(scores)])


def knob_positions(box: Box, platt: Platt) -> dict[str, Floats]:
    """B's knob is at the score 0, where A has no effect. Both are in view for any curve."""
    shoulder = _SHOULDER / max(abs(platt.A), _SHOULDER / (0.7 * box.right))
    return dict(zip("AB", _on_curve(np.array([shoulder, 0.0]), platt), strict=True))


def _draw_curve(canvas: Canvas, platt: Platt, colour: QColor, width: float) -> None:
    left, right = canvas.viewport.box[:2]
    bend = (platt.score_at(odds) for odds in _BEND)
    scores = sorted([left, right, *(s for s in bend if s is not None and left < s < right)])
    canvas.curves(_on_curve(np.array(scores), platt)[None], colour, width)


@layer(lambda s: None if s.scene.platt == Platt() else ())
def plain_curve(canvas: Canvas) -> None:
    grey = faded(canvas.colours.muted, 0.55)
    with canvas.legend_entry("σ(s)"):
        _draw_curve(canvas, Platt(), grey, canvas.sizes.hairline)


@layer(lambda s: (s.scene.platt,))
def curve(canvas: Canvas, platt: Platt) -> None:
    with canvas.legend_entry("Platt") if platt != Platt() else nullcontext():
        _draw_curve(canvas, platt, canvas.colours.weights, canvas.sizes.line)


@layer(lambda s: (s.assessment, s.scene.platt))
def samples(canvas: Canvas, assessment: Assessment, platt: Platt) -> None:
    rows = picked_rows(len(assessment.samples), _MOST_DOTS)
    size, wrong = 0.8 * sample_size(canvas.sizes, len(rows)), assessment.wrong[rows]
    # The mistakes go on top, or the other class would hide them.
    for part in (rows[~wrong], rows[wrong]):
        points = _on_curve(assessment.scores[part], platt)
        sample_dots(canvas, points, assessment.samples.y[part], size)


@layer(lambda s: (len(s.scene.problem),) if len(s.scene.problem) > _MOST_DOTS else None)
def thinning(canvas: Canvas, count: int) -> None:
    draw_caption(canvas, f"{_MOST_DOTS} of {count:,} samples")


@layer(lambda s: (s.assessment, s.scene.platt, s.highlighted) if s.highlighted else None)
def highlights(
    canvas: Canvas, assessment: Assessment, platt: Platt, indices: tuple[int, ...]
) -> None:
    sizes, rows = canvas.sizes, np.array(indices)
    points = _on_curve(assessment.scores[rows], platt)
    sample_dots(canvas, points, assessment.samples.y[rows], 0.8 * sizes.sample)
    canvas.brackets(points, 1.7 * sizes.sample, canvas.colours.focus)
    p = float(platt.probability(assessment.scores[rows])[0])
    inwards = (0.0, 1.0 if p > 0.5 else -1.0)
    canvas.label(f"P = {number(p, 3)}", points[0], canvas.colours.ink, inwards, sizes.handle)


@layer(lambda s: (s.scene.platt, s.hover.handle))
def knobs(canvas: Canvas, platt: Platt, hovered: str | None) -> None:
    if not canvas.target.live:
        return
    blue, beside = canvas.colours.weights, (-0.9, -0.45 if platt.A <= 0 else 0.45)
    for name, point in knob_positions(canvas.viewport.box, platt).items():
        canvas.knob(canvas.viewport.pixels(point), blue, name == hovered)
        canvas.label(name, point, blue, beside, canvas.sizes.sample, bold=True)


def _handle_at(state: State, pointer: Pointer) -> Handle:
    platt, assessment = state.scene.platt, state.assessment
    for name, point in knob_positions(pointer.viewport.box, platt).items():
        if pointer.on(point):
            return _knob_handle(state, pointer, name, point)
    rows = picked_rows(len(assessment.samples), _MOST_DOTS)
    index = pointer.nearest(_on_curve(assessment.scores[rows], platt))
    if index is None:
        return handles.background()
    return handles.sample_handle(state, int(rows[index]), "click to select it.", None)


def _knob_handle(state: State, start: Pointer, name: str, position: Floats) -> Handle:
    def drag(store: Store, now: Pointer) -> None:
        point = position + (now.point - start.point)
        platt = _through(state.scene.platt, name, point, now.viewport)
        store.drag(replace(state.scene, platt=platt), f"set {name}")

    return Handle(Hover(handle=name, hint=_HINTS[name]), Cursor.OpenHandCursor, drag=drag)


def _through(platt: Platt, name: str, point: Floats, viewport: Viewport) -> Platt:
    """`platt` with its A or its B changed, so that the curve passes through `point`."""
    (s, p), (across, up) = point.tolist(), viewport.per_pixel.tolist()
    p = min(max(p, up / 2), 1 - up / 2)
    exponent = math.log((1 - p) / p)
    if name == "B":
        return Platt(platt.A, rounded(exponent - platt.A * s, 4 * up))
    s = max(s, across)
    return Platt(rounded((exponent - platt.B) / s, 4 * up / s), platt.B)


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    limit = state.limits.score
    sizes = target.theme.sizes
    return Viewport(Box(-limit, limit, -0.09, 1.09), size, plot_margins(sizes, sizes.row))


SIGMOID_VIEW = View(
    (
        layer(lambda s: (_AXES,))(axes),
        plain_curve,
        curve,
        samples,
        thinning,
        knobs,
        highlights,
    ),
    _viewport,
    _handle_at,
)
