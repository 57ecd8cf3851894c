"""`hyperplane_gui.train` beside scikit-learn."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.svm import SVC

from hyperplane_gui import train
from tests.benchmarks.rows import Row, described, side_by_side
from tests.benchmarks.stage import data

_COUNT = 100_000
_PERCEPTRON = {"start": "zero", "ties": "mistake", "max_passes": 10}


def rows():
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
