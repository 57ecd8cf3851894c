"""Lines parallel to the boundary: equal scores, the margin band, and probability."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import CERTAIN, Platt, sigmoid
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.axes import ticks
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.legend import draw_colour_bar, gradient
from hyperplane_gui.ui.plots.engine.sample_markers import probability_colour, sample_size
from hyperplane_gui.ui.plots.engine.view import layer

_LEVELS = 9
_SHADE = 0.42
_MOST_SETTERS = 50


def _level(line: Floats, score: float) -> Floats:
    """Where `line` has this value, (3, 1)."""
    return (line - (0, 0, score))[:, None]


def _labelled_level(
    canvas: Canvas, level: Floats, text: str, colour: QColor, share: float, dashed: bool = False
) -> None:
    """A thin line with its name `share` of the way along, or as near to that as is free."""
    for start, end in canvas.lines(level, colour, canvas.sizes.hairline, dashed):
        length = np.hypot(*((end - start) / canvas.viewport.per_pixel))
        if text and length > 2 * canvas.sizes.tick_labels:
            canvas.label(text, along(start, end, share), faded(colour, 1.0))


@layer(lambda s: (s.plane, s.weights), "levels")
def levels(canvas: Canvas, plane: Plane, weights: Weights) -> None:
    line = plane.line(weights)
    corners = canvas.viewport.box.corners @ line[:2] + line[2]
    if np.ptp(corners) > 1e-12 * np.abs(corners).max():
        colour = faded(canvas.colours.weights, 0.5)
        for score in ticks(corners.min(), corners.max(), _LEVELS).tolist():
            if score:
                _labelled_level(
                    canvas, _level(line, score), f"s = {number(score, 8)}", colour, 0.04
                )


@layer(lambda s: (s.assessment, s.plane), "margin")
def margin(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    """The empty band round the boundary. Its half-width is the geometric margin only if all the
    samples are on their right sides; otherwise that is set by the worst mistake."""
    unsigned, geometric = assessment.unsigned_margin, assessment.geometric_margin
    if unsigned is None or geometric is None:
        return
    line, blue, red = (
        plane.line(assessment.weights),
        canvas.colours.weights,
        canvas.colours.negative,
    )
    half = unsigned * assessment.weights.norm
    canvas.area(np.hstack([_level(line, -half), -_level(line, half)]), faded(blue, 0.13))
    name = "geometric" if geometric >= 0 else "unsigned"
    _labelled_level(canvas, _level(line, half), f"{name} margin {number(unsigned, 3)}", blue, 0.9)
    _labelled_level(canvas, _level(line, -half), "", blue, 0.0)
    nearest = np.flatnonzero(np.abs(assessment.scores) <= half * (1 + 1e-6))[:_MOST_SETTERS]
    size = 1.55 * sample_size(canvas.sizes, len(assessment.samples))
    canvas.dots(plane.locate(assessment.samples.x[nearest]), 1.4 * size, faded(blue, 0.35))
    if geometric < 0:
        worst = assessment.margin_setters[:_MOST_SETTERS]
        level, text = (
            _level(line, assessment.scores[worst[0]]),
            f"geometric margin {number(geometric, 3)}",
        )
        _labelled_level(canvas, level, text, red, 0.96, dashed=True)
        canvas.dots(plane.locate(assessment.samples.x[worst]), 1.4 * size, faded(red, 0.3))


def _if_probability(state: State) -> tuple[Plane, Weights, Platt] | None:
    shown = state.display.data_shading == "probability"
    return (state.plane, state.weights, state.scene.platt) if shown else None


@layer(_if_probability)
def probability_shading(canvas: Canvas, plane: Plane, weights: Weights, platt: Platt) -> None:
    """A blend at right angles to the boundary, which stays a vector in SVG and PDF."""
    viewport, line = canvas.viewport, plane.line(weights)

    def shade(p: float) -> QColor:
        return probability_colour(canvas.colours, p, _SHADE)

    odds = platt.log_odds(viewport.box.corners @ line[:2] + line[2])
    low, high = np.clip([odds.min(), odds.max()], -CERTAIN, CERTAIN)
    whole = np.zeros((3, 0))
    if high - low < 1e-6:
        canvas.area(whole, shade(float(sigmoid(high))))
    else:
        slope = -platt.A * line[:2] * viewport.per_pixel * (1, -1)
        least = viewport.pixels(viewport.box.corners[odds.argmin()])
        start, end = (least + (at - odds.min()) * slope / (slope @ slope) for at in (low, high))
        if np.hypot(*(end - start)) < 1:
            end = start + slope / np.hypot(*slope)
        blend = gradient(start, end, lambda t: shade(float(sigmoid(low + t * (high - low)))))
        canvas.area(whole, blend)


@layer(_if_probability)
def probability_lines(canvas: Canvas, plane: Plane, weights: Weights, platt: Platt) -> None:
    line, colour = plane.line(weights), faded(canvas.colours.ink, 0.6)
    for odds, p in ((-CERTAIN, 0.001), (0.0, 0.5), (CERTAIN, 0.999)):
        if (score := platt.score_at(odds)) is not None:
            _labelled_level(canvas, _level(line, score), f"P = {p}", colour, 0.1, dashed=True)


@layer(
    lambda s: (
        (_if_probability(s) is not None,)
        if _if_probability(s) or s.shows("probabilities")
        else None
    )
)
def probability_bar(canvas: Canvas, shaded: bool) -> None:
    strength = _SHADE if shaded else 1.0
    draw_colour_bar(
        canvas, "P(+1)", ("0", "1"), lambda p: probability_colour(canvas.colours, p, strength)
    )
