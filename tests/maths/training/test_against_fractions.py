"""Every learner that a student can follow by hand, against the same in exact fractions."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hyperplane_gui import train

PASSES = 12
examples = settings(max_examples=150, deadline=None, derandomize=True, database=None)
tenths = st.integers(-6, 6).map(lambda k: Fraction(k, 10))


@st.composite
def problems(draw):
    m, n, bias = draw(st.integers(1, 8)), draw(st.integers(1, 3)), draw(st.booleans())
    vectors = st.lists(tenths, min_size=n, max_size=n)
    return {
        "z": [[*draw(vectors), int(bias)] for _ in range(m)],
        "y": [draw(st.sampled_from([1, -1])) for _ in range(m)],
        "start": [*draw(vectors), draw(tenths) * bias],
        "rate": Fraction(draw(st.sampled_from(["1", "0.1", "0.25", "0.3", "0.007", "20"]))),
        "ties": draw(st.sampled_from(["positive", "mistake", "negative"])),
    }


def floats(values):
    return tuple(map(float, values))


def trained(problem, **more):
    return train(
        [floats(z[:-1]) for z in problem["z"]],
        problem["y"],
        start=floats(problem["start"]),
        rate=float(problem["rate"]),
        ties=problem["ties"],
        bias=bool(problem["z"][0][-1]),
        max_passes=PASSES,
        **more,
    )


def score(problem, w, i):
    return sum(a * b for a, b in zip(w, problem["z"][i], strict=True))


def mistakes(problem, w):
    def predicted(s):
        return np.sign(s) if s else {"positive": 1, "negative": -1, "mistake": 0}[problem["ties"]]

    return [i for i, y in enumerate(problem["y"]) if predicted(score(problem, w, i)) != y]


def updated(problem, w, i):
    pull = problem["rate"] * problem["y"][i]
    return [a + pull * b for a, b in zip(w, problem["z"][i], strict=True)]


def by_hand(problem, order):
    """(sample, score, whether it updates, weights after) for each visit up to the pass limit."""
    w, i, m = problem["start"], 0, len(problem["y"])
    for _ in range(PASSES * m):
        s, wrong = score(problem, w, i), i in mistakes(problem, w)
        w = updated(problem, w, i) if wrong else w
        yield i, s, wrong, w
        i = 0 if wrong and order == "restart" else (i + 1) % m


@examples
@given(problems(), st.sampled_from(["cyclic", "restart"]))
def test_perceptron(problem, order):
    run, hand = trained(problem, order=order), list(by_hand(problem, order))
    visits = [run.visit(v) for v in range(1, run.visits + 1)]
    assert [(v.sample, v.score, v.updated) for v in visits] == [
        (i, float(s), wrong) for i, s, wrong, _ in hand[: run.visits]
    ]
    assert [(step.sample, step.score, step.after.values) for step in run.steps()] == [
        (i, float(s), floats(w)) for i, s, wrong, w in hand[: run.visits] if wrong
    ]
    assert (run.outcome == "converged") == (not mistakes(problem, hand[-1][-1]))
    assert (run.outcome == "converged") == (run.mistakes == 0)
    if run.outcome == "cycle":
        assert run.repeats < run.updates
        assert run.at(run.repeats) == run.weights


@examples
@given(problems())
def test_pocket(problem):
    run = trained(problem, learner="pocket")
    path = [problem["start"], *(w for *_, wrong, w in by_hand(problem, "cyclic") if wrong)]
    counts = [len(mistakes(problem, w)) for w in path]
    for k in range(run.updates + 1):
        assert run.pocket(k).values == floats(path[np.argmin(counts[: k + 1])])
    assert run.mistakes == min(counts)


@examples
@given(problems())
def test_batch(problem):
    run, w = trained(problem, learner="batch"), problem["start"]
    for step in run.steps():
        for i in mistakes(problem, w):
            w = updated(problem, w, i)
        assert step.after.values == floats(w)
    assert (run.outcome == "converged") == (not mistakes(problem, w))
    assert run.outcome != "limit" or run.updates == PASSES
