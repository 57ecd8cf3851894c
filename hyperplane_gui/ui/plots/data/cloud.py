"""Too many samples for a marker each: a picture of their density."""

from contextlib import ExitStack
from copy import copy
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.core.theme import Colours
from hyperplane_gui.ui.plots.engine.argb import argb, rgb
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import Swatch
from hyperplane_gui.ui.plots.engine.sample_markers import class_entry
from hyperplane_gui.ui.plots.engine.view import layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

CLOUD_FROM = 2000

_BLOCK = 32_768
_SHADES = 32
_MOST_RINGS = 100
_OUTLINE_SQUARES = 400


class Cells:
    """The samples sorted into squares of the plot. A border of squares takes those out of view."""

    def __init__(
        self, samples: Samples, plane: Plane, viewport: Viewport, side: int, cache: Cache
    ) -> None:
        columns, rows = (np.ceil(viewport.extent / side).astype(int) + 2).tolist()
        self.shape, self.count = (rows, columns), rows * columns
        self.rect = QRectF(*viewport.margins[:2], (columns - 2) * side, (rows - 2) * side)
        self._y = samples.y
        self._chosen: Bools | slice = slice(None)
        self.index = np.empty(len(samples), dtype=np.intp)
        points, box, step = (
            cache.of(positions)(samples, plane),
            viewport.box,
            viewport.per_pixel * side,
        )
        # In blocks, so that the steps between stay in the processor's cache.
        for start in range(0, len(samples), _BLOCK):
            u, v = points[start : start + _BLOCK].T
            row = _cell(box.top + step[1] - v, step[1], rows)
            row *= columns
            row += _cell(u - (box.left - step[0]), step[0], columns)
            self.index[start : start + _BLOCK] = row

    @cached_property
    def _keys(self) -> Ints:
        """Each sample's square and class, as one number."""
        keys = 2 * self.index
        keys += self._y > 0
        return keys

    @cached_property
    def tally(self) -> tuple[Ints, Ints, Ints]:
        """The squares that hold samples, with a shade for how many and one for the share of +1."""
        both = np.bincount(self._keys, minlength=2 * self.count)
        counts = both[::2] + both[1::2]
        most = counts.reshape(self.shape)[1:-1, 1:-1].max()
        filled = np.flatnonzero(counts > 0)
        counts = counts[filled]
        depth = np.minimum(np.log(counts) / np.log(max(most, 4)), 1.0)
        return filled, _shade(depth), _shade(both[2 * filled + 1] / counts)

    @cached_property
    def members(self) -> Ints:
        """For each square, one of the samples in it."""
        members = np.zeros(self.count, dtype=np.intp)
        members[self.index[self._chosen]] = np.arange(len(self.index))[self._chosen]
        return members

    @cached_property
    def outline(self) -> Floats:
        """Some of the squares that hold samples, enlarged, as (x, y, size) in pixels."""
        filled = self.tally[0]
        rows, columns = np.divmod(filled[:: len(filled) // _OUTLINE_SQUARES + 1], self.shape[1])
        side = self.rect.width() / (self.shape[1] - 2)
        x, y = self.rect.left() + (columns - 0.5) * side, self.rect.top() + (rows - 0.5) * side
        return np.column_stack([x, y, np.full(len(x), 3 * side)])

    def only(self, chosen: Bools) -> "Cells":
        """The same squares, with a tally of only the `chosen` samples."""
        part = copy(self)
        part.__dict__ = {name: vars(self)[name] for name in ("shape", "count", "rect", "index")}
        part._chosen, part._keys = chosen, self._keys.compress(chosen)
        return part

    def show(self, canvas: Canvas, colours: NDArray[np.uint32]) -> None:
        """Blank squares take as long to paint as any, so the blank margins are cut off."""
        picture = colours.reshape(self.shape)[1:-1, 1:-1]
        rows, columns = (np.flatnonzero(picture.max(axis=axis)).tolist() or [0] for axis in (1, 0))
        part = picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        side = self.rect.width() / picture.shape[1]
        left, top = self.rect.left() + side * columns[0], self.rect.top() + side * rows[0]
        canvas.image(part, QRectF(left, top, side * part.shape[1], side * part.shape[0]))


def _cell(offset: Floats, step: float, count: int) -> Ints:
    offset *= 1 / step
    return offset.clip(0, count - 1, out=offset).astype(np.int32)


def is_cloud(samples: Samples) -> bool:
    return len(samples) >= CLOUD_FROM


def shades_mistakes(assessment: Assessment) -> bool:
    """Whether there are too many mistakes in a cloud to ring each one."""
    return is_cloud(assessment.samples) and assessment.mistakes > _MOST_RINGS


def cell_side(canvas: Canvas, samples: Samples) -> int:
    return round((3 if len(samples) < 25 * CLOUD_FROM else 2) * canvas.sizes.hairline)


def cells_of(canvas: Canvas, samples: Samples, plane: Plane) -> Cells:
    return canvas.cache.of(Cells)(
        canvas.draft_samples(samples),
        plane,
        canvas.viewport,
        cell_side(canvas, samples),
        canvas.cache,
    )


def _clouded(state: State) -> tuple[Samples, Plane, Assessment | None, Platt, Names] | None:
    scene, assessment = state.scene, state.assessment if state.shows("probabilities") else None
    return (
        (scene.problem, state.plane, assessment, scene.platt, scene.names)
        if is_cloud(scene.problem)
        else None
    )


@layer(_clouded, waits=lambda s: True)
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
        hue = _shade(platt.probability(assessment.scores[cells.members[filled]]))
    colours = np.zeros(cells.count, dtype=np.uint32)
    colours[filled] = _palette(canvas.colours).take(hue * _SHADES + depth)
    canvas.drawing.clouds.append(cells.outline)
    with ExitStack() as entries:
        for label in (1, -1):
            if (samples.y == label).any():
                entries.enter_context(class_entry(canvas, names, label))
        cells.show(canvas, colours)


def _shade(share: Floats) -> Ints:
    return (share * (_SHADES - 1) + 0.5).astype(np.intp)


@lru_cache(maxsize=2)
def _palette(colours: Colours) -> NDArray[np.uint32]:
    """By hue from −1's to +1's, then by depth."""
    steps = np.linspace(0, 1, _SHADES)
    low, high = rgb(colours.negative), rgb(colours.positive)
    hues = low + steps[:, None, None] * (high - low)
    return argb(hues, np.broadcast_to(0.45 + 0.55 * steps, (_SHADES, _SHADES)))


@layer(
    lambda s: (s.assessment, s.plane) if shades_mistakes(s.assessment) else None,
    waits=lambda s: True,
)
def cloud_mistakes(canvas: Canvas, assessment: Assessment, plane: Plane) -> None:
    shade_mistakes(canvas, cells_of(canvas, assessment.samples, plane), assessment.wrong)


def shade_mistakes(canvas: Canvas, cells: Cells, wrong: Bools) -> None:
    """Darken the squares that hold a mistake."""
    colours = np.zeros(cells.count, dtype=np.uint32)
    colours[cells.index.compress(wrong)] = argb(rgb(canvas.colours.ink), np.array(0.45))
    with canvas.legend_entry("mistake", Swatch("square", canvas.colours.ink.rgba())):
        cells.show(canvas, colours)
