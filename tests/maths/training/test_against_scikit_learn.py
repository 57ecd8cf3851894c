import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.svm import SVC

from hyperplane_gui import train


def noisy(m, n):
    rng = np.random.default_rng(m)
    x = rng.normal(size=(m, n))
    return x, np.where(x.sum(axis=1) + rng.normal(size=m) > 0.3, 1, -1)


def weights(model):
    return (*model.coef_[0], *np.atleast_1d(model.intercept_))


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("m", "n"), [(50, 1), (200, 5), (60_000, 2), (3_000, 50)])
def test_perceptron(m, n, bias):
    x, y = noisy(m, n)
    run = train(x, y, start="zero", ties="mistake", rate=0.3, max_passes=10, bias=bias)
    theirs = Perceptron(tol=None, shuffle=False, eta0=0.3, max_iter=10, fit_intercept=bias)
    assert run.weights.values == pytest.approx(weights(theirs.fit(x, y)), abs=1e-9)


def test_logistic_regression():
    x, y = noisy(300, 3)
    run = train(x, y, learner="logistic")
    theirs = LogisticRegression(C=1e12, tol=1e-10).fit(x, y)
    assert run.outcome == "converged"
    assert run.weights.values == pytest.approx(weights(theirs), abs=1e-4)


def test_soft_margin():
    x, y = noisy(200, 2)
    run = train(x, y, learner="svm", C=0.5)
    theirs = SVC(kernel="linear", C=0.5, tol=1e-8).fit(x, y)
    assert run.weights.values == pytest.approx(weights(theirs), abs=1e-4)
    assert set(run.support) == set(theirs.support_)
