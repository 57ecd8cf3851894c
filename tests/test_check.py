"""`check` on perceptrons written as a student would, with and without slips."""

from fractions import Fraction

import numpy as np
import pytest

from hyperplane_gui import InputError, check, train

A, A_LABELS = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
BOOK = {"start": "zero", "ties": "mistake"}


def student(X, y, slip="", *, rate=1, visits=False, carry=None, passes=60):
    """The weights from zero, in exact fractions. With `carry` they are rounded at each update."""
    X, rate = [[Fraction(str(v)) for v in x] for x in X], Fraction(str(rate))
    w, b, rows, m = [0] * len(X[0]), 0, [[0] * (len(X[0]) + 1)], len(X)
    rng = np.random.default_rng(0)
    for _ in range(1 if slip == "stop" else passes):
        clean = True
        turn = {"backwards": range(m)[::-1], "shuffled": rng.permutation(m)}.get(slip, range(m))
        for i in turn:
            s, t = np.dot(w, X[i]) + b, int(y[i])
            t = max(t, 0) if slip == "labels" else t
            wrong = (s >= 0) != (t > 0) if slip == "ties" else t * s <= 0
            if wrong:
                step = rate * t * {"sign": -1, "rate": Fraction(1, 2)}.get(slip, 1)
                w = [old + step * v for old, v in zip(w, X[i], strict=True)]
                b += step * {"no bias": 0, "bias each": len(w)}.get(slip, 1)
                if carry:
                    w, b = [round(v, carry) for v in w], round(b, carry)
                clean = False
            rows += [[*w, b]] * (wrong or visits)
            if wrong and slip == "restart":
                break
        if clean:
            break
    return np.array(rows, dtype=float)


def data(seed, decimals=0):
    x = np.random.default_rng(seed).uniform(-5, 5, (14, 3)).round(decimals)
    s = x @ [2, -1, 1] + 4.5
    return x[abs(s) > 1].tolist(), np.sign(s[abs(s) > 1]).astype(int)


SLIPS = {
    "ties": "ties",
    "restart": "order",
    "backwards": "order",
    "shuffled": "order",
    "labels": "labels",
    "no bias": "bias",
    "bias each": "bias",
    "sign": "sign",
    "rate": "rate",
    "stop": "stop",
}


@pytest.mark.parametrize("visits", [False, True])
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("seed", range(4))
def test_a_right_perceptron_passes_however_it_is_written(seed, first, visits):
    X, y = data(seed, 3)
    exact = student(X, y, rate=0.3, visits=visits)
    three_digits = [[float(f"{v:.3g}") for v in row] for row in exact]
    carried = student(X, y, rate=0.3, visits=visits, carry=1)
    for W in (
        exact,
        exact.round(2),
        exact.round(1),
        exact.astype(np.float32),
        three_digits,
        carried,
    ):
        for start in ("zero", None):
            found = check(X, y, W[first:], start=start, ties="mistake", rate=0.3)
            assert (found.ok, found.update, found.slips) == (True, None, ())


@pytest.mark.parametrize("visits", [False, True])
@pytest.mark.parametrize("decimals", [0, 3])
@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_named(slip, decimals, visits):
    named = 0
    for seed in range(5):
        X, y = data(seed, decimals)
        right, W = student(X, y), student(X, y, slip, visits=visits, passes=12)
        changes = W[np.append(True, np.diff(W, axis=0).any(axis=1))]
        found = check(X, y, W.round(2), **BOOK)
        same = [np.array_equal(a, b) for a, b in zip(right, changes, strict=False)]
        if all(same) and len(right) == len(changes):
            assert found.ok
        elif not all(same) or len(changes) > len(right) or slip == "stop":
            assert found.update == [*same, False].index(False)
            assert SLIPS[slip] in [one.name for one in found.slips]
            named += len(found.slips) == 1
    assert named


