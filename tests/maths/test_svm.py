import numpy as np
import pytest
from sklearn.svm import SVC, LinearSVC

from hyperplane_gui import train
from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers import svm
from hyperplane_gui.maths.solvers.svm import fit_svm

A = Samples.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def noisy(count, features=2):
    rng = np.random.default_rng(count)
    x = rng.normal(size=(count, features))
    return Samples.of(x + 1, np.where(x.sum(axis=1) + rng.normal(size=count) > 0.3, 1, -1))


def cost(samples, w, b, C):
    return w @ w / 2 + C * np.maximum(0, 1 - samples.y * (samples.x @ w + b)).sum()


@pytest.mark.parametrize("C", [None, 0.25, 0.3, 1, 1e30])
def test_li_hangs_example(C):
    fit = fit_svm(A, C)
    support = np.flatnonzero(fit.alpha).tolist()
    assert (fit.weights.values, support, fit.C) == ((0.5, 0.5, -2), [0, 2], C)


def test_a_small_c_widens_the_margin_and_b_is_the_middle_of_those_that_tie():
    assert fit_svm(A, 0.1).weights.values == (0.2, 0.2, -0.3)


def test_xor_gets_the_soft_margin_and_no_line():
    fit = fit_svm(Samples.of([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]))
    assert (fit.C, fit.weights.values) == (1, (0, 0, 0))


def test_labels_that_are_noise_give_the_majority_class():
    rng = np.random.default_rng(0)
    samples = Samples.of(rng.normal(size=(20_000, 2)), rng.choice([-1, 1], 20_000, p=[0.8, 0.2]))
    assert fit_svm(samples).weights.values == (0, 0, -1)


@pytest.mark.parametrize("C", [0.01, 1, 20])
@pytest.mark.parametrize(("count", "features"), [(60, 1), (60, 2), (200, 12), (1500, 3)])
def test_the_soft_margin_is_scikit_learns(count, features, C):
    samples = noisy(count, features)
    peer = SVC(kernel="linear", C=C, tol=1e-7).fit(samples.x, samples.y)
    fit = fit_svm(samples, C)
    theirs = cost(samples, peer.coef_[0], peer.intercept_[0], C)
    assert cost(samples, fit.weights.w, fit.weights.b, C) <= theirs * (1 + 1e-9)
    assert fit.weights.w == pytest.approx(peer.coef_[0], abs=2e-3)
    assert set(np.flatnonzero(fit.alpha)) >= set(peer.support_)


def test_no_bias_is_liblinears():
    samples = noisy(700)
    peer = LinearSVC(loss="hinge", fit_intercept=False, tol=1e-8, max_iter=10**6, random_state=0)
    expected = [*peer.fit(samples.x, samples.y).coef_[0], 0]
    assert fit_svm(samples, 1, bias=False).weights.values == pytest.approx(expected, abs=1e-5)


def test_clusters_change_nothing(monkeypatch):
    samples = noisy(4000)
    clusterd = fit_svm(samples)
    monkeypatch.setattr(svm, "FEW_SAMPLES", 4000)
    assert clusterd.weights.values == pytest.approx(fit_svm(samples).weights.values, rel=1e-7)


@pytest.mark.parametrize("C", [1e-6, 1, 1e4])
@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize(
    "spoil",
    [np.round, np.zeros_like, lambda x: np.hstack([x, x, np.ones_like(x)]), lambda x: 1e3 * x + 9],
)
def test_clusters_reach_the_same_cost_on_awkward_data(monkeypatch, spoil, bias, C):
    x, y = spoil(noisy(600).x), noisy(600).y

    def cost():
        weights = fit_svm(Samples.of(x, y), C, bias).weights
        return weights.norm**2 / 2 + C * np.maximum(1 - y * (x @ weights.w + weights.b), 0).sum()

    clustered = cost()
    monkeypatch.setattr(svm, "FEW_SAMPLES", 600)
    assert clustered == pytest.approx(cost(), rel=1e-8)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e6)])
