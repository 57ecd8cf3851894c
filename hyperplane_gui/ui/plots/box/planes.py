"""The planes in the box: the boundary, its margin, the old boundary and other classifiers."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.geometry.cuboid import Orthographic
from hyperplane_gui.maths.notation import number
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.box import eased, projection_of, section_of
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.model.view.street import shows_street
from hyperplane_gui.model.view.update import update_on_show
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.axes import ticks
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.sample_markers import is_dashed, reference_colour
from hyperplane_gui.ui.plots.engine.view import layer

_OPACITY = 0.24
_SLAB_OPACITY = 0.07
_LEVELS = 5


def outline_of(view: Orthographic, weights: Weights, score: float = 0.0) -> Floats:
    """The picture (k, 2) of the plane on which `weights` give this `score`."""
    return view.locate(section_of(view.cuboid, weights, score))


def _rim(
    canvas: Canvas, outline: Floats, colour: QColor, width: float, dashed: bool = False
) -> None:
    count = len(outline)
    sides = outline.take([(end + 1) // 2 % count for end in range(2 * count)], axis=0)
    canvas.segments(sides.reshape(-1, 2, 2), colour, width, dashed)


def _name(canvas: Canvas, outline: Floats, text: str, colour: QColor) -> None:
    """Beside a corner, the one furthest to the right if that is free."""
    canvas.label(text, outline[np.argsort(-outline[:, 0])], colour, (0, -1), canvas.sizes.gap / 2)


def _boundary(state: State) -> tuple[Orthographic, Weights, bool, float] | None:
    """The plane fades in at the end of a lift."""
    opacity, hovered = eased(state.lift, 0.8), state.hover.handle == "boundary"
    return (projection_of(state), state.weights, hovered, opacity) if opacity else None


@layer(_boundary)
def plane(
    canvas: Canvas, view: Orthographic, weights: Weights, hovered: bool, opacity: float
) -> None:
    if len(outline := outline_of(view, weights)):
        blue, sizes = canvas.colours.weights, canvas.sizes
        with canvas.legend_entry("plane"):
            canvas.fill(outline, faded(blue, opacity * _OPACITY * (1.25 if hovered else 1.0)))
        _rim(canvas, outline, faded(blue, opacity), sizes.line if hovered else sizes.thin)


class Slab(NamedTuple):
    """The space between the planes s = ±`score`."""

    view: Orthographic
    weights: Weights
    score: float
    text: str
    is_street: bool


def _slab(state: State) -> tuple[Slab] | None:
    view, weights = projection_of(state), state.weights
    if not weights.norm or state.lift < 1:
        return None
    if shows_street(state):
        return (Slab(view, weights, 1.0, f"width 2/‖w‖ = {number(2 / weights.norm, 3)}", True),)
    if not state.shows("margin") or (margin := state.assessment.unsigned_margin) is None:
        return None
    name = "unsigned" if (state.assessment.geometric_margin or 0) < 0 else "geometric"
    text = f"{name} margin {number(margin, 3)}"
    return (Slab(view, weights, margin * weights.norm, text, False),)


@layer(_slab)
def slab(canvas: Canvas, slab: Slab) -> None:
    colour = canvas.colours.svm if slab.is_street else canvas.colours.weights
    outlines = [outline_of(slab.view, slab.weights, side * slab.score) for side in (1, -1)]
    for index, outline in enumerate(filter(len, outlines)):
        canvas.fill(outline, faded(colour, _SLAB_OPACITY))
        with canvas.legend_entry("s = ±1" if slab.is_street else "margin"):
            _rim(canvas, outline, faded(colour, 0.7), canvas.sizes.hairline)
        if not index:
            _name(canvas, outline, slab.text, colour)


@layer(lambda s: (projection_of(s), s.weights) if s.lift == 1 else None, "levels")
def levels(canvas: Canvas, view: Orthographic, weights: Weights) -> None:
    """Where planes of equal score meet the box."""
    middle = float(weights.w @ view.cuboid.centre) + weights.b
    reach, blue = float(np.abs(weights.w) @ view.cuboid.size) / 2, canvas.colours.weights
    if reach > 1e-12 * abs(middle):
        for score in filter(None, ticks(middle - reach, middle + reach, _LEVELS).tolist()):
            outline = outline_of(view, weights, score)
            _rim(canvas, outline, faded(blue, 0.35), canvas.sizes.hairline)
            _name(canvas, outline, f"s = {number(score, 8)}", blue)


def _old(state: State) -> tuple[Orthographic, Weights] | None:
    update = update_on_show(state)
    return (projection_of(state), update.step.before) if update and state.lift == 1 else None


@layer(_old)
def old_plane(canvas: Canvas, view: Orthographic, weights: Weights) -> None:
    pale = faded(canvas.colours.weights, 0.7)
    with canvas.legend_entry("old plane"):
        _rim(canvas, outline_of(view, weights), pale, canvas.sizes.thin, dashed=True)


def _others(
    state: State,
) -> tuple[Orthographic, tuple[ReferenceClassifier, ...], Weights | None] | None:
    shown, previewed = reference_classifiers(state), state.hover.weights
    is_wanted = (shown or previewed) and state.lift == 1
    return (projection_of(state), shown, previewed) if is_wanted else None


@layer(_others)
def other_planes(
    canvas: Canvas,
    view: Orthographic,
    shown: tuple[ReferenceClassifier, ...],
    previewed: Weights | None,
) -> None:
    """Only their rims, since several translucent planes could not be told apart."""
    sizes, purple = canvas.sizes, canvas.colours.solutions
    for other in shown:
        outline, colour = outline_of(view, other.weights), reference_colour(canvas.colours, other)
        if other.kind == "solution":
            with canvas.legend_entry("other solutions"):
                _rim(canvas, outline, faded(purple, 0.3), sizes.hairline)
        else:
            _rim(canvas, outline, colour, sizes.thin, is_dashed(other))
            _name(canvas, outline, other.name, colour)
    if previewed:
        _rim(canvas, outline_of(view, previewed), purple, sizes.line)
