"""The SVM in weight space: the feasible region, the contours of the slack, and the path over C."""

import numpy as np
import pytest
from sklearn.svm import SVC

from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import BOX_EDGE
from hyperplane_gui.maths.solvers.svm import fit_svm
from hyperplane_gui.maths.solvers.svm_path import svm_path
from hyperplane_gui.maths.weight_space.slack import within_slack
from hyperplane_gui.maths.weight_space.slices import slice_through


def clouds(seed, apart, features=2):
    rng, y = np.random.default_rng(seed), np.resize([1, -1], 24)
    return Samples.of(rng.uniform(-1, 1, (24, features)) + apart * y[:, None] + seed % 3, y)


@pytest.mark.parametrize("features", [1, 2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_shortest_feasible_point_of_the_best_slice_is_the_answer(seed, features):
    samples = clouds(seed, 1.2, features)
    best = fit_svm(samples).weights
    slice_ = slice_through(samples, best, (0, 1), "positive")
    assert slice_.shortest_feasible == pytest.approx(best.vector[:2], abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_the_polygon_holds_just_the_weights_with_no_more_slack(seed):
    samples, box = clouds(seed, 0.3), Box(-3, 3, -3, 3)
    lines = slice_through(samples, fit_svm(samples).weights, (0, 1), "positive").lines()
    points = np.random.default_rng(seed).uniform(-3, 3, (500, 2))
    slack = np.maximum(1 - points @ lines[:2] - lines[2], 0).sum(axis=1)
    total = np.quantile(slack, 0.1)
    polygon = within_slack(lines, total, box, 1e-9)
    sides = polygon.sides[:, polygon.edges != BOX_EDGE]
    assert ((points @ sides[:2] + sides[2] > 0).all(axis=1) == (slack < total)).all()


def test_the_path_is_scikit_learns_and_ends_at_the_hard_margin():
    samples = clouds(1, 0.7)
    path = svm_path(samples, True)
    for C, weights in list(zip(path.prices, path.weights, strict=True))[::6]:
        peer = SVC(kernel="linear", C=C, tol=1e-9).fit(samples.x, samples.y)
        assert weights[:2] == pytest.approx(peer.coef_[0], abs=1e-4)
    assert path.prices[-1] < 1000
    assert path.weights[-1] == pytest.approx(fit_svm(samples).weights.vector, abs=1e-6)
    assert (np.diff(np.hypot(*path.weights[:, :2].T)) > -1e-6).all()
