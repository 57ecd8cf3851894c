"""The reliability diagram: how often the samples given each probability really are +1."""

import numpy as np

from hyperplane_gui.maths.box import Box
from hyperplane_gui.maths.calibration import reliability
from hyperplane_gui.maths.margins import Assessment
from hyperplane_gui.maths.probability import Platt
from hyperplane_gui.model.state import Hover, State
from hyperplane_gui.ui.plots import furniture, grips
from hyperplane_gui.ui.plots.canvas import Canvas, Medium
from hyperplane_gui.ui.plots.frame import Frame
from hyperplane_gui.ui.plots.furniture import Key
from hyperplane_gui.ui.plots.marks import Dots, stroke
from hyperplane_gui.ui.plots.sigmoid import picked_rows
from hyperplane_gui.ui.plots.view import View, layer
from hyperplane_gui.ui.theme import faded

_AXES = ("predicted P(+1)", "share of +1")
_MOST_IN_HASTE = 2_000
_HINT = (
    "Each dot is the samples in one tenth of P(+1), larger for more of them. "
    "Calibrated probabilities lie on the diagonal."
)


@layer(lambda s: ())
def diagonal(canvas: Canvas) -> None:
    colour = faded(canvas.colours.muted, 0.7)
    canvas.path(np.array([[0.0, 0.0], [1.0, 1.0]]), colour, canvas.sizes.hairline, dashed=True)
    furniture.legend(canvas, [Key("calibrated", "line", colour)], _AXES[0])
    furniture.caption(canvas, "reliability")


@layer(lambda s: (s.assessment, s.scene.platt) if len(s.scene.samples) else None)
def bins(canvas: Canvas, fit: Assessment, platt: Platt) -> None:
    scores, y, sizes = fit.scores, fit.samples.y, canvas.sizes
    if canvas.hasty and len(y) > _MOST_IN_HASTE:
        rows = picked_rows(len(y), _MOST_IN_HASTE)
        scores, y, canvas.drawing.rough = scores[rows], y[rows], True
    found, blue = reliability(scores, y, platt), canvas.colours.weights
    points = np.column_stack([found.predicted, found.observed])
    canvas.curves(points[None], faded(blue, 0.6), sizes.thin)
    rim = stroke(canvas.colours.card, sizes.hairline)
    widths = sizes.sample * np.maximum(np.sqrt(found.counts / found.counts.max()), 0.5)
    for pixel, width in zip(canvas.frame.pixels(points), widths.tolist(), strict=True):
        canvas.add(Dots(pixel[None], "circle", width, blue, rim))


def _frame(state: State, size: tuple[int, int], medium: Medium) -> Frame:
    return Frame(Box(-0.05, 1.05, -0.09, 1.09), size, furniture.plot_margins(medium.theme.sizes))


RELIABILITY_VIEW = View(
    "Reliability",
    (layer(lambda s: (_AXES,))(furniture.axes), diagonal, bins),
    _frame,
    lambda state, pointer: grips.background(Hover(hint=_HINT)),
)
