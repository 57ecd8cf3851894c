import numpy as np
import pytest

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.weight_space.contours import contours, valley_levels


@pytest.mark.parametrize(("low", "high"), [(0, 1), (7, 68), (1e6, 1e6 + 3), (2e-9, 5e-9)])
def test_levels_crowd_into_the_valley(low, high):
    shares = (valley_levels(low, high) - low) / (high - low)
    assert 0 < shares[0] < 0.04
    assert (np.diff(shares) > 0).all()
    assert (shares < 0.25).sum() >= 3
    assert shares[-1] == pytest.approx(1, abs=0.07)


@pytest.mark.parametrize("value", [0.0, 40.0])
def test_a_flat_map_has_no_levels(value):
    assert not len(valley_levels(value, value))


@pytest.mark.parametrize("shape", [(80, 120), (700, 900)])
def test_the_contours_of_a_bowl_are_circles_round_its_bottom(shape):
    box = Box(-3, 5, -4, 2)
    u, v = box.cell_centres(shape)
    bowl = (u - 1) ** 2 + (v[:, None] + 0.5) ** 2
    for radius, (curve,) in zip((1, 2), contours(bowl, box, np.array([1.0, 4.0])), strict=True):
        assert np.hypot(*(curve - (1, -0.5)).T) == pytest.approx(radius, abs=0.01)
