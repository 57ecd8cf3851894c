"""The sorted search for a free place agrees with looking at every rectangle."""

import numpy as np
import pytest

from hyperplane_gui.ui.plots.engine.occupancy import Occupancy


@pytest.mark.parametrize("count", [0, 1, 40, 600])
def test_a_place_is_free_exactly_when_it_overlaps_nothing(count):
    rng = np.random.default_rng(count)
    markers = rng.uniform((-50, -50, 2), (600, 600, 45), (count, 3))
    markers[::7, :2] *= rng.choice([1e30, -1e9, np.nan], markers[::7, :2].shape)
    occupancy = Occupancy(np.array_split(markers, 3))
    centres, reaches = markers[:, :2], markers[:, [2, 2]] / 2
    for centre, reach in rng.uniform([(0, 0), (3, 3)], [(600, 600), (40, 20)], (300, 2, 2)):
        free = not (np.abs(centres - centre) < reaches + reach).all(axis=1).any()
        assert (
            list(occupancy.free([(tuple(centre), False)], tuple(reach)))
            == [(tuple(centre), False)] * free
        )
        if free:
            occupancy.take(tuple(centre), tuple(reach))
            centres, reaches = np.vstack([centres, centre]), np.vstack([reaches, reach])
