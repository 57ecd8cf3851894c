"""Each claim that a perceptron's verdict makes is put to the test on small random data."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog

from hyperplane_gui.maths.separability.decision import decide
from hyperplane_gui.model.text.run_captions import verdict
from tests.scenes import run_of


def said(run):
    caption = verdict(run, decide(run.samples, run.settings.bias))
    return " ".join([caption.headline, *caption.lines])


def is_separable(x, y, bias):
    z = y[:, None] * (np.column_stack([x, np.ones(len(x))]) if bias else x)
    return linprog(np.zeros(z.shape[1]), -z, -np.ones(len(z)), bounds=(None, None)).success


def mistakes(x, y, weights, ties):
    s = x @ weights.w + weights.b
    predicted = np.where(s == 0, {"positive": 1, "negative": -1, "mistake": 0}[ties], np.sign(s))
    return int((predicted != y).sum())


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("ties", ["positive", "mistake", "negative"])
@pytest.mark.parametrize("learner", ["perceptron", "pocket", "batch"])
def test_every_claim_holds(learner, ties, bias):
    rng, claims = np.random.default_rng(0), Counter()
    for _ in range(120):
        # Small whole numbers, so that ties, repeated samples and samples at the origin are common.
        x = rng.integers(-2, 3, (rng.integers(2, 6), rng.integers(1, 3)))
        y = np.append([1, -1], rng.choice([1, -1], len(x) - 2))
        start = rng.integers(-4, 5, x.shape[1] + bias) * rng.integers(2)
        order = str(rng.choice(["cyclic", "restart", "shuffle"]))
        settings = {"learner": learner, "ties": ties, "bias": bias, "start": start, "order": order}
        run = run_of(x, y, max_passes=int(rng.choice([1, 2, 30])), **settings)
        longer, words = run_of(x, y, max_passes=300, **settings), said(run)
        left, separable = mistakes(x, y, run.weights, ties), is_separable(x, y, bias)
        converges = longer.outcome == "converged"
        touches = (x @ longer.w + longer.b == 0).any()
        fewest = min(mistakes(x, y, run.at(k), ties) for k in range(run.updates + 1))
        truths = {
            "every sample": left == 0,
            "no solution": left > 0,
            "data are separable": separable,
            "data are not separable": not separable,
            "would converge in the end": converges,
            "never converge": not converges,
            "only with a sample on the line": touches or not converges,
            "repeat for ever": not converges,
            "at the pass limit": run.passes == run.settings.max_passes,
            "best weights": left == fewest,
        }
        for claim, is_true in truths.items():
            if claim in words:
                claims[claim] += 1
                assert is_true, (words, x, y, settings)
        if stated := re.search(r"(\d+) mistakes? in", words):
            assert int(stated[1]) == left
        if bound := re.search(r"allows up to ([\d.]+)", words):
            assert run.updates <= float(bound[1])
    assert min(claims[c] for c in ("every sample", "would converge in the end", "repeat for ever"))
    assert claims[
        "never converge" if bias or ties == "mistake" else "only with a sample on the line"
    ]


def test_more_passes_can_help_on_data_that_are_not_separable():
    x, y = [1, 2, 3, 4, 5, 6, 7, 8, 9], [-1, -1, -1, -1, -1, 1, -1, 1, 1]
    short, long = (run_of(x, y, learner="pocket", start="zero", max_passes=n) for n in (1, 100))
    assert long.mistakes < short.mistakes
    assert "not separable, so it will never converge" in said(short)


def test_without_a_bias_a_tie_rule_can_let_inseparable_data_converge():
    x, y, settings = [0, 1], [1, -1], {"start": [5], "bias": False, "ties": "positive"}
    assert run_of(x, y, **settings).outcome == "converged"
    assert "only with a sample on the line" in said(run_of(x, y, max_passes=1, **settings))


def test_no_convergence_is_promised_where_rounding_swallows_the_updates():
    words = said(run_of([-1, 1], [-1, 1], start=[-1e20, 0], max_passes=5))
    assert "lost in rounding" in words
    assert "would converge" not in words


def test_a_history_that_fills_in_the_last_pass_is_not_the_pass_limit():
    run = run_of([10, 11], [-1, 1], start="zero", max_passes=100)
    assert "at the pass limit" in said(run)
    assert "history full" in said(replace(run, visited=run.visits - 1))
