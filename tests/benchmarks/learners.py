"""`hyperplane_gui.train` beside scikit-learn."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from hyperplane_gui import train
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.terms.term_map import TermMap
from tests.benchmarks.rows import Row, described, side_by_side
from tests.benchmarks.stage import data

_COUNT = 100_000
_PERCEPTRON = {"start": "zero", "ties": "mistake", "max_passes": 10}


def rows():
    yield from _linear()
    yield from _kernel()
    yield from _mapping()


def _kernel():
    """Each fit has new samples, so that it finds no Gram matrix at hand."""
    for count in (500, 5_000):
        ours, theirs = ([data(count, True, seed=seed) for seed in range(4)] for _ in range(2))
        times = side_by_side(
            lambda sets=ours: train(*sets.pop(), learner="svm", kernel="rbf", gamma=0.5, C=1),
            lambda sets=theirs: SVC(gamma=0.5).fit(*sets.pop()),
            repeats=3,
        )
        yield Row(
            "RBF SVM from zero", described(count, True), times[0], peer=times[1], least_ratio=2
        )


def _mapping():
    samples = Samples.of(*data(1_000_000, True))
    ours, peer = side_by_side(
        partial(TermMap.parse("poly6", "ab").mapped_samples, samples),
        partial(PolynomialFeatures(6, include_bias=False).fit_transform, samples.x),
        repeats=5,
    )
    yield Row("poly6 terms", described(len(samples), True), ours, peer=peer, least_ratio=2)


def _linear():
    perceptron = Perceptron(tol=None, shuffle=False, max_iter=10)
    cases = [
        ("perceptron", 2, True, _PERCEPTRON, perceptron, 3),
        ("perceptron", 2, False, _PERCEPTRON, perceptron, 3),
        ("perceptron", 50, True, _PERCEPTRON, perceptron, 2),
        ("perceptron", 50, False, _PERCEPTRON, perceptron, 2),
        ("svm", 2, False, {}, SVC(kernel="linear", C=1e8), 10),
        ("logistic", 2, True, {}, LogisticRegression(C=np.inf), 2),
        ("logistic", 2, False, {}, LogisticRegression(C=np.inf), 2),
    ]
    for learner, features, noisy, settings, model, ratio in cases:
        x, y = data(_COUNT, noisy, features)
        if learner == "perceptron" and not noisy:
            # With no gap it cannot converge early, so both sides make all ten passes.
            x = data(_COUNT, True, features)[0]
            y = np.where(x[:, 0] + 0.7 * x[:, 1] > 0.3, 1, -1)
        ours, peer = side_by_side(
            partial(train, x, y, learner=learner, **settings), partial(model.fit, x, y)
        )
        work = f"{learner}, {features} features"
        yield Row(work, described(_COUNT, noisy), ours, peer=peer, least_ratio=ratio)
