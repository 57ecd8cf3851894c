"""How samples and other classifiers look, in whichever view."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.text.data_summary import class_name
from hyperplane_gui.model.view.specs import ReferenceClassifier
from hyperplane_gui.ui.core.theme import Colours, Sizes, faded, mixed
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import CLASS_RANKS, LegendEntry, Swatch
from hyperplane_gui.ui.plots.engine.marks import Symbol, stroke

SYMBOLS: dict[int, Symbol] = {1: "circle", -1: "square"}
CLASS_SYMBOLS: tuple[Symbol, ...] = (
    *SYMBOLS.values(),
    *("up", "diamond", "down", "plus", "star", "cross", "left", "right"),
)
"""By a class's index."""
CROWD_FROM = 400
_TURNS = 11
"""A prime, since the rows often take the classes in rotation."""


def sample_size(sizes: Sizes, count: int) -> float:
    """Markers shrink as they crowd."""
    return sizes.sample * min(max(math.pow(max(count, 1) / 60, -0.22), 0.45), 1.0)


def turns(count: int) -> list[slice]:
    """The parts in which `count` samples are drawn, so that no class of a crowd hides the rest."""
    parts = _TURNS if count >= CROWD_FROM else 1
    return [slice(first, None, parts) for first in range(parts)]


@lru_cache(maxsize=8)
def picked_rows(count: int, most: int) -> Ints:
    """All of `count` rows, or `most` of them: at random, since the classes may alternate."""
    if count <= most:
        return np.arange(count)
    return np.random.default_rng(0).choice(count, most, replace=False)


def class_entry(canvas: Canvas, names: Names, label: int) -> AbstractContextManager[None]:
    """The legend entry of a class's samples."""
    return canvas.legend_entry(*_class_legend(canvas, names, label))


def _class_legend(canvas: Canvas, names: Names, label: int) -> LegendEntry:
    swatch = Swatch(SYMBOLS[label], canvas.colours.of_class(label).rgba())
    return LegendEntry(class_name(names, label), swatch, CLASS_RANKS[label])


def sample_dots(
    canvas: Canvas,
    points: Floats,
    y: Ints,
    size: float,
    fill: QColor | None = None,
    names: Names | None = None,
) -> None:
    """Circles for +1 and squares for −1, in their class's colour unless given a `fill`.

    Given `names`, the classes in view are listed in the legend.
    """
    sized_sample_dots(canvas, points, y, [(np.arange(len(y)), size)], [fill], names)


def sized_sample_dots(
    canvas: Canvas,
    points: Floats,
    y: Ints,
    groups: Sequence[tuple[Ints, float]],
    fills: Sequence[QColor | None] = (),
    names: Names | None = None,
) -> None:
    """The same for `groups` of rows, from the back to the front, each with its size and fill."""
    viewport, colours = canvas.viewport, canvas.colours
    reach = (max((size for _, size in groups), default=0.0) + 1) / 2 + canvas.sizes.hairline
    pixels, visible = viewport.pixels(points), viewport.inset(-reach).holds(points)
    classes = []
    for label in (-1, 1):
        colour, chosen = colours.of_class(label), visible & (y == label)
        rim = stroke(colour if any(fills) else colours.card, canvas.sizes.hairline)
        classes.append((chosen, colour, rim, SYMBOLS[label]))
        if names and chosen.any():
            canvas.drawing.legend.append(_class_legend(canvas, names, label))
    for (rows, size), fill in zip(groups, fills or [None] * len(groups), strict=True):
        canvas.keep_clear(pixels.take(rows, axis=0), size + 1)
        for part, (chosen, colour, rim, symbol) in product(turns(len(rows)), classes):
            mine = rows[part].compress(chosen.take(rows[part]))
            canvas.dots_at(pixels.take(mine, axis=0), size + 1, fill or colour, rim, symbol)


def ring_mistakes(canvas: Canvas, points: Floats, size: float, name: str = "mistake") -> None:
    """A ring round each of these samples, whose markers have this `size`."""
    canvas.keep_clear(canvas.viewport.pixels(points), 1.95 * size)
    with canvas.legend_entry(name):
        canvas.rings(points, 1.95 * size, canvas.colours.ink, 0.11 * size)


def sample_halos(canvas: Canvas, points: Floats, count: int, colour: QColor) -> None:
    """Pale discs to go beneath some of `count` samples. With no outline, none looks like a ring."""
    canvas.dots(points, 2.7 * sample_size(canvas.sizes, count), faded(colour, 0.24))


def focus_size(sizes: Sizes, count: int) -> float:
    """The width of the brackets round one of `count` samples, which clear a mistake's ring."""
    return max(2.5 * sample_size(sizes, count), 1.7 * sizes.sample)


def bracket_samples(canvas: Canvas, points: Floats, count: int) -> None:
    """Mark those of `count` samples that are in focus."""
    size = focus_size(canvas.sizes, count)
    canvas.brackets(points, size, canvas.colours.focus)
    canvas.keep_clear(canvas.viewport.pixels(points), size)


def name_sample(canvas: Canvas, name: str, point: Floats, count: int, side: float = -1.0) -> None:
    """A label beside a sample's brackets: on the left, or for a `side` of 1 on the right."""
    clearance = focus_size(canvas.sizes, count) / 2 + canvas.sizes.gap
    canvas.label(f"sample {name}", point, canvas.colours.ink, (side, 0.0), clearance)


@lru_cache(maxsize=2048)
def probability_colour(colours: Colours, p: float, strength: float = 1.0) -> QColor:
    """From −1's colour at 0, through blank at ½, to +1's at 1."""
    return mixed(colours.card, colours.of_class(1 if p > 0.5 else -1), strength * abs(2 * p - 1))


def reference_colour(colours: Colours, other: ReferenceClassifier) -> QColor:
    if other.colour:
        return colours.named(other.colour)
    return colours.muted if other.kind == "ghost" else colours.solutions


def is_dashed(other: ReferenceClassifier) -> bool:
    return other.kind in ("ghost", "corner")
