import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from hyperplane_gui.errors import Cancelled
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import logistic_loss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.logistic import descend
from hyperplane_gui.maths.solvers.newton import total_logistic_loss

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
def test_the_quick_total_is_the_sum_of_the_surprises(middle):
    scores = np.random.default_rng(0).normal(middle, 3, 5001)
    assert total_logistic_loss(scores) == pytest.approx(
        logistic_loss(scores).sum(), rel=1e-13, abs=0
    )


def test_xor_ends_with_no_line_at_all():
    xor = Samples.of([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])
    descent = descend(xor, Weights((0.7, 0.28, 0.02)), True, 100)
    assert (descent.converged, descent.path[-1].tolist()) == (True, [0, 0, 0])
