from itertools import product

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import widest_margin
from hyperplane_gui.maths.weight_space.cells import MOST_COUNTED, count_cells


def unlabelled(x):
    return Samples.of(np.reshape(x, (-1, 2)), np.ones(len(x)))


def test_points_in_general_position():
    parabola = [(t, t * t) for t in range(7)]
    counts = [count_cells(unlabelled(parabola[:m])).cells for m in range(8)]
    assert counts == [1, 2, 4, 8, 14, 22, 32, 44]


@pytest.mark.parametrize(
    ("x", "cells"),
    [
        ([(0, 0), (0, 1), (1, 0), (1, 1)], 14),
        ([(0, 0), (1, 1), (2, 2), (3, 3)], 8),
        ([(0.1, 0.3), (0.2, 0.6), (0.3, 0.9), (0.7, 2.1)], 8),  # On a line only as typed.
        ([(0, 0), (1, 1), (2, 2.0000000000000004)], 8),
        ([(0, 0), (1e-20, 1e-20), (1e20, 1e20)], 6),
        ([(0.0, 1), (-0.0, 1), (0, 1), (2, 2)], 4),
    ],
)
def test_collinear_and_repeated_points(x, cells):
    samples = unlabelled(x)
    assert count_cells(samples).cells == cells
    assert count_cells(Standardization.of(samples.x, True).mapped_samples(samples)).cells == cells


@pytest.mark.parametrize("seed", range(8))
def test_the_cells_are_the_labellings_that_are_separable(seed):
    x = np.random.default_rng(seed).integers(0, 3, (6, 2)) / 10
    labellings = product((1, -1), repeat=len(x))
    separable = sum(widest_margin(Samples.of(x, y), True).separable for y in labellings)
    assert count_cells(unlabelled(x)).cells == separable


def test_beyond_the_limit_it_gives_only_the_most():
    m = MOST_COUNTED + 1
    assert count_cells(unlabelled([(t, 0) for t in range(m)])) == (m * m - m + 2, m, False)
