"""A map's colours are those of the bands in which its values lie."""

import numpy as np
import pytest
from PySide6.QtGui import QColor

from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.plots.weights.heat_map import scale_for


@pytest.mark.parametrize("measure", ["mistakes", "log_loss", "geometric_margin"])
def test_each_band_has_a_colour_of_its_own(measure):
    values = np.random.default_rng(5).integers(-40, 300, (30, 40)).astype(float)
    values = values if measure == "geometric_margin" else values.clip(0)
    scale = scale_for(measure, values, 1000)
    values[0, : len(scale.edges)], values[1, 0] = scale.edges, np.nan
    colours = theme_for(ThemeChoice()).colours
    shades = scale.paint(colours, values)
    bands = scale.edges.searchsorted(np.nan_to_num(values))
    pairs = set(zip(bands.flat, shades.flat, strict=True))
    assert len(pairs) == len(set(bands.flat)) == len(set(shades.flat))
    for band, shade in pairs:
        assert (QColor(int(shade)) == colours.card) == (scale.strengths[band] == 0)
