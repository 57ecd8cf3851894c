"""A frame painted over the backdrop is the frame painted from nothing."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.plots.engine.backdrop import Backdrop
from hyperplane_gui.ui.plots.engine.canvas import Drawing, RenderTarget
from hyperplane_gui.ui.plots.engine.marks import Segments, Shapes, Text, stroke
from hyperplane_gui.ui.plots.engine.view import paint
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport

VIEWPORT = Viewport(Box(0, 1, 0, 1), (160, 120), Margins(21, 19, 9, 41))


def random_drawing(rng, column):
    """A shape that runs over the plot's edges, a line, and a tick just below the plot."""
    colour = QColor(*rng.integers(30, 220, 4).tolist())
    inside = [
        Shapes(rng.uniform(-40, 200, (1, 3, 2)), colour),
        Segments(rng.uniform(0, 160, (2, 2, 2)), stroke(colour, 2.4)),
    ]
    place = (30 + 30 * column, VIEWPORT.edges[3] + 10)
    tick = Text.at(str(rng.integers(99)), place, (0.5, 0.5), 12, False, colour, None)
    return Drawing(inside, [tick])


def picture(target, drawings, behind=None):
    image = QImage(QSize(*VIEWPORT.size) * target.ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(target.ratio)
    image.fill(target.theme.colours.card)
    with QPainter(image) as painter:
        if behind:
            painter.drawPixmap(0, 0, behind)
        paint(painter, VIEWPORT, drawings)
    return image


@pytest.mark.parametrize("ratio", [1.0, 1.25, 1.5, 2.0])
def test_whichever_layers_change_nothing_stale_is_left(qapp, ratio):
    rng, backdrop = np.random.default_rng(3), Backdrop()
    target = RenderTarget(theme_for(ThemeChoice()), ratio, live=True)
    drawings = [random_drawing(rng, column) for column in range(4)]
    for _ in range(60):
        for column in np.flatnonzero(rng.random(4) < 0.12):
            drawings[column] = random_drawing(rng, column)
        front = backdrop.take(VIEWPORT, target, drawings)
        assert picture(target, [front], backdrop.pixmap) == picture(target, drawings)
    for _ in range(4):
        front = backdrop.take(VIEWPORT, target, drawings)
    assert front.inside == front.above == []
