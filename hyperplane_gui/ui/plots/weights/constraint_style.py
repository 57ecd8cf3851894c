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
from hyperplane_gui.ui.plots.engine.notes import draw_notes
from hyperplane_gui.ui.plots.engine.sample_markers import picked_rows

FEW_LINES = 40
"""Up to this many lines can each be followed by eye. More are drawn fainter."""
MOST_LINES = 150
"""With more samples, only a few lines are drawn, besides those that bound the solutions."""
MOST_THICK = 16
"""Up to this many mistakes, each has its line drawn bold."""

_MOST_THINNED = 2000
"""Among more samples a few lines say nothing that the map does not."""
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
    swatch = Swatch("line", None, canvas.colours.of_class(y).rgba(), canvas.sizes.hairline)
    return canvas.legend_entry(label(y), swatch, CLASS_RANKS[y])


def solutions_entry(canvas: Canvas) -> AbstractContextManager[None]:
    purple = canvas.colours.solutions
    swatch = Swatch("square", faded(purple, 0.3).rgba(), purple.rgba(), canvas.sizes.thin)
    return canvas.legend_entry("solutions", swatch, rank=3)


def drawn_rows(constraints: Slice | Cone) -> Ints:
    count = len(constraints.samples)
    if count <= MOST_LINES:
        return np.arange(count)
    if count > _MOST_THINNED:
        return constraints.bounding
    return np.array(
        sorted({*picked_rows(count, FEW_LINES).tolist(), *constraints.bounding.tolist()})
    )


def note_thinning(canvas: Canvas, constraints: Slice | Cone, shape: str) -> None:
    if len(drawn_rows(constraints)) < len(constraints.samples):
        draw_notes(canvas, [f"Not all {shape}s are drawn."])


def base_groups(
    sizes: Sizes, constraints: Slice | Cone, only_bounding: bool
) -> tuple[LineGroup, LineGroup]:
    """The samples that do not bound the solutions, then those that do."""
    rows = drawn_rows(constraints)
    few = len(constraints.samples) <= FEW_LINES
    opacity = 0.55 if few else min(0.3, 12 / max(len(rows), 1))
    if only_bounding and len(constraints.bounding):
        opacity = 0.12
    bounding = set(constraints.bounding.tolist())
    others = np.array([row for row in rows.tolist() if row not in bounding], dtype=np.intp)
    return (
        LineGroup(others, opacity, sizes.hairline, sizes.small_marker if few else 0.0),
        LineGroup(constraints.bounding[:MOST_LINES], 0.8, sizes.hairline, sizes.small_marker),
    )


def mistake_rows(constraints: Slice | Cone, assessment: Assessment) -> Ints:
    """All the mistakes if they are few, or else those among the lines that are drawn."""
    if assessment.mistakes <= MOST_THICK:
        return assessment.wrong_rows
    rows = drawn_rows(constraints)
    return rows[assessment.wrong[rows]]


def violated(sizes: Sizes, constraints: Slice | Cone, assessment: Assessment) -> LineGroup:
    """The mistakes stand out less the more of them there are."""
    rows, crowded = mistake_rows(constraints, assessment), len(constraints.samples) > FEW_LINES
    if assessment.mistakes > MOST_THICK:
        opacity = min(0.5, 10 / max(len(rows), 1)) if crowded else 0.9
        return LineGroup(rows, opacity, sizes.hairline, 0.0)
    if crowded:
        return LineGroup(rows, 0.85, sizes.hairline, sizes.small_marker)
    width = sizes.line * 0.9 if len(rows) <= MOST_THICK / 2 else sizes.thin
    return LineGroup(rows, 1.0, width, sizes.small_marker * 1.4)


def mistakes_entry(canvas: Canvas) -> AbstractContextManager[None]:
    colours = canvas.colours
    swatch = Swatch("two lines", colours.positive.rgba(), colours.negative.rgba())
    return canvas.legend_entry("mistake", swatch, rank=2)


def highlighted(sizes: Sizes, rows: tuple[int, ...]) -> LineGroup:
    return LineGroup(np.array(rows), 1.0, sizes.line * 0.9, sizes.small_marker * 1.9)


def focus_glow(canvas: Canvas) -> tuple[QColor, float]:
    """The colour and the width of the band under a highlighted sample's line."""
    return faded(canvas.colours.focus, 0.6), canvas.sizes.glow * 0.85


def draw_side_markers(
    canvas: Canvas, bases: Floats, sides: Floats, size: float, colour: QColor
) -> None:
    """Triangles that stand on the pixels `bases` (…, 2) and point along the unit `sides`."""
    grey = canvas.colours.muted.rgba()
    with canvas.legend_entry("right side", Swatch("side", grey, grey, canvas.sizes.thin), rank=2):
        tips = bases + size * sides
        headings = (tips - bases).reshape(-1, 2) / size
        canvas.arrowheads(tips.reshape(-1, 2), headings, size, colour, 0.75)


def label_region(canvas: Canvas, middle: Floats, clearance: float) -> bool:
    """Label the solutions if `clearance` pixels about `middle` suffice. Returns whether they do."""
    sizes = canvas.sizes
    fits = clearance > 0.4 * text_size(_REGION_NAME, sizes.text, True)[0]
    if fits:
        anchors = middle + np.outer([0, 1, -1], [0, sizes.row * canvas.viewport.per_pixel[1]])
        canvas.label(_REGION_NAME, anchors, canvas.colours.solutions, bold=True, optional=True)
    return fits
