"""Runs that are extended, picked, replayed, scrubbed and refused."""

import math
from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners.runs import (
    begin,
    check,
    curve,
    extend,
    is_quick,
    pick,
    replay,
    start_weights,
)
from hyperplane_gui.maths.training import perceptron
from hyperplane_gui.maths.training.loop import LOOP
from hyperplane_gui.maths.training.settings import Settings

ZERO = Weights.zero(2)
A = Samples.of([(3, 3), (4, 3), (1, 1)], [1, 1, -1])
XOR = Samples.of([(0, 0), (0, 1), (1, 0), (1, 1)], [-1, 1, 1, -1])
ORDERS = ["cyclic", "restart", "shuffle"]


def noisy(m, places=17):
    rng = np.random.default_rng(m)
    x = rng.normal(size=(m, 2)).round(places)
    return Samples.of(x, np.where(x[:, 0] + rng.normal(size=m) / 2 > 0.2, 1, -1))


def begun(samples, **settings):
    return begin(samples, Settings(**settings), ZERO)


def record(run):
    return list(run.steps()), run.outcome, run.visits, run.weights, run.repeats


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("learner", ["perceptron", "pocket", "batch"])
@pytest.mark.parametrize("samples", [A, XOR, noisy(9, places=0), noisy(30)])
def test_one_update_at_a_time_gives_the_same_run(samples, learner, order):
    run = first = begun(samples, learner=learner, order=order, max_passes=20, rate=0.1)
    while run.outcome is None:
        run = extend(run, run.updates + 1)
    assert record(run) == record(extend(first))
    assert (first.updates, first.outcome) == (0, None)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("places", [2, 17])
def test_compiled_and_interpreted_loops_agree(monkeypatch, order, places):
    runs = []
    for chosen in LOOP.interpreted._replace(terms_per_stage=999), LOOP.fastest:
        monkeypatch.setattr(LOOP, "engine_for", lambda _, chosen=chosen: chosen)
        runs.append(record(extend(begun(noisy(300, places), order=order, max_passes=60, rate=0.3))))
    assert runs[0] == runs[1]


def test_a_long_run_can_be_read_anywhere():
    samples = noisy(5_000)
    run = extend(begun(samples, rate=0.3), 200_000)
    rows = run.log.entries(0, run.updates)
    moves = 0.3 * samples.y[rows, None] * np.column_stack([samples.x[rows], np.ones(len(rows))])
    path = np.vstack([ZERO.vector, moves]).cumsum(axis=0)
    indices = np.array([200_000, 0, 1, 256, 257, 65_536, 65_537, 150_001, 1, 131_072])
    assert np.array_equal(run.path(indices), path[indices])
    for k in indices.tolist():
        assert np.array_equal(run.counts(k), np.bincount(rows[:k], minlength=5_000))
    step, visit = run.step(150_001), run.visit(run.visit_of(150_001))
    assert visit == (step.sample, step.pass_number, step.score, 150_001, True)
    assert run.log.nbytes < 9 * run.updates
    with pytest.raises(IndexError):
        run.at(200_001)


def test_a_full_history_ends_the_run(monkeypatch):
    monkeypatch.setattr(perceptron, "MAX_BYTES", 100_000)
    run = extend(begun(noisy(5_000)))
    assert run.outcome == "limit"
    assert run.passes < 1000


def test_each_shuffled_pass_visits_every_sample_in_a_seeded_order():
    def visited(seed):
        run = extend(begun(noisy(30), order="shuffle", seed=seed, max_passes=3))
        return np.reshape([run.visit(v).sample for v in range(1, run.pass_end(3) + 1)], (3, 30))

    passes = visited(1)
    assert (np.sort(passes) == np.arange(30)).all()
    assert (passes[0] != passes[1]).any()
    assert (passes == visited(1)).all()
    assert (passes != visited(2)).any()


def test_the_pocket_stays_good_on_many_samples():
    samples = noisy(20_000)
    run = extend(begun(samples, learner="pocket", max_passes=5))
    truth = run.assess(Weights.of([1, 0], -0.2)).mistakes
    assert run.mistakes <= min(1.1 * truth, run.assess(run.at(run.updates)).mistakes)


