"""Every flag as a Python keyword, and a run that predicts."""

import copy
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from hyperplane_gui import InputError, render, show, train
from hyperplane_gui.call import KEYWORDS
from hyperplane_gui.cli.arguments import parse
from hyperplane_gui.keywords import Keywords

RNG = np.random.default_rng(0)
X, NEW = (RNG.normal(size=(m, 2)).round(3) * [1, 30] + [0, 100] for m in (80, 50))
LEVEL = X[:, 0] + (X[:, 1] - 100) / 30 + RNG.normal(size=80)
Y = np.where(LEVEL > 0, "pass", "reject")
THREE = np.array([10, 20, 30])[np.digitize(LEVEL, [-0.8, 0.8])]


def test_every_data_model_and_training_flag_is_a_keyword():
    about_files = {"file", "label", "labels", "test_labels", "steps", "save", "json", "weights"}
    about_files.add("slide")
    assert vars(parse(["train", "a.csv"])[1]).keys() - about_files == set(KEYWORDS)
    assert Keywords.__annotations__.keys() == set(KEYWORDS)
    with pytest.raises(TypeError, match="Try hold_out"):
        train(X, Y, holdout=0.2)


@pytest.mark.parametrize(
    "keywords",
    [
        {"hold_out": 0.3, "seed": 4, "standardize": True, "learner": "pocket", "max_passes": 9},
        {"hold_out": 0.2, "positive": "pass", "map": "poly2", "learner": "lda"},
        {"hold_out": 0.5, "kernel": "rbf", "gamma": 0.5, "standardize": True, "learner": "svm"},
    ],
)
def test_python_and_the_command_line_agree(hyperplane, monkeypatch, keywords):
    np.savetxt("t.csv", np.column_stack([X, Y]), "%s", ",")
    flags = [f"--{name.replace('_', '-')} {value}" for name, value in keywords.items()]
    found = hyperplane.json("train t.csv " + " ".join(flags).replace(" True", ""))
    run = train(X, Y, **keywords)
    for key in found.keys() & {"w", "b", "alpha", "original_w", "original_b", "updates"}:
        assert getattr(run, key) == (found[key] and pytest.approx(found[key]))
    assert (run.test_samples, run.test_mistakes) == (found["test_samples"], found["test_mistakes"])
    assert (run.predict(X) != Y).sum() == run.mistakes + run.test_mistakes

    app = SimpleNamespace(open_window=lambda slide, **_: None)
    monkeypatch.setitem(sys.modules, "hyperplane_gui.ui.launch", app)
    assert show(X, Y, **keywords).scene.settings == run.settings
    assert render(X, Y, **keywords)._slide.scene.weights == run.weights


LOGISTIC = {"learner": "logistic", "l2": 1 / 80}


@pytest.mark.parametrize(
    ("y", "keywords", "steps"),
    [
        (Y, LOGISTIC, [StandardScaler(), LogisticRegression(tol=1e-10)]),
        (THREE, LOGISTIC, [StandardScaler(), LogisticRegression(tol=1e-10)]),
        (
            Y == "pass",
            LOGISTIC | {"map": "poly2"},
            [
                PolynomialFeatures(include_bias=False),
                StandardScaler(),
                LogisticRegression(tol=1e-10),
            ],
        ),
        (
            Y,
            {"learner": "svm", "kernel": "rbf", "C": 1},
            [StandardScaler(), SVC(gamma=1, tol=1e-9)],
        ),
    ],
)
def test_a_run_predicts_as_scikit_learn_does(y, keywords, steps):
    run, peer = train(X, y, standardize=True, **keywords), make_pipeline(*steps).fit(X, y)
    sign = -1 if y is Y else 1  # "pass" is +1, though it sorts first.
    assert run.classes.tolist() == peer.classes_.tolist()[::sign]
    assert run.decision_function(NEW) == pytest.approx(sign * peer.decision_function(NEW), abs=1e-3)
    assert copy.copy(run).predict(NEW).tolist() == peer.predict(NEW).tolist()


def test_the_original_weights_score_x_as_given():
    run = train(X, Y, standardize=True, learner="logistic")
    assert NEW @ run.original_w + run.original_b == pytest.approx(run.decision_function(NEW))
    assert run.w.tolist() != run.original_w.tolist()


@pytest.mark.parametrize(("ties", "label"), [("positive", 7), ("negative", 3)])
def test_a_score_of_0_follows_the_tie_rule(ties, label):
    run = train([-1, 1], [3, 7], start=[1, 0], ties=ties)
    assert run.predict([-2, 0, 2]).tolist() == [3, label, 7]


def test_test_arrays_are_read_like_the_first():
    wide = np.column_stack([np.ones(80), X[:, ::-1]])
    chosen = {"features": [2, 1], "transpose": True, "positive": 10, "negative": 30}
    run = train(wide[:50].T, THREE[:50], test=(wide[50:].T, THREE[50:]), learner="lda", **chosen)
    used, first = THREE != 20, np.arange(80) < 50
    plain = train(X[used & first], THREE[used & first] == 10, learner="lda")
    assert run.weights == plain.weights
    assert run.classes.tolist() == [30, 10]
    wrong = plain.predict(X[used & ~first]) != (THREE[used & ~first] == 10)
    assert (run.test_samples, run.test_mistakes) == (len(wrong), wrong.sum())
    assert set(train(X, THREE, positive=30, learner="lda").predict(X)) == {30, "not 30"}


def test_a_data_frames_columns_are_matched_by_name():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(X, columns=["a", "b"])
    run = train(frame, pandas.Series(Y), test=(frame[["b", "a"]], Y), learner="lda")
    assert run.test_mistakes == run.mistakes
    with pytest.raises(InputError, match="no column 'b'"):
        run.predict(frame[["a"]])


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"test": X}, "a pair"),
        ({"test": (X[:, :1], Y)}, "1 feature, but the training samples have 2"),
        ({"test": (X, THREE)}, "y has 10, 20, 30, but the classes are"),
        ({"test": (X, Y), "hold_out": 0.2}, "not both"),
        ({"hold_out": 0.2, "seed": -1}, "seed"),
        ({"positive": "yes"}, "is not in y"),
        ({"features": [2]}, "places from 0 to 1"),
    ],
)
def test_bad_keywords_are_refused(keywords, cause):
    with pytest.raises(InputError, match=cause):
        train(X, Y, **keywords)
