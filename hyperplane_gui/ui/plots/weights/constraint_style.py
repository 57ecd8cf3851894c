"""How samples look in weight space, whether as lines in a slice or as circles on the globe."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.ui.core.theme import Colours, Sizes
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import LegendEntry
from hyperplane_gui.ui.plots.engine.marks import text_size

MOST_LINES = 150
"""With more samples than this, only the lines that bound the region or are lit are drawn."""

_MOST_CUES = 40
_MOST_THICK = 16
_REGION_NAME = "every sample right"


class Batch(NamedTuple):
    """Samples that are drawn alike, each in its class's colour."""

    rows: Ints
    opacity: float
    width: float
    cue: float
    """The size of the triangles on their right sides."""


def keys(colours: Colours) -> list[LegendEntry]:
    return [
        LegendEntry("+1", "line", colours.positive),
        LegendEntry("−1", "line", colours.negative),
        LegendEntry("right side", "side", colours.muted),
        LegendEntry("solutions", "square", colours.solutions),
        LegendEntry("weights", "circle", colours.weights),
    ]


def drawn_rows(space: Slice | Cone) -> Ints:
    count = len(space.samples)
    return np.arange(count) if count <= MOST_LINES else space.bounding


def resting(sizes: Sizes, space: Slice | Cone, only_bounding: bool) -> tuple[Batch, Batch]:
    rows = drawn_rows(space)
    few = len(rows) <= _MOST_CUES
    opacity = 0.12 if only_bounding and len(space.bounding) else 0.55 if few else 0.3
    bounding = set(space.bounding.tolist())
    others = np.array([row for row in rows.tolist() if row not in bounding], dtype=np.intp)
    return (
        Batch(others, opacity, sizes.hairline, sizes.cue * few),
        Batch(space.bounding[:MOST_LINES], 0.8, sizes.hairline, sizes.cue),
    )


def violated(sizes: Sizes, space: Slice | Cone, assessment: Assessment) -> Batch:
    rows = drawn_rows(space)
    rows = rows[assessment.wrong[rows]]
    if len(rows) > _MOST_THICK:
        return Batch(rows, 0.9, sizes.hairline, 0.0)
    width = sizes.line * 0.9 if len(rows) <= _MOST_THICK / 2 else sizes.thin
    return Batch(rows, 1.0, width, sizes.cue * 1.4)


def lit(sizes: Sizes, rows: tuple[int, ...]) -> Batch:
    return Batch(np.array(rows), 1.0, sizes.line * 0.9, sizes.cue * 1.9)


def cues(canvas: Canvas, bases: Floats, sides: Floats, size: float, colour: QColor) -> None:
    """Triangles that stand on the pixels `bases` (…, 2) and point along the unit `sides`."""
    tips = bases + size * sides
    canvas.pointers(tips.reshape(-1, 2), (tips - bases).reshape(-1, 2) / size, size, colour, 0.75)


def name_region(canvas: Canvas, middle: Floats, room: float) -> bool:
    """Name the solutions, if `room` pixels about their `middle` are enough. Returns whether so."""
    sizes = canvas.sizes
    fits = room > 0.4 * text_size(_REGION_NAME, sizes.text, True)[0]
    if fits:
        places = middle + np.outer([0, 1, -1], [0, sizes.row * canvas.viewport.per_pixel[1]])
        canvas.label(_REGION_NAME, places, canvas.colours.solutions, bold=True, optional=True)
    return fits
