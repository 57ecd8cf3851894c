import numpy as np
import pytest
from sklearn.decomposition import PCA

from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.plane import edge_on, feature_plane


def scene(features, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 1, (80, features)) * 0.7 ** np.arange(features)
    return Samples.of(x, rng.choice([-1, 1], 80)), Weights.from_vector(
        rng.normal(size=features + 1)
    )


@pytest.mark.parametrize("features", [3, 4, 30, 1000])
def test_edge_on_shows_true_distances_against_the_widest_direction(features):
    samples, weights = scene(features)
    plane = edge_on(samples, weights, None, steady=False, cache=Cache())
    across, up = plane.locate(samples.x).T
    assert up == pytest.approx((samples.x @ weights.w + weights.b) / weights.norm)
    feet = samples.x - np.outer(up, weights.w / weights.norm)
    assert across.var(ddof=1) == pytest.approx(
        PCA(1, svd_solver="full").fit(feet).explained_variance_[0]
    )
    assert plane.line(weights) == pytest.approx([0, weights.norm, 0], abs=1e-9)


def test_a_steady_view_moves_no_more_than_the_boundary():
    samples, weights = scene(5)
    plane = edge_on(samples, weights, None, steady=False, cache=Cache())
    for step in np.random.default_rng(1).normal(0, 0.02, (200, 6)):
        weights = Weights.from_vector(weights.vector + step)
        last, plane = plane, edge_on(samples, weights, plane, steady=True, cache=Cache())
        across, up = np.linalg.norm(plane.basis - last.basis, axis=1)
        assert across <= up + 1e-9


@pytest.mark.parametrize("rows", [0, 1])
def test_edge_on_needs_neither_samples_nor_a_boundary(rows):
    samples = Samples.of(np.ones((rows, 3)), [1] * rows)
    for weights in (Weights.zero(3), Weights.of([1, 0, 0], 0)):
        basis = edge_on(samples, weights, None, steady=False, cache=Cache()).basis
        assert basis @ basis.T == pytest.approx(np.eye(2))


def test_turning_in_a_cut_keeps_the_pivot_the_norm_and_the_other_weights():
    samples, weights = scene(4)
    plane, pivot = feature_plane(samples, (1, 3)), np.array([0.5, -1.0])
    turned = plane.turned(weights, pivot, np.array([3.0, 4.0]))
    assert turned.norm == pytest.approx(weights.norm)
    assert turned.w[1] / turned.w[3] == pytest.approx(0.75)
    assert (turned.w[[0, 2]] == weights.w[[0, 2]]).all()
    middle = samples.x.mean(axis=0)
    assert turned.w @ [middle[0], 0.5, middle[2], -1.0] + turned.b == pytest.approx(0)
