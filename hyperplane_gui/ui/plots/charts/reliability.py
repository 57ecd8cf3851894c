"""The reliability diagram: how often the samples given each probability really are +1."""

import numpy as np

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.calibration import reliability
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.core.theme import faded
from hyperplane_gui.ui.plots.engine import handles
from hyperplane_gui.ui.plots.engine.axes import axes, plot_margins
from hyperplane_gui.ui.plots.engine.canvas import Canvas, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Dots, stroke
from hyperplane_gui.ui.plots.engine.notes import draw_caption
from hyperplane_gui.ui.plots.engine.sample_markers import picked_rows
from hyperplane_gui.ui.plots.engine.view import View, layer
from hyperplane_gui.ui.plots.engine.viewport import Viewport

_AXES = ("predicted P(+1)", "share of +1")
_MOST_IN_DRAFT = 2_000
_HINT = (
    "Each dot is the samples in one tenth of P(+1), larger for more of them. "
    "Calibrated probabilities lie on the diagonal."
)


@layer(lambda s: ())
def diagonal(canvas: Canvas) -> None:
    colour = faded(canvas.colours.muted, 0.7)
    with canvas.legend_entry("calibrated"):
        canvas.path(np.array([[0.0, 0.0], [1.0, 1.0]]), colour, canvas.sizes.hairline, dashed=True)
    draw_caption(canvas, "reliability")


@layer(lambda s: (s.assessment, s.scene.platt) if len(s.scene.problem) else None)
def bins(canvas: Canvas, assessment: Assessment, platt: Platt) -> None:
    scores, y, sizes = assessment.scores, assessment.samples.y, canvas.sizes
    if canvas.draft and len(y) > _MOST_IN_DRAFT:
        rows = picked_rows(len(y), _MOST_IN_DRAFT)
        scores, y, canvas.drawing.is_draft = scores[rows], y[rows], True
    found, ink = reliability(scores, y, platt), canvas.colours.ink
    points = np.column_stack([found.predicted, found.observed])
    canvas.curves(points[None], faded(ink, 0.6), sizes.thin)
    rim = stroke(canvas.colours.card, sizes.hairline)
    widths = sizes.sample * np.maximum(np.sqrt(found.counts / found.counts.max()), 0.5)
    for pixel, width in zip(canvas.viewport.pixels(points), widths.tolist(), strict=True):
        canvas.add(Dots(pixel[None], "circle", width, ink, rim))


def _viewport(state: State, size: tuple[int, int], target: RenderTarget) -> Viewport:
    sizes = target.theme.sizes
    return Viewport(Box(-0.05, 1.05, -0.09, 1.09), size, plot_margins(sizes, sizes.row))


RELIABILITY_VIEW = View(
    (layer(lambda s: (_AXES,))(axes), diagonal, bins),
    _viewport,
    lambda state, pointer: handles.background(Hover(hint=_HINT)),
)
