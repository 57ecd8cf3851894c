"""The tables that the textbooks print."""

import math

import pytest

from hyperplane_gui import train
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners.runs import replay

A = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
FOUR = [(2, 2), (1, -2), (-2, 2), (-1, 1)], [-1, 1, -1, 1]
BITS = [(0, 0), (0, 1), (1, 0), (1, 1)]
AND = BITS, [-1, -1, -1, 1]
XOR = BITS, [-1, 1, 1, -1]
RAY = [(1, 1), (2, 2)], [-1, 1]


def book(data, **settings):
    return train(*data, **{"start": "zero", "ties": "mistake", **settings})


def states(run):
    return [step.after.values for step in run.steps()]


def samples(run):
    return [step.sample + 1 for step in run.steps()]


def test_li_hang():
    run = book(A)
    assert samples(run) == [1, 3, 3, 3, 1, 3, 3]
    assert states(run) == [
        *[(3, 3, 1), (2, 2, 0), (1, 1, -1), (0, 0, -2)],
        *[(3, 3, -1), (2, 2, -2), (1, 1, -3)],
    ]
    assert run.counts(7).tolist() == [2, 0, 5]
    assert (run.outcome, run.passes, run.mistakes) == ("converged", 6, 0)


def test_li_hang_where_zero_predicts_positive():
    run = book(A, ties="positive")
    assert samples(run) == [3, 1, 3, 3, 1, 3, 3]
    assert run.weights.values == (1, 1, -3)


def test_li_hang_with_picked_samples():
    first = book(A)
    picks = [0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]
    run = replay(first.samples, first.settings, Weights.zero(2), picks, len(picks))
    assert (run.outcome, run.weights.values) == ("converged", (2, 1, -5))
    assert (1, 0, -4) in states(run)


def test_hagan_without_bias():
    run = train([(1, 2), (-1, 2), (0, -1)], [1, -1, -1], start=(1, -0.8), bias=False)
    assert states(run) == [(2, 1.2, 0), (3, -0.8, 0), (3, 0.2, 0)]


def test_hagan_fruit():
    run = train([(1, -1, -1), (1, 1, -1)], [-1, 1], start=(0.5, -1, -0.5, 0.5))
    assert (run.updates, run.weights.values) == (3, (-0.5, 2, 0.5, -0.5))


@pytest.mark.parametrize(
    ("data", "settings", "updates", "end"),
    [
        (FOUR, {"ties": "positive"}, 3, (-2, -3, 1)),
        (FOUR, {}, 14, (-1, -4, 4)),
        (FOUR, {"ties": "negative"}, 2, (0, -1, 2)),
        (AND, {}, 18, (3, 2, -4)),
        (AND, {"rate": 0.1}, 18, (0.3, 0.2, -0.4)),
        (AND, {"rate": 1 / 3}, 18, (1, 2 / 3, -4 / 3)),
        (RAY, {}, 11, (1, 1, -3)),
        (([10, 11], [-1, 1]), {}, 445, (2, -21)),
        (([10, 12], [1, -1]), {}, 233, (-2, 21)),
    ],
)
def test_converges_as_by_hand(data, settings, updates, end):
    run = book(data, **settings)
    assert (run.outcome, run.updates, run.weights.values) == ("converged", updates, end)


def test_xor_is_a_cycle():
    run = book(XOR)
    assert (run.outcome, run.updates, run.repeats) == ("cycle", 4, 0)
    assert run.weights == Weights.zero(2)


def test_a_shuffled_run_proves_no_cycle():
    assert book(XOR, order="shuffle", max_passes=50).outcome == "limit"


def test_weights_that_rounding_holds_still_prove_no_cycle():
    assert book(RAY, start=(1e20, 1e20, 0), max_passes=5).outcome == "limit"


def test_a_ray_needs_a_bias():
    assert book(RAY, bias=False).outcome == "cycle"


def test_slow_separable_data_reach_the_limit():
    run = book(([10, 11], [-1, 1]), max_passes=100)
    assert (run.outcome, run.passes) == ("limit", 100)


def test_a_solution_found_in_the_last_pass_has_converged():
    assert book(A, max_passes=5).outcome == "converged"


def test_widest_margins():
    run = book(A, learner="svm")
    assert run.weights.values == pytest.approx((0.5, 0.5, -2))
    assert run.assess(run.weights).geometric_margin == pytest.approx(math.sqrt(2))
    assert (run.support.tolist(), run.updates, run.C) == ([0, 2], 1, None)
    square = book(([(0, 0), (0, 1), (2, 0), (2, 1)], [-1, -1, 1, 1]), learner="svm")
    assert square.weights.values == pytest.approx((1, 0, -1))


def test_logistic_regression_has_no_optimum_on_separable_data():
    run = book(A, learner="logistic")
    assert (run.outcome, run.separable, run.mistakes) == ("limit", True, 0)
