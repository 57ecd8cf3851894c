"""Standardising and other changes of units alter no verdict."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import begin, extend
from hyperplane_gui.maths.separability import rational
from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.maths.solvers.logistic import descend
from hyperplane_gui.maths.solvers.svm import fit_svm
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.maths.weight_space.cone import Cone


def standardized(samples, centre=True):
    return Standardization.of(samples.x, centre).mapped_samples(samples)


def separable_by_linear_program(x, y, bias):
    z = np.c_[x, np.full(len(x), bias)] * y[:, None]
    return linprog(np.zeros(z.shape[1]), -z, -np.ones(len(z)), bounds=(None, None)).status == 0


def in_other_units(grid, rng, shift=True):
    """Whole numbers, each column moved and given another decimal point, as they would be typed."""
    n = grid.shape[1]
    moved = grid * rng.integers(1, 9, n) + shift * rng.choice([0, 17, 20240101, 10**9], n)
    powers = rng.integers(-6, 4, n)
    return np.array(
        [[float(f"{v}e{p}") for v, p in zip(row, powers, strict=True)] for row in moved]
    )


def small_problem(rng, features):
    count = rng.integers(3, 2 * features + 3)
    return rng.integers(-2, 3, (count, features)), np.r_[1, -1, rng.choice([-1, 1], count - 2)]


def collinear_triple(rng):
    grid = rng.integers(-9, 9, 2) + np.outer([0, 1, rng.integers(2, 6)], rng.integers(1, 5, 2))
    return Samples.of(in_other_units(grid, rng), [1, -1, 1])


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("features", [1, 2, 3, 10])
def test_no_change_of_units_alters_the_verdict_and_no_hard_margin_has_a_mistake(features, bias):
    rng = np.random.default_rng(features)
    for _ in range(40 if features < 10 else 8):
        grid, y = small_problem(rng, features)
        expected = separable_by_linear_program(grid, y, bias)
        given = Samples.of(in_other_units(grid, rng, shift=bias), y)
        for samples in given, standardized(given, centre=bias):
            verdict = decide(samples, bias)
            assert verdict.separable == expected
            assert (verdict.mistake_bound is not None) == expected
            assert descend(samples, Weights.zero(features), bias, 1).separable == expected
            if expected:
                fit = fit_svm(samples, bias=bias)
                assert fit.C is None
                assert (scores(samples, fit.weights) * y).min() == pytest.approx(1, abs=1e-3)


def test_with_the_bias_off_after_centring_the_boundary_passes_through_the_mean():
    rng = np.random.default_rng(0)
    for _ in range(150):
        grid, y = small_problem(rng, 2)
        expected = separable_by_linear_program(len(grid) * grid - grid.sum(axis=0), y, bias=False)
        samples = standardized(Samples.of(in_other_units(grid, rng), y))
        assert decide(samples, bias=False).separable == expected


def test_collinear_triples_meet_at_the_middle_one_and_have_no_solutions_to_draw():
    rng = np.random.default_rng(0)
    for _ in range(200):
        samples = standardized(collinear_triple(rng))
        verdict = decide(samples)
        assert not verdict.separable
        assert verdict.meeting == pytest.approx(samples.x[1], abs=1e-6)
        assert Cone(samples).empty
    assert fit_svm(samples).C == 1


def test_real_solutions_are_still_drawn():
    rng = np.random.default_rng(1)
    for _ in range(100):
        grid, y = small_problem(rng, 2)
        samples = standardized(Samples.of(in_other_units(grid, rng), y))
        assert Cone(samples).empty != separable_by_linear_program(grid, y, bias=True)


def test_a_gap_that_standardising_closes_is_still_a_gap():
    given = Samples.of([[1e-20], [2e-20], [1], [2]], [-1, 1, 1, 1])
    samples = standardized(given)
    assert samples.x[0] == samples.x[1]
    verdict = decide(samples)
    deviation = Fraction(samples.standardization.deviation[0])
    assert (verdict.separable, verdict.widest) == (True, None)
    assert verdict.max_margin == pytest.approx(
        float(Fraction(1, 2 * 10**20) / deviation), abs=0, rel=1e-12
    )


@pytest.mark.parametrize("units", [lambda samples: samples, standardized])
def test_a_hard_margin_that_floats_cannot_hold_is_refused(units):
    samples = units(Samples.of([[0.1, 0.7], [0.2, 0.8000000000000002], [0.3, 0.9]], [1, -1, 1]))
    assert decide(samples).separable
    with pytest.raises(InputError, match="separable, but by a gap"):
        fit_svm(samples)
    assert fit_svm(samples, C=1).C == 1


def test_standardised_one_hot_columns_need_no_fractions(monkeypatch):
    monkeypatch.setattr(rational, "EFFORT", 0)
    rng = np.random.default_rng(0)
    x = np.c_[rng.normal(size=(400, 20)), np.eye(5)[rng.integers(5, size=400)]]
    assert not decide(standardized(Samples.of(x, rng.choice([-1, 1], 400)))).separable


def test_a_tie_by_hand_is_a_tie_after_standardising():
    samples = standardized(Samples.of([[1000.1], [1000.3], [1000.8]], [-1, 1, 1]))
    weights = samples.standardization.mapped_weights(Weights((1.0, -1000.3)))
    assert np.sign(scores(samples, weights)).tolist() == [-1, 0, 1]


@pytest.mark.parametrize("learner", ["perceptron", "pocket", "batch"])
def test_no_perceptron_converges_on_a_gap_that_is_only_rounding(learner):
    rng = np.random.default_rng(0)
    settings = replace(Settings(), learner=learner, ties="mistake", max_passes=20)
    for _ in range(30):
        samples = standardized(collinear_triple(rng))
        (u, v), on_the_line = samples.x[2] - samples.x[0], samples.x[[0, 1]].mean(axis=0)
        for sign in -1, 1:
            start = Weights.of([v, -u], u * on_the_line[1] - v * on_the_line[0]).scaled(sign)
            assert extend(begin(samples, settings, start)).outcome != "converged"
