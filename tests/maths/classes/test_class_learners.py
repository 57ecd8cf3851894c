"""Several classes, against worked examples, exact fractions and scikit-learn."""

import csv
from fractions import Fraction
from importlib import resources

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from hyperplane_gui.maths.classes.assessment import ClassAssessment, softmax
from hyperplane_gui.maths.classes.loop import LOOP
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.separability import decide_jointly
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import begin, extend, pick, replay
from hyperplane_gui.maths.training.settings import Settings

SIX = ClassSamples.labelled(
    [(2, 0), (0, 2), (-1, -1), (3, 1), (-1, 3), (0, -2)], [0, 1, 2] * 2, ("a", "b", "c")
)


def iris():
    text = resources.files("hyperplane_gui").joinpath("assets/iris.csv").read_text("utf-8")
    _, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    names, labels = np.unique([row[-1] for row in rows], return_inverse=True)
    return ClassSamples.labelled(np.array([row[:-1] for row in rows], float), labels, tuple(names))


def clouds(seed, count=200, features=2, classes=4, spread=1.5):
    rng = np.random.default_rng(seed)
    labels = np.arange(count) % classes
    x = spread * rng.normal(size=(classes, features))[labels] + rng.normal(size=(count, features))
    return ClassSamples.labelled(x, labels, tuple("abcdefghij"[:classes]))


def zero(samples):
    return Weights((0.0,) * (len(samples.classes) * (samples.features + 1)))


def trained(samples, **settings):
    return extend(begin(samples, Settings(start="zero", **settings), zero(samples)))


def test_one_update_pulls_the_true_class_and_pushes_the_winner():
    samples = ClassSamples.labelled([(-2, 3, 1)], [2], ("a", "b", "c"))
    start = Weights.from_vector([-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0])
    run = extend(begin(samples, Settings(bias=False), start), 1)
    assert run.assess(start).class_scores.ravel().tolist() == [11, 13, 8]
    assert run.rows(run.at(1))[:, :3].tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


def test_six_samples_from_zero():
    run = trained(SIX)
    assert [step.sample + 1 for step in run.steps()] == [2, 3, 4]
    assert run.w.tolist() == [[4, 0], [-3, 1], [-1, -1]]
    assert (run.b.tolist(), run.outcome) == ([-1, 0, 1], "converged")


def test_softmax_of_three_scores():
    scores = [-2.85, 0.86, 0.28]
    assert softmax(np.array(scores)) == pytest.approx([0.0154, 0.631, 0.353], abs=5e-4)
    samples = ClassSamples.labelled([[0.0]], [2], ("a", "b", "c"))
    weights = Weights.from_vector([value for b in scores for value in (0, b)])
    assert ClassAssessment(samples, weights, "positive").log_loss == pytest.approx(1.04, abs=5e-3)


def test_softmax_on_iris():
    samples = iris()
    # The UCI file differs from Fisher's paper in two rows.
    x = samples.x.copy()
    x[34] = x[37] = 4.9, 3.1, 1.5, 0.1
    uci = ClassSamples.labelled(x, samples.labels, samples.classes)
    run = trained(uci, learner="logistic", l2=1 / 150)
    assert run.b == pytest.approx([9.88286, 2.21745, -12.10031], abs=5e-5)
    assert (run.mistakes, run.outcome) == (4, "converged")
    assert run.w.sum(axis=0) == pytest.approx(0, abs=1e-9)


def by_hand(x, labels, classes, rate, ties, passes):
    rows, updated = [[Fraction(0)] * (len(x[0]) + 1) for _ in range(classes)], []
    for _ in range(passes):
        for i, (point, true) in enumerate(zip(x, labels, strict=True)):
            point = [*point, 1]
            scores = [sum(w * v for w, v in zip(row, point, strict=True)) for row in rows]
            rival = max((k for k in range(classes) if k != true), key=lambda k: (scores[k], -k))
            lead = scores[true] - scores[rival]
            if lead < 0 or (lead == 0 and (ties == "mistake" or rival < true)):
                for k, sign in ((true, 1), (rival, -1)):
                    rows[k] = [w + sign * rate * v for w, v in zip(rows[k], point, strict=True)]
                updated.append((i, [float(w) for row in rows for w in row]))
    return updated


