"""Fitted models in: what is shown predicts as scikit-learn does, on every sample."""

import sys
import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import (
    LinearRegression,
    LogisticRegression,
    Perceptron,
    RidgeClassifier,
    SGDClassifier,
)
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.pipeline import make_pipeline as pipe
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    PolynomialFeatures,
    RobustScaler,
    StandardScaler,
)
from sklearn.svm import SVC, LinearSVC, NuSVC
from sklearn.tree import DecisionTreeClassifier

from hyperplane_gui import InputError, inspect, render, show, train
from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene

RNG = np.random.default_rng(1)
Z = RNG.normal(size=(90, 3))
X = Z * [1, 4, 0.5] + [0, 9, -2]
LEVEL = Z[:, 0] + Z[:, 1] ** 2 - 1 + RNG.normal(size=90) / 2
TWO = np.where(LEVEL > 0, "pass", "reject")
THREE = np.array([10, 9, 100])[np.digitize(LEVEL, [-0.8, 0.8])]
LOGISTIC = LogisticRegression()

LINEAR = [
    LOGISTIC,
    Perceptron(),
    Perceptron(fit_intercept=False),
    SGDClassifier(random_state=0),
    LinearSVC(fit_intercept=False),
    RidgeClassifier(),
    LinearDiscriminantAnalysis(),
    OneVsRestClassifier(SVC(kernel="linear")),
    OneVsRestClassifier(pipe(StandardScaler(), PolynomialFeatures(), LOGISTIC)),
    GridSearchCV(pipe(StandardScaler(), LinearSVC()), {"linearsvc__C": [0.1, 1]}, cv=2),
    pipe(StandardScaler(with_mean=False), MinMaxScaler((-1, 3)), LOGISTIC),
    pipe(RobustScaler(), MaxAbsScaler(), StandardScaler(with_std=False), Perceptron()),
    pipe(PolynomialFeatures(3), StandardScaler(), LOGISTIC),
    pipe(MinMaxScaler(), PolynomialFeatures(3, include_bias=False), RobustScaler(), LOGISTIC),
    pipe(StandardScaler(), PolynomialFeatures(3, interaction_only=True), RidgeClassifier()),
    pipe(PolynomialFeatures((2, 2)), pipe(MaxAbsScaler(), PolynomialFeatures()), LinearSVC()),
    Pipeline([("none", "passthrough"), ("last", LOGISTIC)]),
]
KERNELS = [
    SVC(),
    SVC(kernel="linear"),
    SVC(kernel="poly"),
    NuSVC(gamma="auto"),
    OneVsRestClassifier(SVC(gamma=0.3)),
    pipe(StandardScaler(), SVC(kernel="poly", degree=2, coef0=1, C=5)),
    pipe(MinMaxScaler(), RobustScaler(), SVC()),
    pipe(PolynomialFeatures(), StandardScaler(), SVC(kernel="linear")),
]


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    app = SimpleNamespace(open_window=lambda slide, **_: None)
    monkeypatch.setitem(sys.modules, "hyperplane_gui.ui.launch", app)


def fit(model, x, y):
    with warnings.catch_warnings(action="ignore"):
        return clone(model).fit(x, y)


def assert_agrees(scene, model, x, y):
    found, scores = scene.assess(), model.decision_function(x)
    ours = found.class_scores.T if scene.multiclass else found.scores
    assert ours == pytest.approx(scores, abs=1e-6 * np.abs(scores).max())
    assert found.wrong.tolist() == (model.predict(x) != np.asarray(y)).tolist()


@pytest.mark.parametrize(
    ("model", "y"),
    [*((model, TWO) for model in LINEAR + KERNELS), *((model, THREE) for model in LINEAR)],
)
def test_what_is_shown_and_saved_predicts_as_the_model_does(model, y, tmp_path):
    model = fit(model, X, y)
    view = show(X, y, model)
    assert_agrees(view.scene, model, X, y)
    assert (view.classes.tolist(), view.y.tolist()) == (model.classes_.tolist(), y.tolist())
    save_scene(tmp_path / "a.hyperplane", render(X, y, model)._slide)
    assert_agrees(load_scene(tmp_path / "a.hyperplane").scene, model, X, y)


def test_a_pipelines_weights_come_out_in_the_original_units():
    model = fit(pipe(StandardScaler(), LOGISTIC), X, TWO)
    view, facts = show(X, TWO, model, standardize=True), inspect(X, TWO, model)
    assert X @ view.w + view.b == pytest.approx(model.decision_function(X))
    assert facts["w"] == pytest.approx(view.w)
    assert (facts["positive"], facts["mistakes"]) == ("reject", (model.predict(X) != TWO).sum())


def test_high_powers_far_from_the_origin_keep_their_precision():
    x = Z[:, :2] + 2000
    model = fit(pipe(StandardScaler(), PolynomialFeatures(6), LOGISTIC), x, TWO)
    assert_agrees(show(x, TWO, model).scene, model, x, TWO)


@pytest.mark.parametrize(
    "model", [Perceptron(), SVC(kernel="linear"), OneVsRestClassifier(SVC(kernel="linear"))]
)
def test_a_score_of_exactly_0_goes_where_the_model_sends_it(model):
    model = fit(model, [[-1], [1]], [0, 1])
    x, y = [[0], [0], [1]], [0, 1, 1]
    assert model.decision_function(x)[0] == 0
    assert_agrees(show(x, y, model).scene, model, x, y)


