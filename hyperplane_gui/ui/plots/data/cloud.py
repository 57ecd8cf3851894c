"""Too many samples for a marker each: a picture of their density."""

from contextlib import ExitStack
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.maths.arrays import Bools
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import Colours
from hyperplane_gui.ui.plots.data.cells import SHADES, Cells, shade_of
from hyperplane_gui.ui.plots.engine.argb import argb, rgb
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.sample_markers import class_entry
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

CLOUD_FROM = 2000

_MOST_RINGS = 100


def is_cloud(samples: Samples) -> bool:
    return len(samples) >= CLOUD_FROM


def shades_mistakes(assessment: Assessment) -> bool:
    """Whether there are too many mistakes in a cloud to ring each one."""
    return is_cloud(assessment.samples) and assessment.mistakes > _MOST_RINGS


def cell_side(canvas: Canvas, samples: Samples) -> int:
    return round((3 if len(samples) < 25 * CLOUD_FROM else 2) * canvas.sizes.hairline)


def _cells(samples: Samples, plane: Plane, viewport: Viewport, side: int, cache: Cache) -> Cells:
    return Cells.of(cache.of(positions)(samples, plane), samples.y, viewport, side)


def cells_of(canvas: Canvas, samples: Samples, plane: Plane) -> Cells:
    cache, side = canvas.cache, cell_side(canvas, samples)
    return cache.of(_cells)(canvas.draft_samples(samples), plane, canvas.viewport, side, cache)


def _clouded(state: State) -> tuple[Samples, Plane, Assessment | None, Platt, Names] | None:
    scene, assessment = state.scene, state.assessment if state.shows("probabilities") else None
    return (
        (scene.problem, state.plane, assessment, scene.platt, scene.names)
        if is_cloud(scene.problem)
        else None
    )


@layer(_clouded, waits_above=0)
def cloud(
    canvas: Canvas,
    samples: Samples,
    plane: Plane,
    assessment: Assessment | None,
    platt: Platt,
    names: Names,
) -> None:
    draw_cloud(canvas, cells_of(canvas, samples, plane), samples, assessment, platt, names)


def draw_cloud(
    canvas: Canvas,
    cells: Cells,
    samples: Samples,
    assessment: Assessment | None,
    platt: Platt,
    names: Names,
) -> None:
    """Opacity shows how many samples a square has; hue their mean class, or their P(+1)."""
    filled, depth, hue = cells.tally
    if assessment:
        # One sample a square tells its probability, which hardly changes within it.
        hue = shade_of(platt.probability(assessment.scores[cells.members[filled]]))
    colours = np.zeros(cells.count, dtype=np.uint32)
    colours[filled] = _palette(canvas.colours).take(hue * SHADES + depth)
    canvas.drawing.clouds.append(cells.outline)
    with ExitStack() as entries:
        for label in (1, -1):
            if (samples.y == label).any():
                entries.enter_context(class_entry(canvas, names, label))
        cells.show(canvas, colours)


@lru_cache(maxsize=2)
def _palette(colours: Colours) -> NDArray[np.uint32]:
    """By hue from −1's to +1's, then by depth."""
    steps = np.linspace(0, 1, SHADES)
    low, high = rgb(colours.negative), rgb(colours.positive)
    hues = low + steps[:, None, None] * (high - low)
    return argb(hues, np.broadcast_to(0.45 + 0.55 * steps, (SHADES, SHADES)))


@layer(
    lambda s: (s.assessment, s.plane) if shades_mistakes(s.assessment) else None,
    waits_above=0,
)
def cloud_mistakes(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    shade_mistakes(canvas, cells_of(canvas, assessment.samples, plane), assessment.wrong)


def shade_mistakes(canvas: Canvas, cells: Cells, wrong: Bools) -> None:
    """Darken the squares that hold a mistake."""
    colours = np.zeros(cells.count, dtype=np.uint32)
    colours[cells.index.compress(wrong)] = argb(rgb(canvas.colours.ink), np.array(0.45))
    with canvas.legend_entry("mistake", Swatch("square", canvas.colours.ink.rgba())):
        cells.show(canvas, colours)
