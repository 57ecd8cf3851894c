import numpy as np
import pytest
from scipy.spatial import ConvexHull

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.hulls import hull, overlap
from hyperplane_gui.maths.separability.decision import decide

SQUARE = [[0, 0], [2, 0], [2, 2], [0, 2]]


def hull_of(points):
    return hull(np.array(points, dtype=float).reshape(-1, 2))


@pytest.mark.parametrize(
    ("points", "corners"),
    [
        ([], []),
        ([[1, 2]], [[1, 2]]),
        ([[1, 2]] * 2000, [[1, 2]]),
        ([[3, 4], [1, 2]], [[1, 2], [3, 4]]),
        ([[0.1, 0.7], [0.3, 0.9], [0.2, 0.8]], [[0.1, 0.7], [0.3, 0.9]]),
        ([[1, k] for k in range(5000)], [[1, 0], [1, 4999]]),
        ([[1, 1], [1, 0], *SQUARE[::-1]], SQUARE),
        ([[i % 3, i // 3 % 3] for i in range(5000)], SQUARE),
    ],
)
def test_plain_cases(points, corners):
    assert hull_of(points).tolist() == corners


def test_a_nearly_upright_line_keeps_its_ends():
    assert [0.3, 5] in hull_of([[0.3, 0], [0.3, 5], [0.1 + 0.2, 1]]).tolist()


@pytest.mark.parametrize("count", [3, 30, 500, 50_000])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), ((1e9, 1e-9), 0), (1, 1e6)])
def test_the_corners_are_qhulls(count, scale, shift):
    points = np.random.default_rng(count).normal(size=(count, 2))
    expected = (points * scale + shift)[ConvexHull(points).vertices]
    expected = np.roll(expected, -expected[:, 0].argmin(), axis=0)
    assert hull(points * scale + shift).tolist() == expected.tolist()


def test_a_long_curve_hidden_behind_one_point():
    t = np.linspace(0, 1, 500)
    assert len(hull_of([*np.c_[t, t**2], [2, -50]])) == 3


@pytest.mark.parametrize(
    ("a", "b", "common"),
    [
        (SQUARE, np.add(SQUARE, 1), [[1, 1], [2, 1], [2, 2], [1, 2]]),
        (SQUARE, np.add(SQUARE, [2, 1]), [[2, 1], [2, 2]]),
        (SQUARE, np.add(SQUARE, 2), [[2, 2]]),
        (SQUARE, np.add(SQUARE, 3), []),
        (SQUARE, [[-1, 1], [3, 1]], [[0, 1], [2, 1]]),
        (SQUARE, [], []),
        ([[0, 0], [1, 1]], [[0, 1], [1, 0]], [[0.5, 0.5]]),
        ([[0, 0], [2, 2]], [[1, 1], [3, 3]], [[1, 1], [2, 2]]),
        ([[0, 0], [1, 1]], [[2, 2], [3, 3]], []),
        ([[0.1, 0.7], [0.3, 0.9]], [[0.2, 0.8]], [[0.2, 0.8]]),
        ([[1, 2]], [[1, 2]], [[1, 2]]),
        ([[1, 2]], [[1, 3]], []),
    ],
)
def test_overlaps(a, b, common):
    assert overlap(hull_of(a), hull_of(b)).tolist() == common
    assert overlap(hull_of(b), hull_of(a)).tolist() == common


def test_hulls_overlap_exactly_when_the_classes_are_not_separable():
    rng = np.random.default_rng(0)
    for _ in range(400):
        a, b = (rng.integers(0, 5, size=(rng.integers(1, 5), 2)) / 10 for _ in range(2))
        samples = Samples.of([*a, *b], [1] * len(a) + [-1] * len(b))
        assert (len(overlap(hull(a), hull(b))) == 0) == decide(samples).separable