@pytest.mark.parametrize("engine", ["interpreted", "fastest"])
@pytest.mark.parametrize("ties", ["positive", "mistake"])
def test_the_perceptron_equals_the_hand_calculation(ties, engine, monkeypatch):
    monkeypatch.setattr(LOOP, "engine_for", lambda _: getattr(LOOP, engine))
    for seed in range(25):
        rng = np.random.default_rng(seed)
        classes, tenths = rng.integers(3, 6), rng.integers(-4, 5, (9, rng.integers(1, 4)))
        labels = rng.integers(classes, size=9)
        samples = ClassSamples.labelled(tenths / 10, labels, tuple("abcde"[:classes]))
        run = trained(samples, rate=0.1, ties=ties, max_passes=40)
        x = [[Fraction(int(value), 10) for value in row] for row in tenths]
        expected = by_hand(x, labels, classes, Fraction(1, 10), ties, run.passes)
        assert [(step.sample, list(step.after.values)) for step in run.steps()] == expected


def test_picked_updates_replay():
    run = extend(pick(pick(begin(SIX, Settings(), zero(SIX)), 0, 5), 1, 4))
    assert [step.sample for step in run.steps()][:2] == [5, 4]
    assert replay(SIX, Settings(), zero(SIX), run.picks, None).weights == run.weights


@pytest.mark.parametrize(
    ("count", "l2", "bias"), [(200, 0, True), (200, 0.1, False), (30_000, 0, True)]
)
def test_softmax_agrees_with_scikit_learn(count, l2, bias):
    samples = clouds(1, count, spread=1.0)
    run = trained(samples, learner="logistic", l2=l2, bias=bias)
    C = 1 / (count * l2) if l2 else np.inf
    peer = LogisticRegression(C=C, fit_intercept=bias, tol=1e-10, max_iter=5000)
    peer.fit(samples.x, samples.labels)
    assert run.outcome == "converged"
    assert run.w == pytest.approx(peer.coef_ - peer.coef_.mean(axis=0), abs=1e-4)
    assert run.b == pytest.approx(peer.intercept_ - peer.intercept_.mean(), abs=1e-4)


def test_softmax_with_an_l1_penalty_agrees_with_scikit_learn():
    samples = clouds(2, features=5, classes=3)
    run = trained(samples, learner="logistic", l1=0.05)
    peer = LogisticRegression(C=0.1, l1_ratio=1, solver="saga", tol=1e-9, max_iter=20_000)
    peer.fit(samples.x, samples.labels)
    assert run.w == pytest.approx(peer.coef_, abs=1e-4)
    assert ((run.w == 0) == (peer.coef_ == 0)).all()


def test_softmax_on_many_features_reaches_the_optimum():
    samples = clouds(3, 300, features=250, classes=3, spread=0.1)
    run = trained(samples, learner="logistic", l2=0.1)
    peer = LogisticRegression(C=1 / 30, tol=1e-10, max_iter=5000).fit(samples.x, samples.labels)
    assert run.w == pytest.approx(peer.coef_, abs=1e-4)


def test_softmax_knows_when_it_has_no_optimum():
    separable, partly = trained(SIX, learner="logistic"), trained(iris(), learner="logistic")
    assert (separable.outcome, separable.separable, separable.mistakes) == ("limit", True, 0)
    assert (partly.outcome, partly.endless, partly.mistakes) == ("limit", True, 2)


def test_one_against_the_rest_agrees_with_scikit_learn():
    samples = clouds(4)
    run = trained(samples, multiclass="ovr", ties="mistake", max_passes=5)
    peer = Perceptron(tol=None, shuffle=False, max_iter=5).fit(samples.x, samples.labels)
    assert run.w == pytest.approx(peer.coef_)
    assert run.b == pytest.approx(peer.intercept_)
    assert (run.assess(run.weights).predicted == peer.predict(samples.x)).all()


def test_the_classes_take_turns_and_each_turn_moves_one():
    samples = clouds(5, 30)
    settings = Settings(start="zero", multiclass="ovr", max_passes=3)
    whole = extend(begin(samples, settings, zero(samples)))
    path = whole.path(np.arange(whole.updates + 1)).reshape(-1, 4, 3)
    moved = np.diff(path, axis=0).any(axis=2)
    assert (moved.sum(axis=1) == 1).all()
    assert moved.sum(axis=0).tolist() == [part.updates for part in whole.parts]
    begun = extend(begin(samples, settings, zero(samples)), 3)
    assert begun.at(begun.updates) == whole.at(begun.updates)