def test_it_gives_the_right_arithmetic_and_claims_no_cause_for_a_wrong_sum():
    W = student(A, A_LABELS)
    W[3:, 1] += 1
    found = check(A, A_LABELS, W, **BOOK)
    assert (found.ok, found.update, found.slips) == (False, 3, ())
    assert (found.expected.values, found.found.values) == ((1, 1, -1), (1, 2, -1))
    assert "sample 3" in str(found)
    assert "w ← (2, 2) + 1 · (−1) · (1, 1) = (1, 1)" in str(found)


@pytest.mark.parametrize("seed", range(6))
def test_two_slips_or_a_lost_row_have_no_one_cause(seed):
    X, y = data(seed, 2)
    right = student(X, y)
    for W in (student(X, y, "no bias", rate=0.5, passes=4), np.delete(right, 1, axis=0)):
        found = check(X, y, W, **BOOK)
        assert (found.ok, found.slips) == (False, ())


def test_a_small_rate_is_found_from_rounded_weights():
    for seed in range(10):
        X, y = data(seed, 2)
        assert "η = 0.025" in check(X, y, student(X, y, rate=0.025).round(3), **BOOK).cause


def test_an_update_after_the_end_is_one_too_many():
    found = check(A, A_LABELS, [*student(A, A_LABELS), [4, 4, -2]], **BOOK)
    assert (found.update, found.expected) == (8, None)
    assert "too many" in str(found)


def test_b_in_the_first_column_is_noticed():
    assert "begin with b" in check(A, A_LABELS, np.roll(student(A, A_LABELS), 1, 1), **BOOK).cause


def test_a_tie_lost_to_floating_point_is_noticed():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [-1, -1, -1, 1]
    W = [np.zeros(3)]
    for x, t in list(zip(X, y, strict=True)) * 20:
        if t * (W[-1][:2] @ x + W[-1][2]) <= 0:
            W.append(W[-1] + 0.1 * t * np.append(x, 1))
    assert "Floating point" in check(X, y, W, rate=0.1, **BOOK).cause
    assert check(X, y, student(X, y, rate=0.1), rate=0.1, **BOOK).ok


def test_a_run_that_never_ends_may_stop_once_it_has_cycled():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    assert check(X, y, student(X, y, passes=7), **BOOK).ok
    assert check(X, y, student(X, y)[:3], **BOOK).slips[0].name == "stop"


@pytest.mark.parametrize(
    "keywords",
    [
        {"order": "shuffle", "seed": 3, "rate": 1 / 3, "max_passes": 4},
        {"order": "restart", "ties": "negative", "max_passes": 9},
        {"bias": False, "standardize": True, "max_passes": 5},
        {"map": "poly2", "start": "zero", "max_passes": 5},
    ],
)
def test_the_programs_own_runs_pass(keywords):
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(150, 2)), rng.integers(2, size=150)
    run = train(X, y, **keywords)
    assert check(X, y, run.path(np.arange(run.updates + 1)), **keywords).ok


@pytest.mark.parametrize(
    ("W", "keywords", "cause"),
    [
        ([1, 2, 3], {}, "a row for each step"),
        ([[1, 2]], {}, "2 numbers, but these samples need 3"),
        ([[0, 0, 0], [1, np.nan, 1]], {}, "Row 2"),
        ([[0, 0, 0]], {"learner": "svm"}, "Only the plain perceptron"),
        ([[0, 0, 0]], {"kernel": "rbf"}, "a kernel has no w"),
    ],
)
def test_bad_paths_are_refused(W, keywords, cause):
    with pytest.raises(InputError, match=cause):
        check(A, A_LABELS, W, **keywords)


@pytest.mark.parametrize("slip", ["no bias", "bias each", "sign", "rate"])
def test_a_slip_is_named_beside_another_tie_rule(slip):
    X, y = next((X, y) for X, y in map(data, range(9)) if y[0] == 1)
    found = check(X, y, student(X, y, slip, passes=12), start="zero", ties="positive")
    assert [one.name for one in found.slips] == [SLIPS[slip]]
    assert found.cause.endswith(". It also has another tie rule.")
    assert found.slips[0].settings == {"ties": "mistake"}
