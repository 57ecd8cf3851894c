"""A map on a finer grid."""

import pytest

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.weight_space.resampling import resampled


def test_a_bilinear_map_is_exact_up_to_the_edges():
    def on_grid(shape):
        u, v = Box(-1.0, 3.0, 2.0, 7.0).cell_centres(shape)
        return 2 * u - 3 * v[:, None] + u * v[:, None] + 1

    assert resampled(on_grid((2, 5)), (31, 47)) == pytest.approx(on_grid((31, 47)))
