from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from hyperplane_gui.errors import Cancelled
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import logistic_loss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.logistic import descend
from hyperplane_gui.maths.solvers.newton import total_logistic_loss

FAULTS = Path(__file__).parents[1] / "data" / "faults"
ZERO = Weights.zero(2)


def cloud(count, features=2, noise=1.0, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(count, features))
    return Samples.of(x, np.where(x.sum(axis=1) + noise * rng.normal(size=count) > 0.3, 1, -1))


def signed_scores(samples, path):
    return (path[..., :-1] @ samples.x.T + path[..., -1:]) * samples.y


def falls(samples, path):
    return (np.diff(np.logaddexp(0, -signed_scores(samples, path)).mean(axis=1)) < 0).all()


def optimum(samples, bias=True):
    peer = LogisticRegression(C=np.inf, fit_intercept=bias, solver="newton-cholesky", tol=1e-12)
    peer.fit(samples.x, samples.y)
    return np.append(peer.coef_, peer.intercept_)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("count", "features"), [(40, 1), (100, 2), (500, 20), (60_000, 2)])
def test_the_optimum_is_scikit_learns(count, features, bias):
    samples = cloud(count, features)
    descent = descend(samples, Weights.zero(features), bias, 100)
    assert (descent.converged, descent.separable) == (True, False)
    assert descent.path[-1] == pytest.approx(optimum(samples, bias), abs=1e-5)
    assert falls(samples, descent.path)


@pytest.mark.parametrize("size", [1e-3, 1, 1e3, 1e12])
@pytest.mark.parametrize("seed", range(10))
def test_every_step_descends_from_any_start_on_unscaled_data(seed, size):
    samples = cloud(100, noise=0.5, seed=seed)
    samples = Samples.of(samples.x * [20, 0.001] + [65, 3], samples.y)
    start = Weights.from_vector(size * np.random.default_rng(seed).normal(size=3))
    descent = descend(samples, start, True, 60)
    assert descent.converged
    assert descent.path[0].tolist() == list(start.values)
    assert descent.path[-1] == pytest.approx(descend(samples, ZERO, True, 60).path[-1], rel=1e-4)
    assert falls(samples, descent.path[:-1])


def test_a_start_at_the_optimum_has_converged():
    samples = cloud(100)
    descent = descend(samples, Weights.from_vector(optimum(samples)), True, 100)
    assert descent.converged
    assert len(descent.path) == 1


def test_collinear_and_constant_columns_change_no_score():
    samples = cloud(100)
    wide = Samples.of(np.c_[samples.x, samples.x @ [1, 3], np.full(100, 0.1)], samples.y)
    descent = descend(wide, Weights.of([1, 2, 3, 4], 5), True, 100)
    assert descent.converged
    expected = signed_scores(samples, optimum(samples))
    assert signed_scores(wide, descent.path[-1]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "samples",
    [
        Samples.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]),
        Samples.of([[3, 3], [4, 3]], [-1, -1]),
        Samples.of([[0.1, 0.7], [0.2, 0.800000000001], [0.3, 0.9]], [1, -1, 1]),
        cloud(200, noise=0),
        cloud(60_000, noise=0),
    ],
)
def test_on_separable_samples_the_weights_keep_growing(samples):
    descent = descend(samples, Weights.of([1, -2], 3), True, 1000)
    assert (descent.converged, descent.separable) == (False, True)
    assert 5 < len(descent.path) < 40
    assert (signed_scores(samples, descent.path[-1]) > 0).all()
    assert (np.diff(np.linalg.norm(descent.path[-5:], axis=1)) > 0).all()
    assert falls(samples, descent.path)


@pytest.mark.parametrize("start", [(0, 0, 0), (1, -2, 3), (1e3, 1e3, -2e3), (30, 30, -60)])
def test_classes_that_only_touch_have_no_optimum(start):
    samples = Samples.of([[0, 0], [1, 1], [1, 1], [2, 0], [2, 0], [2, 3]], [-1, -1, 1, -1, 1, 1])
    descent = descend(samples, Weights.from_vector(start), True, 1000)
    assert (descent.converged, descent.separable) == (False, False)
    assert descent.touching
    assert len(descent.path) < 60


def test_the_step_limit_holds():
    descent = descend(cloud(100), ZERO, True, 2)
    assert (descent.path.shape, descent.converged) == ((3, 3), False)


def test_nothing_to_learn_from():
    assert len(descend(Samples.of(np.zeros((0, 2)), []), ZERO, True, 9).path) == 1
    assert descend(Samples.of(np.zeros((2, 2)), [1, -1]), ZERO, False, 9).converged


def test_it_can_be_cancelled():
    def cancel_late(done):
        if done > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        descend(cloud(100), ZERO, True, 100, cancel_late)


