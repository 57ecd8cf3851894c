"""Level curves and bands of the score: equal scores, the margin band, and probability."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QBrush, QColor

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import CERTAIN, Platt, sigmoid
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.maths.geometry.score_field import LinearField, ScoreField
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.ui.core.theme import Colours, faded
from hyperplane_gui.ui.plots.engine.axes import ticks
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.colour_bar import (
    STOP_SHARES,
    draw_colour_bar,
    gradient,
    stops_of,
)
from hyperplane_gui.ui.plots.engine.labels import along
from hyperplane_gui.ui.plots.engine.sample_markers import probability_colour, sample_halos
from hyperplane_gui.ui.plots.engine.view import layer

_LEVELS = 9
PROBABILITY_SHADE = 0.42
_IMAGE_SHADES = 129
_MOST_SETTERS = 50
_CONTOURS = ((0.6, 0.7, 0.8, 0.9, 0.999), (0.7, 0.9, 0.999), (0.9, 0.999), (0.999,))
"""Choices of contours above P = 0.5, the fullest first. Each is mirrored below it."""


def labelled_level(
    canvas: Canvas,
    field: ScoreField,
    score: float,
    text: str,
    colour: QColor,
    share: float,
    dashed: bool = False,
) -> None:
    """A thin level with `text` on its longest piece, as near `share` of the way as is free."""
    curves = canvas.level(field, score, colour, canvas.sizes.hairline, dashed)
    if text and curves:
        longest = max(curves, key=len)  # A curve has a point for each cell that it crosses.
        steps = (longest[1:] - longest[:-1]) / canvas.viewport.per_pixel
        if np.hypot(*steps.T).sum() > 2 * canvas.sizes.tick_labels:
            canvas.label(text, along(longest, share), faded(colour, 1.0))


def _level_range(state: State) -> tuple[ScoreField, float, float]:
    """A curved score can soar away from the samples, so its levels keep to their scores."""
    if not state.plane.curved_by or len(state.scene.problem) < 2:
        return state.score_field, -math.inf, math.inf
    scores = state.assessment.scores
    low, high = np.percentile(scores[:: 1 + len(scores) // 500], [2, 98]).tolist()
    reach = 0.2 * max(-low, high) or math.inf
    return state.score_field, min(low, 0.0) - reach, max(high, 0.0) + reach


@layer(_level_range, "levels")
def levels(canvas: Canvas, field: ScoreField, least: float, most: float) -> None:
    low, high = field.extremes(canvas.viewport.box)
    if max(low, least) < min(high, most):
        low, high = max(low, least), min(high, most)
    if high - low > 1e-12 * max(-low, high):
        colour = faded(canvas.colours.weights, 0.5)
        for score in ticks(low, high, _LEVELS).tolist():
            if score:
                labelled_level(canvas, field, score, f"s = {number(score, 8)}", colour, 0.04)


@layer(lambda s: None if shows_street(s) else (s.score_field, s.assessment, s.plane), "margin")
def margin(canvas: Canvas, field: ScoreField, assessment: Assessment, plane: Plane) -> None:
    """The empty band round the boundary.

    Its half-width is the geometric margin only if every sample is on its right side. Otherwise
    the worst mistake sets the geometric margin, which gets a dashed level of its own.
    """
    unsigned, geometric = assessment.unsigned_margin, assessment.geometric_margin
    if unsigned is None or geometric is None:
        return
    blue, red = canvas.colours.weights, canvas.colours.negative
    half = unsigned * assessment.norm
    canvas.fill(field.region(-half, half, canvas.viewport.box), faded(blue, 0.13))
    name = "geometric" if geometric >= 0 else "unsigned"
    labelled_level(canvas, field, half, f"{name} margin {number(unsigned, 3)}", blue, 0.9)
    labelled_level(canvas, field, -half, "", blue, 0.0)
    nearest = np.flatnonzero(np.abs(assessment.scores) <= half * (1 + 1e-6))[:_MOST_SETTERS]
    samples = assessment.samples
    with canvas.legend_entry("nearest"):
        sample_halos(canvas, plane.place(samples, nearest), len(samples), blue)
    if geometric < 0:
        worst = assessment.margin_setters[:_MOST_SETTERS]
        text = f"geometric margin {number(geometric, 3)}"
        labelled_level(canvas, field, assessment.scores[worst[0]], text, red, 0.96, dashed=True)
        with canvas.legend_entry("worst"):
            sample_halos(canvas, plane.place(samples, worst), len(samples), red)


def _if_probability(state: State) -> tuple[ScoreField, Platt] | None:
    shown = state.display.data_shading == "probability"
    return (state.score_field, state.scene.platt) if shown else None


@layer(_if_probability)
def probability_shading(canvas: Canvas, field: ScoreField, platt: Platt) -> None:
    """A linear score makes a gradient, which stays a vector in SVG and PDF; any other an image."""
    viewport = canvas.viewport
    if isinstance(field, LinearField):
        canvas.fill(viewport.box.corners, _probability_brush(canvas, field, platt))
        return
    scores = field.sampled(*viewport.box.cell_centres((2 * field.cells, 2 * field.cells)))
    steps = np.rint(platt.probability(np.nan_to_num(scores)) * (_IMAGE_SHADES - 1)).astype(np.intp)
    steps[np.isnan(scores)] = _IMAGE_SHADES
    canvas.image(_image_shades(canvas.colours)[steps], viewport.rect, smooth=True)


@lru_cache(maxsize=2)
def _image_shades(colours: Colours) -> NDArray[np.uint32]:
    """From P = 0 to P = 1, and then no colour, for where the score is undefined."""
    steps = np.linspace(0, 1, _IMAGE_SHADES).tolist()
    shades = [probability_colour(colours, p, PROBABILITY_SHADE).rgba() for p in steps]
    return np.array([*shades, 0], np.uint32)


def _shade(canvas: Canvas, p: float) -> QColor:
    return probability_colour(canvas.colours, p, PROBABILITY_SHADE)


def _probability_brush(canvas: Canvas, field: LinearField, platt: Platt) -> QColor | QBrush:
    """A gradient at right angles to the boundary, over the log-odds at which the colour changes."""
    viewport = canvas.viewport
    odds = platt.log_odds(field.at(viewport.box.corners))
    low, high = np.clip([odds.min(), odds.max()], -CERTAIN, CERTAIN)
    if high - low < 1e-6:
        return _shade(canvas, float(sigmoid(high)))
    slope = -platt.A * np.array(field[:2]) * viewport.per_pixel * (1, -1)
    least = viewport.pixels(viewport.box.corners[odds.argmin()])
    start, end = (least + (at - odds.min()) * slope / (slope @ slope) for at in (low, high))
    if np.hypot(*(end - start)) < 1:
        end = start + slope / np.hypot(*slope)
    # Rounded by less than a screen can show, most of the colours have been mixed before.
    p = sigmoid(low + (high - low) * np.array(STOP_SHARES)).round(3)
    shades = [_shade(canvas, one) for one in p.tolist()]
    return gradient(start, end, list(zip(STOP_SHARES, shades, strict=True)))


@layer(_if_probability)
def probability_lines(canvas: Canvas, field: ScoreField, platt: Platt) -> None:
    """Contours of P(+1): as many as can be told apart, labelled where there is room."""
    strong, faint = (faded(canvas.colours.ink, opacity) for opacity in (0.6, 0.25))
    row = _log_odds_per_pixel(canvas, field, platt) * canvas.sizes.row
    # The two contours beside P = 0.5 are always the closest.
    above = next((above for above in _CONTOURS if _log_odds(above[0]) >= row / 2), ())
    for p in sorted([0.5, *above, *(1 - p for p in above)]):
        if (score := platt.score_at(_log_odds(p))) is None:
            return
        if p == 0.5 or abs(p - 0.5) > 0.45:
            labelled_level(canvas, field, score, f"P = {number(p)}", strong, 0.1, dashed=True)
        else:
            text = number(p) if abs(_log_odds(p)) >= row else ""
            labelled_level(canvas, field, score, text, faint, 0.2)


def _log_odds(p: float) -> float:
    return math.log(p / (1 - p))


def _log_odds_per_pixel(canvas: Canvas, field: ScoreField, platt: Platt) -> float:
    box, (across, up) = canvas.viewport.box, canvas.viewport.per_pixel.tolist()
    if isinstance(field, LinearField):
        return abs(platt.A) * math.hypot(field.a * across, field.b * up)
    # The contours crowd round the boundary, so that is where a curved score's slope counts.
    curves = field.level(0.0, box)
    points = np.vstack(curves)[::8] if curves else box.corners
    slopes = np.nan_to_num(field.gradient(points, box)) * (across, up)
    return abs(platt.A) * float(np.median(np.hypot(*slopes.T)))


def _probability_scale(state: State) -> tuple[float] | None:
    """The strength of the colours that show probability, if any do."""
    if state.display.data_shading == "probability":
        return (PROBABILITY_SHADE,)
    return (1.0,) if state.shows("probabilities") else None


@layer(_probability_scale)
def probability_bar(canvas: Canvas, strength: float) -> None:
    stops = stops_of(lambda p: probability_colour(canvas.colours, p, strength))
    draw_colour_bar(canvas, "P(+1)", ("0", "1"), stops)
