from fractions import Fraction

import numpy as np
import pytest

from hyperplane_gui.maths.classifier.hyperplane import Weights, is_mistake, project, score, scores
from hyperplane_gui.maths.classifier.samples import Samples


def test_the_worked_projection():
    dropped = project(np.array([3.0, 4.0]), Weights.of([3, 4], -5))
    assert (dropped.score, dropped.alpha, dropped.distance) == (20, 0.8, 4)
    assert dropped.foot == pytest.approx([0.6, 0.8])
    assert dropped.d == pytest.approx([2.4, 3.2])


def test_with_no_w_there_is_nothing_to_project_onto():
    assert project(np.ones(2), Weights.of([0, 0], -2)) is None


@pytest.mark.parametrize("beta", [1e-200, -3, 0.5, 1e200])
def test_the_foot_lies_on_the_boundary_and_scale_leaves_it_alone(beta):
    rng = np.random.default_rng(0)
    for features in rng.integers(1, 6, size=50):
        x, weights = rng.normal(size=features), Weights.from_vector(rng.normal(size=features + 1))
        dropped, scaled = project(x, weights), project(x, weights.scaled(beta))
        assert weights.w @ dropped.foot + weights.b == pytest.approx(0, abs=1e-12)
        assert dropped.distance == pytest.approx(np.linalg.norm(x - dropped.foot))
        assert scaled.distance == pytest.approx(dropped.distance)
        assert scaled.foot == pytest.approx(dropped.foot)
        assert scaled.score / beta == pytest.approx(dropped.score)


def test_equal_weights_put_the_line_through_quadrants_two_and_four():
    weights = Weights.of([2, 2], 0)
    assert score(np.array([-1.0, 1.0]), weights) == 0
    assert score(np.array([1.0, 1.0]), weights) > 0


@pytest.mark.parametrize("features", [1, 2, 5, 40])
def test_scores_have_the_sign_that_fractions_give(features):
    rng = np.random.default_rng(features)
    x, w = rng.integers(-9, 10, size=(3000, features)), rng.integers(-9, 10, size=features)
    b = Fraction(-int(x[0] @ w), 100)
    found = scores(Samples.of(x / 10, np.ones(3000)), Weights.of(w / 10, float(b)))
    assert np.sign(found).tolist() == np.sign(x @ w - x[0] @ w).tolist()


def test_a_small_score_is_not_a_tie():
    samples = Samples.of([[1e-20, 0], [1e9, 1e9]], [1, 1])
    assert scores(samples, Weights.of([1, -1], 0)).tolist() == [1e-20, 0]


@pytest.mark.parametrize(
    ("ties", "on_the_line"),
    [("positive", [False, True]), ("mistake", [True, True]), ("negative", [True, False])],
)
def test_tie_rules(ties, on_the_line):
    wrong = is_mistake(np.array([1.0, 1, -1, -1, 0, 0]), np.array([1, -1] * 3), ties)
    assert wrong.tolist() == [False, True, True, False, *on_the_line]


def test_weights_are_values():
    weights = Weights.of([3, 4], 12)
    assert weights.norm == 5
    assert {weights.replaced({2: 0}), Weights.of([-3, -4], 0).scaled(-1)} == {Weights((3, 4, 0))}
    assert str(Weights.zero(1).scaled(-1).values) == "(0.0, 0.0)"