def test_equal_scores_go_to_the_first_class():
    model = fit(Perceptron(fit_intercept=False), X, THREE)
    x, y = np.zeros((3, 3)), [100, 10, 9]
    assert_agrees(show(x, y, model).scene, model, x, y)


def test_a_score_that_only_rounding_lifts_above_0_follows_the_model_or_is_owned_up_to():
    model = fit(Perceptron(), [[0, 0], [1, 1]], [0, 1])
    model.coef_, model.intercept_ = np.array([[1.0, 1.0]]), np.array([-0.3])
    assert_agrees(
        show([[0.1, 0.2], [0, 0]], [1, 0], model).scene, model, [[0.1, 0.2], [0, 0]], [1, 0]
    )
    with pytest.warns(UserWarning, match="1 sample on the boundary"):
        show([[0.1, 0.2], [0.3, 0]], [1, 0], model)


def test_other_samples_may_lack_a_class_and_have_their_columns_in_another_order():
    pandas = pytest.importorskip("pandas")
    frame, y = pandas.DataFrame(X, columns=["a", "b", "c"]), pandas.Series(THREE, name="kind")
    model, kept = fit(pipe(StandardScaler(), LOGISTIC), frame, y), y != 9
    view = show(frame[kept][["c", "a", "b"]], y[kept], model)
    assert_agrees(view.scene, model, frame[kept], y[kept])
    assert view.scene.names.features == ("a", "b", "c")


def test_a_kernel_finds_its_support_vectors_in_any_order_and_scores_test_samples():
    x = np.vstack([X[:60], X[:20]]).astype(np.float32)
    y = np.concatenate([TWO[:60], TWO[:20]])
    model = fit(pipe(StandardScaler(), SVC()), x, y)
    facts = inspect(x[::-1], y[::-1], model, test=(X[60:], TWO[60:]))
    assert facts["mistakes"] == (model.predict(x) != y).sum()
    assert facts["test_mistakes"] == (model.predict(X[60:]) != TWO[60:]).sum()
    assert max(facts["alpha"]) == pytest.approx(1)
    with pytest.raises(InputError, match=r"others as test=\(X, y\)"):
        show(X[60:], TWO[60:], model)


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (DecisionTreeClassifier(), TWO, "DecisionTreeClassifier cannot"),
        (LinearRegression(), THREE, "LinearRegression cannot"),
        (OneVsOneClassifier(LOGISTIC), THREE, "OneVsOneClassifier cannot"),
        (OneVsRestClassifier(DecisionTreeClassifier()), THREE, "DecisionTreeClassifier cannot"),
        (OneVsRestClassifier(SVC()), THREE, "two classes only"),
        (OneVsRestClassifier(LOGISTIC), 0.1 + X.mean(axis=0) < X, "several labels"),
        (SVC(kernel="linear"), THREE, "SVC cannot.*pairs"),
        (SVC(kernel="sigmoid"), TWO, "sigmoid"),
        (SVC(kernel="poly", coef0=-1), TWO, "SVC cannot.*coef0"),
        (pipe(PCA(), LOGISTIC), TWO, "PCA cannot"),
        (pipe(MinMaxScaler(clip=True), LOGISTIC), TWO, "MinMaxScaler cannot.*clip"),
        (pipe(PolynomialFeatures(), SVC()), TWO, "PolynomialFeatures cannot"),
        (LOGISTIC, None, "LogisticRegression cannot.*not fitted"),
    ],
)
def test_anything_else_is_refused_by_name(model, y, cause):
    with pytest.raises(InputError, match=cause):
        show(X, TWO, model if y is None else fit(model, X, y))


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ((X[:, :2], TWO), {}, "2 features, but the LogisticRegression was fitted on 3"),
        ((X, THREE), {}, "but the classes are"),
        ((X, TWO), {"b": 1}, "b cannot be given with a model"),
        ((X, TWO), {"positive": "pass"}, "positive cannot"),
        ((X, TWO), {"path": [[0, 0, 0, 0]]}, "not both"),
    ],
)
def test_arguments_that_do_not_suit_the_model_are_refused(arguments, keywords, cause):
    with pytest.raises(InputError, match=cause):
        show(*arguments, fit(LOGISTIC, X, TWO), **keywords)


@pytest.mark.parametrize(
    ("y", "keywords"),
    [
        (TWO, {"learner": "pocket", "max_passes": 3, "positive": "reject", "hold_out": 0.2}),
        (THREE, {"learner": "lda", "map": "poly2", "standardize": True}),
        (TWO, {"learner": "svm", "kernel": "rbf", "C": 1, "standardize": True}),
    ],
)
def test_a_run_is_a_model_too(y, keywords):
    run = train(X, y, **keywords)
    slide = render(X, y, run)._slide
    assert (slide.bookmark.update, slide.scene.assess().mistakes) == (run.updates, run.mistakes)
    scene = show(X[::-1], y[::-1], run).scene
    assert scene.assess().wrong.tolist() == (run.predict(X) != y)[::-1].tolist()


def test_inspect_has_the_keys_of_the_command(hyperplane):
    x, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    np.savetxt("t.csv", np.column_stack([x, y]), "%d", ",")
    ours, theirs = inspect(x, y, [1, 1], -3), hyperplane.json("inspect t.csv --weights 1,1,-3")
    names = {"features", "label", "notes", "positive", "negative"}
    assert ours.keys() == theirs.keys()
    assert all(ours[key] == theirs[key] for key in ours.keys() - names)
    assert "w" not in inspect(x, y)
    with pytest.raises(TypeError, match="does not train"):
        inspect(x, y, learner="svm")
