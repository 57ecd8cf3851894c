"""How classifiers look in weight space, whether in a slice or on the globe."""

from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.model.view.update import Update
from hyperplane_gui.ui.plots.engine.canvas import QUARTER_TURN, Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.sample_markers import reference_colour

SHORT_STEP = 0.4
"""As a share of the length of the normal's arrow."""


class MarkerPosition(NamedTuple):
    """Where a classifier is drawn: at its own point, or else at the edge of the view."""

    point: Floats
    heading: Floats | None = None
    """If it is at the edge, the unit vector on screen that points to where it really is."""


def draw_weights(
    canvas: Canvas, marker: MarkerPosition, hovered: bool, away: str = "out of view"
) -> None:
    viewport, sizes, blue = canvas.viewport, canvas.sizes, canvas.colours.weights
    point, heading = marker
    if heading is None:
        with canvas.legend_entry("weights", Swatch("circle", blue.rgba()), rank=4):
            canvas.knob(viewport.pixels(point), blue, hovered)
        canvas.label("w", point, blue, (0.7, 0.7), sizes.sample, bold=True)
        return
    canvas.keep_clear(viewport.pixels(point[None]), sizes.handle)
    tip = viewport.pixels(point[None]) + sizes.sample * heading
    canvas.arrowheads(tip, heading, sizes.handle * (1.6 if hovered else 1.3), blue)
    canvas.label(f"w, {away}", point, blue, -heading, sizes.sample)


def draw_fan(canvas: Canvas, points: Floats) -> None:
    with canvas.legend_entry("a solution"):
        canvas.dots(points, canvas.sizes.sample * 0.65, canvas.colours.solutions)


def draw_reference(
    canvas: Canvas,
    other: ReferenceClassifier,
    rank: int,
    marker: MarkerPosition,
    exact: bool = True,
) -> None:
    """A named classifier. It is hollow if its position is not `exact` but a projection."""
    sizes, card = canvas.sizes, canvas.colours.card
    colour, (point, heading) = reference_colour(canvas.colours, other), marker
    corner, name = other.kind == "corner", other.name
    if heading is None:
        fill, rim = (colour, card) if exact else (card, colour)
        swatch = Swatch("diamond", card.rgba(), canvas.colours.muted.rgba(), sizes.thin)
        with nullcontext() if exact else canvas.legend_entry("projected", swatch):
            canvas.dots(point[None], sizes.sample, fill, stroke(rim, sizes.thin), "diamond")
        canvas.keep_clear(canvas.viewport.pixels(point[None]), sizes.sample)
        side = ((-1, 0), (0, -1), (1, 0))[0 if corner else rank % 3]
        canvas.label(name, point, colour, side, sizes.sample, bold=corner)
    elif not corner:
        canvas.arrowheads(canvas.viewport.pixels(point[None]), heading, sizes.sample, colour)
        canvas.label(name, point, colour, -heading, sizes.row * (0.8 + rank % 3))


def draw_preview(canvas: Canvas, points: Floats) -> None:
    canvas.brackets(points, 1.3 * canvas.sizes.handle, canvas.colours.solutions)


def label_update(canvas: Canvas, head: Playhead, middle: Floats, run: Floats) -> None:
    """Say what the arrow of an update is, beside its `middle`, where it goes along `run`."""
    # A step down a gradient that is too short to see has an arrow for its direction instead.
    short = np.hypot(*(run / canvas.viewport.per_pixel)) <= SHORT_STEP * canvas.sizes.normal
    if short and learner_of(head.run.settings).descends:
        return
    if head.step and np.any(run) and (name := Update(head.run, head.step).increment_name):
        beside = canvas.viewport.heading(run) @ QUARTER_TURN
        beside *= -1 if beside.sum() > 0 else 1
        canvas.label(name, middle, canvas.colours.ink, beside, canvas.sizes.grab)
