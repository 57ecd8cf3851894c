"""The samples of several classes in data space, and what is marked on them."""

from contextlib import AbstractContextManager, ExitStack
from itertools import product

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment, softmax
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.geometry.hulls import hull
from hyperplane_gui.maths.geometry.plane import Plane
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.classes import exact_fields, of_classes
from hyperplane_gui.ui.core.theme import faded, mixed
from hyperplane_gui.ui.plots.data.cloud import cells_of, is_cloud
from hyperplane_gui.ui.plots.data.hulls import draw_hull
from hyperplane_gui.ui.plots.engine.argb import argb, rgb
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.sample_markers import (
    CLASS_SYMBOLS,
    bracket_samples,
    name_sample,
    sample_halos,
    sample_size,
    turns,
)
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_LIT = 1500
_PATCH_SHADES = 4


def class_entry(canvas: Canvas, names: tuple[str, ...], k: int) -> AbstractContextManager[None]:
    swatch = Swatch(CLASS_SYMBOLS[k], canvas.colours.classes[k].rgba())
    return canvas.legend_entry(names[k], swatch, rank=k - len(names))


def class_dots(
    canvas: Canvas, points: Floats, labels: Ints, names: tuple[str, ...], size: float
) -> None:
    canvas.keep_clear(canvas.viewport.pixels(points), size + 1)
    rim = stroke(canvas.colours.card, canvas.sizes.hairline)
    for part, k in product(turns(len(points)), range(len(names))):
        mine, colour = points[part][labels[part] == k], canvas.colours.classes[k]
        with class_entry(canvas, names, k):
            canvas.dots(mine, size + 1, colour, rim, CLASS_SYMBOLS[k])


@layer(lambda s: (s.scene.class_samples, s.plane))
def samples(canvas: Canvas, samples: ClassSamples, plane: Plane) -> None:
    if is_cloud(samples):
        _cloud(canvas, samples, plane)
        return
    size = sample_size(canvas.sizes, len(samples))
    class_dots(canvas, canvas.positions(samples, plane), samples.labels, samples.titles, size)


def _cloud(canvas: Canvas, samples: ClassSamples, plane: Plane) -> None:
    """Opacity shows how many samples a square has, and its colour is one of theirs."""
    cells = cells_of(canvas, samples, plane)
    filled, depth, _ = cells.tally
    hues = np.array([rgb(colour) for colour in canvas.colours.classes])
    opacities = np.linspace(0.55, 1, depth.max(initial=0) + 1)
    palette = argb(hues[:, None], np.broadcast_to(opacities, (len(hues), len(opacities))))
    colours = np.zeros(cells.count, dtype=np.uint32)
    colours[filled] = palette[samples.labels[cells.members[filled]], depth]
    canvas.drawing.clouds.append(cells.outline)
    with ExitStack() as entries:
        for k in np.flatnonzero(samples.sizes).tolist():
            entries.enter_context(class_entry(canvas, samples.titles, k))
        cells.show(canvas, colours)


def _patched(state: State) -> tuple[ClassAssessment, Plane, bool] | None:
    shading = state.display.data_shading
    if shading == "none" or is_cloud(state.scene.problem) or exact_fields(state):
        return None
    return of_classes(state.assessment), state.plane, shading == "probability"


@layer(_patched)
def predictions(canvas: Canvas, found: ClassAssessment, plane: Plane, graded: bool) -> None:
    """Where there are no regions, a patch under each sample in the colour of its winner."""
    points, colours = canvas.positions(found.samples, plane), canvas.colours
    size = 2.8 * sample_size(canvas.sizes, len(points))
    sure = softmax(found.class_scores).max(axis=0) if graded else np.full(len(points), 0.5)
    shades = np.ceil(sure * _PATCH_SHADES).astype(np.intp)
    name = "predicted, darker if surer" if graded else "predicted class"
    grey = Swatch("circle", mixed(colours.card, colours.muted, 0.3).rgba())
    with canvas.legend_entry(name, grey):
        for shade, k in sorted({*zip(shades.tolist(), found.predicted.tolist(), strict=True)}):
            tint = mixed(colours.card, colours.classes[k], 0.1 * shade)
            canvas.dots(points[(shades == shade) & (found.predicted == k)], size, tint)


def _outlines(samples: ClassSamples, plane: Plane) -> list[Floats]:
    points = plane.place(samples)
    return [hull(points[samples.labels == k]) for k in range(len(samples.classes))]


@layer(lambda s: (s.scene.class_samples, s.plane), "hulls")
def hulls(canvas: Canvas, samples: ClassSamples, plane: Plane) -> None:
    outlines = canvas.cache.of(_outlines)(samples, plane)
    grey = canvas.colours.muted
    with canvas.legend_entry("hull", Swatch("square", faded(grey, 0.1).rgba(), grey.rgba(), 1)):
        for outline, colour in zip(outlines, canvas.colours.classes, strict=False):
            draw_hull(canvas, outline, colour, 0.1)


def in_cell(found: ClassAssessment, cell: tuple[int, int]) -> Ints:
    """The samples that a cell of the confusion table counts."""
    return np.flatnonzero((found.samples.labels == cell[0]) & (found.predicted == cell[1]))


@layer(lambda s: (of_classes(s.scene_assessment), s.plane, s.hover.cell) if s.hover.cell else None)
def lit_samples(
    canvas: Canvas, found: ClassAssessment, plane: Plane, cell: tuple[int, int]
) -> None:
    rows, names = in_cell(found, cell), found.samples.titles
    points = canvas.positions(found.samples, plane)[rows[:: len(rows) // _MOST_LIT + 1]]
    with canvas.legend_entry(f"{names[cell[0]]} predicted as {names[cell[1]]}"):
        for _ in range(3):  # Stronger than a halo that only annotates.
            sample_halos(canvas, points, len(found.samples), canvas.colours.focus)


@layer(lambda s: (s.scene.class_samples, s.plane, s.highlighted) if s.highlighted else None)
def highlights(canvas: Canvas, samples: ClassSamples, plane: Plane, rows: tuple[int, ...]) -> None:
    sizes, points = canvas.sizes, plane.place(samples, list(rows))
    if is_cloud(samples):
        class_dots(canvas, points, samples.labels[list(rows)], samples.titles, sizes.sample)
    bracket_samples(canvas, points, len(samples))
    for index, point in zip(rows, points, strict=True):
        name_sample(canvas, str(index + 1), point, len(samples))