@pytest.mark.parametrize("bias", [True, False])
def test_joint_separability_agrees_with_a_linear_program(bias):
    answers = set()
    for seed in range(20):
        samples = clouds(seed, 12, classes=3, spread=2.5)
        x = np.column_stack([samples.x, np.full(12, bias)])
        unit = np.eye(3)
        pairs = [(row, y, k) for row, y in zip(x, samples.labels, strict=True) for k in range(3)]
        leads = np.array([np.kron(unit[y] - unit[k], row) for row, y, k in pairs if k != y])
        found = linprog(np.zeros(9), -leads, -np.ones(len(leads)), bounds=(None, None))
        assert decide_jointly(samples, bias).separable == found.success
        answers.add(found.success)
    assert answers == {True, False}
    assert not decide_jointly(iris(), True).separable


def test_gradient_descent_reaches_the_exact_optimum():
    samples = clouds(6, 60, spread=1.0)
    exact = trained(samples, learner="logistic", l2=0.1)
    run = trained(samples, learner="gd", l2=0.1, max_passes=20_000)
    assert run.outcome == "converged"
    assert run.weights.vector == pytest.approx(exact.weights.vector, abs=1e-3)


@pytest.mark.parametrize("order", ["cyclic", "shuffle"])
def test_each_stochastic_step_goes_down_one_samples_loss(order):
    samples = clouds(7, 10)
    run = trained(samples, learner="sgd", rate=0.1, l2=0.2, max_passes=3, order=order)
    rows = np.zeros((4, 3))
    for step in run.steps():
        x = np.append(samples.x[step.sample], 1)
        pulls = np.eye(4)[samples.labels[step.sample]] - np.exp(rows @ x) / np.exp(rows @ x).sum()
        rows = rows * (0.98, 0.98, 1) + 0.1 * np.outer(pulls, x)
        assert step.after.vector == pytest.approx(rows.ravel())
    assert run.updates == 30


@pytest.mark.parametrize(
    ("settings", "peer"),
    [
        ({"learner": "logistic", "l2": 0.05}, LogisticRegression(C=0.1, tol=1e-10)),
        ({"learner": "svm", "C": 0.5}, SVC(kernel="linear", C=0.5, tol=1e-6)),
        ({"learner": "least-squares"}, RidgeClassifier(alpha=0)),
    ],
)
def test_any_learner_against_the_rest_agrees_with_scikit_learn(settings, peer):
    samples = clouds(8, spread=2.5)
    run = trained(samples, multiclass="ovr", **settings)
    scores = OneVsRestClassifier(peer).fit(samples.x, samples.labels).decision_function(samples.x)
    assert pytest.approx(scores, abs=1e-3) == run.assess(run.weights).class_scores.T


@pytest.mark.parametrize(
    ("bias", "winner", "settled"),
    [
        (True, 1, "Their scores tie, so the largest, b, has 10⁻⁷ added to its b."),
        (False, 0, "Their scores tie, and the first wins: a."),
    ],
)
def test_classes_whose_svm_has_no_boundary_are_named_and_the_largest_wins(bias, winner, settled):
    # Each class has its mean at 0, so no w lowers the hinge loss.
    x = np.array([1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8, 9, -9])[:, None]
    samples = ClassSamples.labelled(x, [0] * 4 + [1] * 8 + [2] * 6, ("a", "b", "c"))
    run = trained(samples, learner="svm", multiclass="ovr", bias=bias)
    assert not run.w.any()
    assert run.objective == pytest.approx(2 * 18 if bias else 3 * 18)
    assert run.at(run.updates) == run.weights
    assert (run.assess(run.weights).predicted == winner).all()
    said = "w = 0 is the optimum for a, b, c: no boundary against the rest pays."
    assert learner_of(run.settings).verdict(run, None).lines == (said, settled)


@pytest.mark.parametrize("learner", ["gd", "sgd"])
def test_softmax_descent_ends_by_the_rules_of_two_classes(learner):
    samples = clouds(9, 20)
    start = Weights.from_vector(np.arange(1.0, 13.0))

    def ended(**options):
        run = extend(begin(samples, Settings(learner, max_passes=50, **options), start))
        return run.outcome, learner_of(run.settings).verdict(run, None).headline

    # Every step is rounded away, which is not to have converged.
    assert ended(rate=1e-20) == ("limit", "Stopped at the pass limit, after 50 passes.")
    # Each step multiplies w by −2.
    outcome, headline = ended(rate=1.0, l2=3.0)
    assert (outcome, headline.partition(": ")[2]) == ("diverged", "η = 1 is too large.")
