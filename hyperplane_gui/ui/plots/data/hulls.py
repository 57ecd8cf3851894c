"""Each class's convex hull, and where the two meet."""

import numpy as np
from PySide6.QtGui import QColor

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.hulls import hull, overlap
from hyperplane_gui.maths.geometry.lines import sides_of
from hyperplane_gui.maths.geometry.plane import Plane, positions
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine.canvas import Canvas
from hyperplane_gui.ui.plots.engine.marks import stroke
from hyperplane_gui.ui.plots.engine.view import layer

_MOST_LIVE = 200
"""With more samples, the hulls catch up with a dragged one when it rests."""


def _outlines(samples: Samples, plane: Plane) -> tuple[Floats, Floats, Floats]:
    points = positions(samples, plane)
    positive, negative = (hull(np.compress(samples.y == y, points, axis=0)) for y in (1, -1))
    return positive, negative, overlap(positive, negative)


@layer(
    lambda s: None if s.plane.curved_by else (s.scene.problem, s.plane, s.results.separability),
    "hulls",
)
def hulls(canvas: Canvas, samples: Samples, plane: Plane, verdict: Separability | None) -> None:
    colours, sizes = canvas.colours, canvas.sizes
    if len(samples) > _MOST_LIVE:
        samples = canvas.draft_samples(samples)
    positive, negative, both = canvas.cache.of(_outlines)(samples, plane)
    shapes = [
        (positive, colours.positive, 0.1, "hull of +1"),
        (negative, colours.negative, 0.1, "hull of −1"),
    ]
    # Beyond two features these are the hulls' projections, which can overlap where they do not.
    if samples.features <= 2:
        shapes.append((both, colours.ink, 0.16, "overlap"))
    for outline, colour, opacity, name in shapes:
        with canvas.legend_entry(name):
            draw_hull(canvas, outline, colour, opacity)
    if verdict and verdict.meeting is not None:
        point = plane.locate(verdict.meeting)
        canvas.dots(point[None], sizes.sample, colours.ink, stroke(colours.card, 1), "diamond")
        canvas.label("in both hulls", point, colours.ink, (0, 1), sizes.sample)


def draw_hull(canvas: Canvas, outline: Floats, colour: QColor, opacity: float) -> None:
    """A convex `outline` (k, 2), which may be only a segment, and may reach far off the plot."""
    if len(outline) > 2 and canvas.viewport.box.grown(2).holds(outline).all():
        canvas.fill(outline, faded(colour, opacity))
    elif len(outline) > 2:
        canvas.area(sides_of(outline), faded(colour, opacity))
    if len(outline) > 1:
        canvas.path(np.vstack([outline, outline[:1]]), colour, canvas.sizes.thin)