@pytest.mark.parametrize("middle", [-800, 0, 100])
def test_the_quick_total_is_the_sum_of_the_losses(middle):
    scores = np.random.default_rng(0).normal(middle, 3, 5001)
    assert total_logistic_loss(scores) == pytest.approx(
        logistic_loss(scores).sum(), rel=1e-13, abs=0
    )


def test_xor_ends_with_no_line_at_all():
    xor = Samples.of([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])
    descent = descend(xor, Weights((0.7, 0.28, 0.02)), True, 100)
    assert (descent.converged, descent.path[-1].tolist()) == (True, [0, 0, 0])


def mean_loss(samples, weights):
    return np.logaddexp(0, -signed_scores(samples, weights)).mean()


def standardized(samples):
    return Standardization.of(samples.x, centre=True).mapped_samples(samples)


def test_start_and_end_times_reach_the_optimum():
    table = np.loadtxt(FAULTS / "startend.csv", delimiter=",", skiprows=1)
    samples = Samples.of(table[:, :2], 2 * table[:, 2] - 1)
    descent = descend(samples, ZERO, True, 100)
    assert descent.converged
    assert mean_loss(samples, descent.path[-1]) == pytest.approx(0.2015, abs=5e-5)
    assert (signed_scores(samples, descent.path[-1]) < 0).sum() == 16


@pytest.mark.parametrize("seed", range(60))
def test_nearly_equal_and_offset_columns_have_the_loss_of_well_scaled_ones(seed):
    rng = np.random.default_rng(seed)
    features, bias = rng.integers(2, 6), seed % 4 > 0
    plain = cloud(200, features, noise=1.5, seed=seed)
    whole = np.rint(plain.x * np.r_[10 ** rng.integers(1, 11), [10] * (features - 1)])
    peer = Samples.of(whole / whole.std(axis=0), plain.y)
    least = mean_loss(peer, optimum(peer, bias))
    # Each column is the one before plus a little, and whole numbers keep that change exact.
    mixed = whole.cumsum(axis=1) + bias * 10 ** rng.integers(0, 11)
    given = Samples.of(mixed / 10 ** rng.integers(0, 4), plain.y)
    start = Weights.of(rng.normal(size=features), bias * rng.normal())
    for samples in (given, standardized(given))[: 1 + bias]:
        descent = descend(samples, start, bias, 100)
        assert (descent.converged, descent.touching) == (True, False)
        assert mean_loss(samples, descent.path[-1]) == pytest.approx(least, abs=1e-6)


def test_an_optimum_that_floats_cannot_hold_is_not_claimed():
    rng = np.random.default_rng(0)
    start, length = rng.integers(16 * 10**14, 17 * 10**14, 200), rng.integers(1, 10, 200)
    y = np.where(length + rng.normal(size=200) > 5, 1, -1)
    descent = descend(Samples.of(np.c_[start, start + length], y), ZERO, True, 100)
    assert (descent.converged, descent.touching) == (False, False)


def test_a_run_cut_short_near_the_optimum_has_not_converged():
    samples = cloud(100)
    best = optimum(samples)
    assert not descend(samples, Weights.from_vector(best * 1.005), True, 0).converged


def has_no_optimum(grid, y, bias):
    """Whether some weights give every sample y·s ≥ 0, and the sum of those is positive."""
    z = np.c_[grid, np.full(len(y), bias)] * y[:, None]
    return linprog(-z.sum(axis=0), -z, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-7


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("features", [1, 2, 3, 6])
def test_the_classes_are_said_to_touch_exactly_when_a_linear_program_says_so(features, bias):
    rng, seen = np.random.default_rng(features), 0
    for _ in range(60):
        grid = rng.integers(-1, 2, (rng.integers(3, 6 * features + 2), features))
        y = np.where(grid[:, 0] + grid[:, -1] + rng.normal(size=len(grid)) > 0, 1, -1)
        given = Samples.of((grid + bias * rng.choice([0, 7, 20240101], features)) / 10, y)
        for samples in (given, standardized(given))[: 1 + bias]:
            descent = descend(samples, Weights.zero(features), bias, rng.choice([2, 100]))
            assert descent.touching == (has_no_optimum(grid, y, bias) and not descent.separable)
            assert not (descent.touching and descent.converged)
            seen += descent.touching
    assert seen > 3


@pytest.mark.parametrize("overlap", [1e-6, 1e-12, 4e-16])
def test_the_least_overlap_is_not_called_touching(overlap):
    samples = Samples.of([[1], [3 + overlap], [3], [6]], [-1, -1, 1, 1])
    assert not descend(samples, Weights.zero(1), True, 100).touching


def test_a_rare_category_of_one_class_among_many_features_touches():
    noisy = cloud(3000, 60, noise=8)
    category = np.random.default_rng(0).integers(4, size=3000)
    category[np.flatnonzero(noisy.y > 0)[:5]] = 4
    samples = Samples.of(np.c_[noisy.x, np.eye(5)[category]], noisy.y)
    for each in samples, standardized(samples):
        assert descend(each, Weights.zero(65), True, 100).touching
