"""The dualities between the two spaces, against direct counts."""

import numpy as np
import pytest

from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import BOX_EDGE, chords, intersect, sides_of
from hyperplane_gui.maths.weight_space.loss_maps import loss_map
from hyperplane_gui.maths.weight_space.slices import RowChange, slice_through

VIEW = Box(-4.03, 4.01, -3.97, 4.09)
A = Samples.of([(3, 3), (4, 3), (1, 1)], [1, 1, -1])


def random_slice(seed, count=None, noise=0.0):
    """Whole-number data have duplicates, level lines and samples at the origin."""
    rng = np.random.default_rng(seed)
    features, count = rng.integers(1, 5), count or rng.integers(1, 12)
    x = rng.normal(0, 2, (count, features))
    x = x.round() if seed % 2 else x
    weights = Weights.from_vector(rng.uniform(-2, 2, features + 1))
    y = np.where(x @ weights.w + weights.b + noise * rng.normal(size=count) > 0, 1, -1)
    axes = tuple(rng.choice(features + 1, 2, replace=False).tolist())
    return slice_through(Samples.of(x, y), weights, axes, "positive"), weights, rng


@pytest.mark.parametrize("seed", range(40))
def test_a_weight_is_in_the_drawn_region_exactly_when_it_separates(seed):
    slice_, truth, rng = random_slice(seed, count=3000 if seed % 5 == 0 else None)
    drawn = slice_.region.within(VIEW)
    near = (
        slice_.project(truth.vector) + rng.normal(size=(40, 2)) * np.logspace(-5, -0.5, 40)[:, None]
    )
    for point in np.vstack([rng.uniform(-3.9, 4, (40, 2)), near]):
        sides = sides_of(drawn.vertices)
        inside = bool((point @ sides[:2] + sides[2] >= 0).all())
        weights = slice_.weights_at(point)
        assert inside == ((slice_.samples.x @ weights.w + weights.b) * slice_.samples.y > 0).all()


@pytest.mark.parametrize("seed", range(20))
def test_each_corner_touches_its_two_samples_and_gets_none_wrong(seed):
    slice_, _, _ = random_slice(seed, count=10)
    for corner in slice_.corners:
        weights = slice_.weights_at(corner.point)
        signed_scores = (slice_.samples.x @ weights.w + weights.b) * slice_.samples.y
        assert signed_scores[list(corner.samples)] == pytest.approx(0, abs=1e-9)
        assert signed_scores.min() > -1e-9


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("measure", "figure"),
    [
        ("mistakes", "mistakes"),
        ("perceptron_loss", "perceptron_loss"),
        ("distance_sum", "mistake_distance_sum"),
        ("geometric_margin", "geometric_margin"),
        ("log_loss", "log_loss"),
    ],
)
def test_the_map_equals_the_definition_in_every_cell(seed, measure, figure):
    slice_, _, _ = random_slice(seed, count=500 if seed % 3 == 0 else None, noise=1.0)
    across, up = VIEW.cell_centres((6, 16))
    direct = [
        [
            getattr(Assessment(slice_.samples, slice_.weights_at((u, v)), slice_.ties), figure)
            for u in across
        ]
        for v in up
    ]
    assert loss_map(slice_, measure, VIEW, (6, 16)) == pytest.approx(np.array(direct), abs=1e-8)


@pytest.mark.parametrize(("b", "solvable"), [(-2, True), (-1e-6, True), (0, False), (5, False)])
def test_example_a_has_solutions_only_below_b_zero(b, solvable):
    slice_ = slice_through(A, Weights.of([0, 0], b), (0, 1), "mistake")
    assert bool(len(slice_.region)) == solvable


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_the_region_survives_extreme_coordinates(scale, shift):
    samples = Samples.of(A.x * scale + shift, A.y)
    slice_ = slice_through(samples, Weights.of([1, 1], -4 * scale - 2 * shift), (0, 1), "positive")
    assert set(slice_.bounding) == {0, 1, 2}


def test_equal_points_with_opposite_labels_leave_no_region():
    samples = Samples.of([(1, 2), (1, 2)], [1, -1])
    assert not len(slice_through(samples, Weights.of([1, 1], -1), (0, 1), "positive").region)


@pytest.mark.parametrize(("ties", "right"), [("positive", True), ("mistake", False)])
def test_a_sample_at_the_origin_is_right_or_wrong_everywhere(ties, right):
    slice_ = slice_through(Samples.of([(0, 0)], [1]), Weights.of([1, 1], 0), (0, 1), ties)
    assert slice_.region.edges.tolist() == [BOX_EDGE] * 4 * right
    assert (loss_map(slice_, "mistakes", VIEW, (3, 3)) == (not right)).all()


def test_the_twin_of_a_classifier_is_its_multiple_in_the_slice():
    slice_ = slice_through(A, Weights.of([9, 9], -1), (0, 1), "positive")
    assert slice_.equivalent_point(Weights.of([1, 3], -2)).tolist() == [0.5, 1.5]
    assert slice_.equivalent_point(Weights.of([1, 3], 2)) is None


def test_upright_and_level_lines_are_ordinary_chords():
    lines = np.array([[1.0, 0, -1], [0, 2, -1], [0, 0, 1], [1, 1, 1e9]]).T
    ends, seen = chords(lines, Box(-2, 2, -3, 3))
    assert seen.tolist() == [0, 1]
    assert ends.tolist() == [[[1, 3], [1, -3]], [[-2, 0.5], [2, 0.5]]]


@pytest.mark.parametrize("seed", range(12))
def test_the_shortcuts_for_a_drag_give_the_region_that_a_fresh_start_gives(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(2000, 2)) + 2
    x = x[np.abs(x.sum(axis=1) - 4) > 0.3]
    start, cache = Samples.of(x, np.sign(x.sum(axis=1) - 4)), Cache()
    weights = Weights.of([1, 1], -rng.uniform(0.1, 9))
    index = int(slice_through(start, weights, (0, 1), "positive").bounding[0])
    for _ in range(5):
        moved = x.copy()
        moved[index] += rng.normal(0, 0.5, 2)
        samples = Samples(moved, start.y)
        slice_ = slice_through(samples, weights, (0, 1), "positive", cache, RowChange(start, index))
        plain = intersect(slice_.lines(), Box(-1e6, 1e6, -1e6, 1e6))
        assert set(slice_.region.edges) == set(plain.edges)
        assert np.sort(slice_.region.vertices, axis=0) == pytest.approx(
            np.sort(plain.vertices, axis=0)
        )
