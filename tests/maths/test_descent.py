"""The learners that descend a loss or have a formula, against the books and scikit-learn."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import ElasticNet, LinearRegression, LogisticRegression, SGDClassifier
from sklearn.svm import SVC

from hyperplane_gui import train
from hyperplane_gui.errors import InputError, no_progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LOSSES, Penalty
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.learners.runs import begin, curve, extend
from hyperplane_gui.maths.solvers.penalty_path import optimum, penalty_path
from hyperplane_gui.maths.training import sgd_loop
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.maths.weight_space.loss_maps import direction_map, loss_map
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.model.text.run_captions import update_caption, verdict

AND = [(0, 0), (0, 1), (1, 0), (1, 1)], [-1, -1, -1, 1]
SEEDS = range(4)


def noisy(seed, m=60, n=3):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, n)) + rng.normal(size=n) / 2
    return x, np.where(x[:, 0] - 0.5 * x[:, 1] + rng.normal(size=m) > x[:, 0].mean(), 1, -1)


def fitted(model):
    return np.append(model.coef_, model.intercept_)


def test_the_losses_and_their_slopes():
    z = np.array([-2.0, 0.5, 3.0])
    values = {name: loss.value(z).tolist() for name, loss in LOSSES.items()}
    assert values.pop("log") == pytest.approx([math.log(1 + math.exp(-a)) for a in z])
    assert values == {"perceptron": [2, 0, 0], "hinge": [3, 0.5, 0], "squared": [4.5, 0.125, 2]}
    for loss in LOSSES.values():
        assert_allclose(loss.pull(z), (loss.value(z - 1e-6) - loss.value(z + 1e-6)) / 2e-6, 1e-6)


def test_adaline_as_in_hagan():
    data = [(1, -1, -1), (1, 1, -1)], [-1, 1]
    run = train(*data, learner="sgd", loss="squared", rate=0.4, bias=False, start="zero")
    first = [(-0.4, 0.4, 0.4), (0.16, 0.96, -0.16), (0.016, 1.104, -0.016)]
    assert_allclose(run.path(np.arange(1, 4))[:, :-1], first)
    assert run.outcome == "converged"
    assert_allclose(run.w, (0, 1, 0), atol=1e-7)


def test_one_hinge_step_with_its_arithmetic():
    settings = {"loss": "hinge", "l2": 0.2, "rate": 0.1, "start": (-1, 1, -1.5), "max_passes": 1}
    run = train([(1, 2)], [1], learner="sgd", **settings)
    assert_allclose(run.weights.vector, (-0.88, 1.18, -1.4))
    assert update_caption(run, 1).lines == (
        "w ← 0.98 · (−1, 1) + 0.1 · 1 · (+1) · (1, 2) = (−0.88, 1.18)",
        "b ← −1.5 + 0.1 · 1 · (+1) = −1.4",
    )


@pytest.mark.parametrize(("passes", "mean"), [(1, (-0.5, 1, 1.5)), (2, (-0.25, 1.5, 1.75))])
def test_the_average_is_over_every_visit(passes, mean):
    settings = {"start": "zero", "ties": "mistake", "max_passes": passes}
    assert train([(-1, 0), (1, 2)], [1, 1], learner="averaged", **settings).weights.values == mean


def test_the_average_goes_on_through_a_cycle():
    xor = AND[0], [-1, 1, 1, -1]
    run = train(*xor, learner="averaged", start="zero", ties="mistake", max_passes=50)
    each = [run.at(run.visit(v).updates).vector for v in range(1, 201)]
    assert (run.outcome, run.passes) == ("limit", 50)
    assert_allclose(run.weights.vector, np.mean(each, axis=0), atol=1e-12)
    assert_allclose(run.average(7).vector, np.mean(each[: run.visit_of(7)], axis=0), atol=1e-12)


def test_least_squares_worked_examples():
    labels = [1, 1, -1, -1]
    run = train([(1, 2), (2, 0), (3, 1), (2, 3)], labels, learner="least-squares")
    assert_allclose(run.weights.vector, (-4 / 3, -2 / 3, 11 / 3))
    separable = [(6, 9), (5, 7), (5, 9), (0, 10)], labels
    run = train(*separable, learner="least-squares")
    assert_allclose(run.weights.vector, (0.153, -0.438, 3.219), atol=5e-4)
    assert (run.mistakes, train(*separable, learner="svm").mistakes) == (1, 0)


@pytest.mark.parametrize("ties", ["positive", "mistake", "negative"])
@pytest.mark.parametrize("rate", [1, 0.1])
def test_the_perceptrons_are_special_cases(ties, rate):
    settings = {"start": "zero", "ties": ties}
    run = train(*AND, learner="sgd", loss="perceptron", rate=rate, **settings)
    same = train(*AND, rate=rate, **settings)
    assert [(s.sample, s.after) for s in run.steps()] == [(s.sample, s.after) for s in same.steps()]
    assert (run.outcome, run.passes) == ("converged", same.passes)
    # The batch perceptron sums where gradient descent takes the mean.
    run = train(*AND, learner="gd", loss="perceptron", rate=4 * rate, **settings)
    assert run.weights == train(*AND, learner="batch", rate=rate, **settings).weights


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize(
    ("loss", "theirs"),
    [("log", "log_loss"), ("hinge",) * 2, ("squared", "squared_error"), ("perceptron",) * 2],
)
def test_sgd_agrees_with_scikit_learn(seed, l2, loss, theirs):
    x, y = noisy(seed)
    settings = {"start": "zero", "ties": "mistake", "max_passes": 6, "rate": 0.03}
    run = train(x, y, learner="sgd", loss=loss, l2=l2, **settings)
    model = SGDClassifier(
        theirs, alpha=l2, learning_rate="constant", eta0=0.03, shuffle=False, tol=None, max_iter=6
    )
    assert_allclose(run.weights.vector, fitted(model.fit(x, y)), atol=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_averaged_perceptron_agrees_with_scikit_learn(seed):
    x, y = noisy(seed)
    run = train(x, y, learner="averaged", start="zero", ties="mistake", max_passes=6)
    model = SGDClassifier(
        "perceptron", penalty=None, learning_rate="constant", eta0=1, average=True
    )
    model.set_params(shuffle=False, tol=None, max_iter=6)
    assert_allclose(run.weights.vector, fitted(model.fit(x, y)), atol=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("l2", "l1"), [(0.1, 0), (0, 0.06), (0.05, 0.04)])
def test_penalised_optima_agree_with_scikit_learn(seed, bias, l2, l1):
    x, y = noisy(seed)
    shared = {"l1_ratio": l1 / (l1 + l2), "fit_intercept": bias, "tol": 1e-10, "max_iter": 50_000}
    logistic = LogisticRegression(C=1 / (len(y) * (l1 + l2)), solver="saga", **shared)
    squared = ElasticNet(l1 + l2, **shared | {"l1_ratio": shared["l1_ratio"] or 1e-12})
    for model, learner, loss in [
        (logistic, "logistic", "log"),
        (squared, "least-squares", "squared"),
    ]:
        if loss == "squared" and not l1:
            model.set_params(tol=1e-4)  # Its test of the duality gap needs some L1.
        theirs = fitted(model.fit(x, y))
        for name in (learner, "gd"):
            run = train(x, y, learner=name, loss=loss, l2=l2, l1=l1, bias=bias)
            assert run.outcome == "converged"
            assert_allclose(run.weights.vector, theirs, atol=1e-5 if l1 else 1e-2)
            assert (run.w == 0).tolist() == (theirs[:-1] == 0).tolist()


def test_a_wide_lasso_meets_its_optimality_conditions():
    x, y = noisy(0, m=50, n=80)
    run = train(x * np.geomspace(0.1, 100, 80), y, learner="logistic", l1=0.02)
    z = run.assess(run.weights).signed_scores
    slope = -(y / (1 + np.exp(z))) @ run.samples.x / 50
    assert run.outcome == "converged"
    assert_allclose(slope[run.w != 0], -0.02 * np.sign(run.w[run.w != 0]), atol=1e-6)
    assert 0 < np.abs(slope[run.w == 0]).max() <= 0.02


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("repeated", [False, True])
def test_least_squares_and_lda_agree_with_scikit_learn(seed, repeated):
    x, y = noisy(seed)
    x = np.column_stack([x, 2 * x[:, 0], np.full(len(x), 0.1)]) if repeated else x * (1, 1e3, 1e-2)
    run = train(x, y, learner="least-squares")
    assert_allclose(run.weights.vector, fitted(LinearRegression().fit(x, y)), 1e-7, 1e-9)
    x = x[:, :4]
    run = train(x, y, learner="lda")
    assert_allclose(run.weights.vector, fitted(LinearDiscriminantAnalysis().fit(x, y)), 1e-7)


def test_lda_refuses_too_few_samples():
    with pytest.raises(InputError, match="three samples"):
        train([(0, 1), (1, 0)], [1, -1], learner="lda")


def test_the_objective_is_the_mean_loss_and_leaves_b_unpenalised():
    x, y = noisy(1)
    run = train(x, y, learner="sgd", loss="hinge", l2=0.3, l1=0.01, max_passes=3)
    hinge = np.maximum(0, 1 - y * (x @ run.w + run.b)).mean()
    assert run.objective == pytest.approx(hinge + 0.15 * run.w @ run.w + 0.01 * abs(run.w).sum())


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
@pytest.mark.parametrize("loss", ["log", "squared"])
def test_the_default_rate_is_round_and_never_overshoots(scale, loss):
    x, y = noisy(2)
    run = train(x * scale, y, learner="gd", loss=loss, l2=0.5, start="zero", max_passes=40)
    assert float(f"{run.rate:.0e}") == run.rate
    assert (np.diff(curve(run, "loss")[1]) <= 1e-15).all()
    assert train(x * scale, y, learner="sgd", loss=loss, max_passes=40).outcome != "diverged"


@pytest.mark.parametrize("learner", ["gd", "sgd"])
@pytest.mark.parametrize(
    "settings", [{"rate": 3}, {"rate": 1e308}, {"loss": "log", "rate": 1, "l2": 3}]
)
def test_too_large_a_rate_is_a_verdict(learner, settings):
    run = train(*noisy(0), learner=learner, **{"loss": "squared"} | settings)
    assert run.outcome == "diverged"
    assert np.isfinite(run.weights.vector).all()
    assert "is too large" in verdict(run, None).headline


@pytest.mark.parametrize("learner", ["gd", "sgd"])
def test_steps_that_are_rounded_away_are_not_convergence(learner):
    assert train(*noisy(0), learner=learner, rate=1e-30, max_passes=5).outcome == "limit"


def test_sgd_refuses_the_order_that_would_never_leave_the_first_sample():
    with pytest.raises(InputError, match="cyclic or shuffle"):
        train(*AND, learner="sgd", order="restart")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("features", [2, 3])
def test_a_replay_of_sgd_is_the_plain_loop_on_either_engine(monkeypatch, loss, features):
    x, y = noisy(3, n=features)
    engines = sgd_loop.LOOP.interpreted._replace(terms_per_stage=9_999), sgd_loop.LOOP.fastest
    paths = []
    for chosen in engines:
        monkeypatch.setattr(sgd_loop.LOOP, "engine_for", lambda _, chosen=chosen: chosen)
        settings = Settings("sgd", loss=loss, order="shuffle", max_passes=12, rate=0.05)
        run = extend(begin(Samples.of(x, y), settings, Weights.of(x[0], 0.5)))
        paths.append(run.path(np.arange(run.updates + 1)).tolist())
    w, walked = run.start.vector, [run.start.vector]
    for v in range(1, run.visits + 1):
        signed = y[i := run.visit(v).sample] * np.append(x[i], 1)
        if pull := LOSSES[loss].pull(np.array(signed @ w)):
            walked.append(w := w + 0.05 * pull * signed)
        ends = run.checkpoints.weights.tolist()
        assert [run._replayed(k).weights[-1].tolist() for k in range(1, len(ends))] == ends[1:]
    assert paths[0] == paths[1]
    assert_allclose(paths[0], walked, atol=1e-12)


def test_the_hinge_optimum_is_the_svm():
    x, y = noisy(0)
    best = optimum(Samples.of(x, y), "hinge", Penalty(l2=0.1), True)
    model = SVC(kernel="linear", C=1 / (len(y) * 0.1), tol=1e-9).fit(x, y)
    assert_allclose(best.w, model.coef_[0], atol=1e-4)


@pytest.mark.parametrize("loss", ["log", "squared", "hinge"])
def test_along_the_l1_path_the_weights_drop_out(loss):
    path = penalty_path(Samples.of(*noisy(0)), loss, "l1", Penalty(), True, no_progress)
    kept = np.count_nonzero(path.weights[:, :-1], axis=1)
    assert (kept[0], kept[-1]) == (3, 0)
    assert {1, 2} & set(kept)
    assert (np.diff(np.abs(path.weights[:, :-1]).sum(axis=1)) < 1e-5).all()


@pytest.mark.parametrize("loss", ["hinge", "squared", "log"])
@pytest.mark.parametrize("axes", [(0, 1), (1, 3)])
def test_a_map_has_the_mean_loss_in_each_cell(loss, axes):
    x, y = noisy(0, m=9)
    x[0] = 0
    fixed, box = Weights((0.5, 0.5, -0.3, 0.4)).replaced(dict.fromkeys(axes, 0)), Box(-2, 3, -1, 2)
    slice_ = Slice(Samples.of(x, y), axes, fixed, "positive")
    u, v = box.cell_centres((5, 7))
    cells = np.array([[slice_.weights_at((a, b)).vector for a in u] for b in v])
    z = (cells[..., :-1] @ x.T + cells[..., -1:]) * y
    assert_allclose(loss_map(slice_, f"{loss}_loss", box, (5, 7)), LOSSES[loss].value(z).mean(-1))


def test_the_globes_maps_are_the_readouts():
    run = train(*noisy(0, n=2), max_passes=1)
    found, samples = run.assess(run.weights), run.samples
    normals = np.column_stack([samples.x, np.ones(len(samples))]) * samples.y[:, None]
    direction = run.weights.vector[None] / 7
    assert_allclose(direction_map(normals, "geometric_margin", direction), found.geometric_margin)
    assert_allclose(direction_map(normals, "distance_sum", direction), found.mistake_distance_sum)
