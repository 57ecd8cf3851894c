import numpy as np

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.ui.plots.engine.viewport import Margins, Viewport


def test_a_heading_follows_the_stretch_and_zero_has_none():
    viewport = Viewport(Box(0, 1, 0, 10), (100, 100), Margins(0, 0, 0, 0))
    headings = viewport.heading(np.array([[3.0, 40.0], [0.0, 0.0]]))
    np.testing.assert_allclose(headings, [[0.6, -0.8], [0, 0]])
