"""How samples look in weight space, whether as lines in a slice or as circles on the globe."""

from contextlib import AbstractContextManager
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.notation import label
from hyperplane_gui.maths.weight_space.cone import Cone
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.ui.core.theme import Sizes, faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.legend import CLASS_RANKS, Swatch
from hyperplane_gui.ui.plots.engine.marks import text_size

MOST_LINES = 150
"""With more samples, only lines that bound the region, and highlighted ones, are drawn."""

_MOST_SIDE_MARKERS = 40
_MOST_THICK = 16
_REGION_NAME = "every sample right"


class LineGroup(NamedTuple):
    """Samples that are drawn alike, each in its class's colour."""

    rows: Ints
    opacity: float
    width: float
    side_marker: float
    """The size of the triangles on their right sides."""


def class_entry(canvas: Canvas, y: int) -> AbstractContextManager[None]:
    """The legend entry of a class's lines, however faint they are."""
    swatch = Swatch("line", None, canvas.colours.of_class(y).rgba(), canvas.sizes.thin)
    return canvas.legend_entry(label(y), swatch, CLASS_RANKS[y])


def solutions_entry(canvas: Canvas) -> AbstractContextManager[None]:
    purple = canvas.colours.solutions
    swatch = Swatch("square", faded(purple, 0.3).rgba(), purple.rgba(), canvas.sizes.thin)
    return canvas.legend_entry("solutions", swatch, rank=3)


def drawn_rows(constraints: Slice | Cone) -> Ints:
    count = len(constraints.samples)
    return np.arange(count) if count <= MOST_LINES else constraints.bounding


def base_groups(
    sizes: Sizes, constraints: Slice | Cone, only_bounding: bool
) -> tuple[LineGroup, LineGroup]:
    """The samples that do not bound the solutions, then those that do."""
    rows = drawn_rows(constraints)
    few = len(rows) <= _MOST_SIDE_MARKERS
    opacity = 0.12 if only_bounding and len(constraints.bounding) else 0.55 if few else 0.3
    bounding = set(constraints.bounding.tolist())
    others = np.array([row for row in rows.tolist() if row not in bounding], dtype=np.intp)
    return (
        LineGroup(others, opacity, sizes.hairline, sizes.small_marker if few else 0.0),
        LineGroup(constraints.bounding[:MOST_LINES], 0.8, sizes.hairline, sizes.small_marker),
    )


def violated(sizes: Sizes, constraints: Slice | Cone, assessment: Assessment) -> LineGroup:
    rows = drawn_rows(constraints)
    rows = rows[assessment.wrong[rows]]
    if len(rows) > _MOST_THICK:
        return LineGroup(rows, 0.9, sizes.hairline, 0.0)
    width = sizes.line * 0.9 if len(rows) <= _MOST_THICK / 2 else sizes.thin
    return LineGroup(rows, 1.0, width, sizes.small_marker * 1.4)


def highlighted(sizes: Sizes, rows: tuple[int, ...]) -> LineGroup:
    return LineGroup(np.array(rows), 1.0, sizes.line * 0.9, sizes.small_marker * 1.9)


def draw_side_markers(
    canvas: Canvas, bases: Floats, sides: Floats, size: float, colour: QColor
) -> None:
    """Triangles that stand on the pixels `bases` (…, 2) and point along the unit `sides`."""
    tips = bases + size * sides
    grey = canvas.colours.muted.rgba()
    with canvas.legend_entry("right side", Swatch("side", grey, grey, canvas.sizes.thin), rank=2):
        canvas.pointers(
            tips.reshape(-1, 2), (tips - bases).reshape(-1, 2) / size, size, colour, 0.75
        )


def label_region(canvas: Canvas, middle: Floats, clearance: float) -> bool:
    """Label the solutions if `clearance` pixels about `middle` suffice. Returns whether they do."""
    sizes = canvas.sizes
    fits = clearance > 0.4 * text_size(_REGION_NAME, sizes.text, True)[0]
    if fits:
        anchors = middle + np.outer([0, 1, -1], [0, sizes.row * canvas.viewport.per_pixel[1]])
        canvas.label(_REGION_NAME, anchors, canvas.colours.solutions, bold=True, optional=True)
    return fits