def test_the_answer_follows_the_units(scale, shift):
    samples = noisy(80)
    moved = fit_svm(Samples.of(samples.x * scale + shift, samples.y), C=scale**-2)
    assert moved.weights.w * scale == pytest.approx(fit_svm(samples, 1).weights.w, rel=1e-6)


@pytest.mark.parametrize("y", [[], [1, 1]])
def test_both_classes_are_needed(y):
    with pytest.raises(InputError, match="both classes"):
        fit_svm(Samples.of(np.ones((len(y), 2)), y))


@pytest.mark.parametrize("C", [0, -1, np.nan, np.inf])
def test_a_bad_c_is_named(C):
    with pytest.raises(InputError, match="C must be"):
        train(A.x, A.y, learner="svm", C=C)


def test_cancelling_stops_the_solver():
    def cancel_late(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_svm(noisy(100), progress=cancel_late)


@pytest.mark.parametrize(
    ("x", "y", "weights", "alpha"),
    [
        (A.x, A.y, (0.5, 0.5, -2), (0.25, 0, 0.25)),
        (
            [[1, 2], [2, 3], [3, 3], [2, 1], [3, 2]],
            [1, 1, 1, -1, -1],
            (-1, 2, -2),
            (0.5, 0, 2, 0, 2.5),
        ),
        # α is not unique here, and samples that are placed alike share it.
        ([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1], (1, 0, -1), (0.25,) * 4),
    ],
)
def test_the_multipliers_of_the_worked_examples(x, y, weights, alpha):
    run = train(x, y, learner="svm")
    assert run.weights.values == weights
    assert run.alpha == pytest.approx(alpha, abs=1e-12)
    assert run.support.tolist() == np.flatnonzero(alpha).tolist()
    assert run.objective == pytest.approx(sum(alpha) / 2)


@pytest.mark.parametrize("C", [0.01, 1, 20])
@pytest.mark.parametrize(("count", "features"), [(40, 2), (200, 12), (1500, 3)])
def test_the_multipliers_are_scikit_learns(count, features, C):
    samples = noisy(count, features)
    peer = SVC(kernel="linear", C=C, tol=1e-8).fit(samples.x, samples.y)
    theirs = np.zeros(count)
    theirs[peer.support_] = np.abs(peer.dual_coef_[0])
    run = train(samples.x, samples.y, learner="svm", C=C)
    assert run.alpha == pytest.approx(theirs, abs=2e-3 * C)
    assert run.objective == pytest.approx(cost(samples, run.w, run.b, C))


@pytest.mark.parametrize("seed", range(60))
def test_the_multipliers_prove_the_answer_even_on_a_grid_full_of_ties(seed):
    rng = np.random.default_rng(seed)
    count, bias, C = rng.choice([6, 30, 900]), seed % 3 > 0, [None, 0.05, 1, 50][seed % 4]
    x = rng.integers(-3, 4, (count, 2)).astype(float)
    x[:2] = (3, 3), (-3, -3)
    y = np.where(x @ (1, 2) + rng.choice([0, 2, 30]) * rng.normal(size=count) > 0, 1, -1)
    y[:2] = 1, -1
    run = train(x, y, learner="svm", C=C, bias=bias)
    alpha, z, near = run.alpha, y * (x @ run.w + run.b), 1e-5 * run.alpha.max()
    assert alpha * y @ x == pytest.approx(run.w, abs=near)
    assert not bias or alpha @ y == pytest.approx(0, abs=near)
    assert 0 <= alpha.min() <= alpha.max() <= (run.C or np.inf)
    assert (alpha[z > 1.001] == 0).all()
    assert (alpha[z < 0.999] == run.C).all()
    assert run.objective == pytest.approx(alpha.sum() - run.w @ run.w / 2, rel=1e-5)