def test_columns_in_any_memory_order_train_alike():
    samples = noisy(60_000)
    turned = Samples(np.asfortranarray(samples.x), samples.y)
    first, second = (extend(begun(some, max_passes=1)) for some in (samples, turned))
    assert first.weights == second.weights


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("learner", ["perceptron", "pocket"])
def test_a_pick_branches_a_run_and_replays(learner, order):
    first = extend(begun(noisy(30, places=1), learner=learner, order=order, max_passes=20))
    sample = int(np.flatnonzero(first.assess(first.at(5)).wrong)[-1])
    picked = pick(first, 5, sample)
    assert list(picked.steps())[:5] == list(first.steps())[:5]
    assert (picked.updates, picked.outcome, picked.picks[5:]) == (6, None, (sample,))
    assert picked.visit(picked.visits).sample == picked.step(6).sample == sample
    again = replay(first.samples, first.settings, ZERO, picked.picks, None)
    assert record(again) == record(extend(picked))


def test_weights_that_a_pick_brings_back_are_no_cycle():
    run = begun(XOR, ties="mistake")
    for sample in (3, 2, 1, 0):
        run = pick(run, run.updates, sample)
    assert run.outcome is None
    run = extend(run)
    assert run.outcome == "cycle"
    assert run.repeats >= 4


def test_bad_picks_are_refused():
    with pytest.raises(InputError, match="Sample 1 is right"):
        pick(begun(A), 0, 0)
    with pytest.raises(InputError, match="no sample 4"):
        replay(A, Settings(), ZERO, [3], 1)
    with pytest.raises(InputError, match="Only the perceptron"):
        pick(begun(A, learner="batch"), 0, 2)


@pytest.mark.parametrize("learner", ["perceptron", "pocket", "batch"])
@pytest.mark.parametrize("rate", [1e308, 1e280])
def test_overflow_is_refused(learner, rate):
    with pytest.raises(InputError, match="overflow"):
        extend(begun(A, learner=learner, rate=rate))


def test_only_small_jobs_are_quick():
    assert all(is_quick(begun(noisy(14), order=order), 200) for order in ORDERS)
    assert not is_quick(begun(noisy(100_000)), 1)
    assert not is_quick(begun(noisy(14), max_passes=10**7), None)
    assert not is_quick(begun(A, learner="svm"), 1)


def test_curves():
    run = extend(begun(A, ties="mistake"))
    indices, mistakes = curve(run, "mistakes")
    assert (indices.tolist(), mistakes.tolist()) == (list(range(8)), [3, 1, 1, 1, 2, 1, 1, 0])
    assert curve(run, "loss")[1][1] == 7
    indices, _ = curve(extend(begun(noisy(100)), 5_000), "mistakes")
    assert (indices[0], indices[-1], len(indices)) == (0, 5_000, 600)
    assert (np.diff(curve(extend(begun(noisy(100), learner="logistic")), "loss")[1]) <= 0).all()


def test_starts():
    screen, typed = Weights.of([1.5, 2], -3), Weights.of([4, 5], 6)
    assert start_weights(Settings(start="zero"), screen) == ZERO
    assert start_weights(Settings(start=typed), screen) == typed
    assert start_weights(Settings(start="screen"), screen) == screen
    assert start_weights(Settings(start="screen", bias=False), screen).values == (1.5, 2, 0)
    random = start_weights(Settings(seed=3), screen)
    assert random == start_weights(Settings(seed=3), ZERO) != start_weights(Settings(), ZERO)
    assert all(value == round(value, 2) for value in random.values)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rate": 0}, "η"),
        ({"rate": math.nan}, "η"),
        ({"rate": "1"}, "η"),
        ({"C": -1.0}, "C must"),
        ({"max_passes": 0}, "pass limit"),
        ({"seed": -1}, "seed"),
        ({"ties": "zero"}, "positive, mistake or negative"),
        ({"order": "random"}, "order"),
        ({"learner": "tree"}, "learner"),
        ({"start": "ones"}, "start"),
        ({"start": Weights.zero(3)}, "4 instead of 3"),
        ({"start": Weights.of([1, math.nan], 0)}, "finite"),
        ({"start": Weights.of([1, 1], 2), "bias": False}, "b = 2"),
    ],
)
def test_bad_settings_name_their_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        check(replace(Settings(), **changes), 2)
