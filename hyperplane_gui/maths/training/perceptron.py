"""The perceptron: on a mistake, w ← w + η·y·x and b ← b + η·y."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import is_mistake
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training import loop, pocket
from hyperplane_gui.maths.training.checks import check_overflow
from hyperplane_gui.maths.training.engine import Engine, engine_for, visit_cost
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import MAX_BYTES
from hyperplane_gui.maths.training.update_log import UpdateBlock

_TIE_LABELS = {"positive": 1, "negative": -1, "mistake": 0}
_BLOCK = 1 << 16
"""The most updates in one block of history."""
_GLANCE = 2_000


def extend(run: OnlineRun, updates: float, progress: Progress) -> OnlineRun:
    """Train on to that many updates, and then up to the next mistake or the end."""
    first_visit, cost = run.visits, visit_cost(run.samples.features)
    while run.outcome is None:
        fraction = max(run.updates / updates, run.visits / _limit(run))
        report = partial(progress, min(max(fraction, run.log.nbytes / MAX_BYTES), 1.0))
        report()
        # The job is as big as what it has cost so far, and a few passes more.
        engine = engine_for((run.visits - first_visit + 4 * len(run.samples)) * cost)
        longer = _burst(run, engine, room=int(min(updates - run.updates, _BLOCK)))
        if longer.visits == run.visits and not longer.outcome:
            break
        run = pocket.pocketed(longer, run.updates, report)
    return run


def is_quick(run: OnlineRun, updates: float) -> bool:
    m, n = run.samples.x.shape
    wanted = updates - run.updates
    # Mistakes are at most a pass apart, or two when the next pass is shuffled anew.
    visits = (wanted + 2) * m * (2 if run.settings.order == "shuffle" else 1)
    visits = min(visits, _limit(run) - run.visits)
    tries = min(wanted, visits) if run.settings.learner == "pocket" else 0
    work = visits * visit_cost(n) + tries * m
    return m * n <= 20_000 and tries <= 500 and work <= engine_for(0).burst


def pick(run: OnlineRun, at: int, picks: Sequence[int]) -> OnlineRun:
    """The first `at` updates of `run`, then one on each of `picks`, which must be mistakes."""
    for sample in picks:
        if not 0 <= sample < len(run.samples):
            raise InputError(f"There is no sample {sample + 1}.")
    kept = replace(
        run,
        log=run.log.first(at),
        picks=(*run.log.samples(0, at).tolist(), *map(int, picks)),
        bests=tuple(best for best in run.bests if best.update <= at),
        outcome=None,
        repeats=None,
    )
    run = _updated_on(kept, picks)
    rows = np.array(picks)
    scores = run.arithmetic().scores(run.arithmetic().walk(run.held(at), rows[:-1]), rows)
    right = rows[~is_mistake(scores, run.samples.y[rows], run.settings.ties)]
    if len(right):
        raise InputError(
            f"Sample {right[0] + 1} is right, so the perceptron makes no update on it."
        )
    if _some_mistake(run) is None:
        run = replace(run, outcome="converged")
    return pocket.pocketed(run, at, lambda: None)


def _limit(run: OnlineRun) -> int:
    """The last visit that the pass limit allows."""
    return int(run.settings.max_passes) * len(run.samples)


def _burst(run: OnlineRun, engine: Engine, room: int) -> OnlineRun:
    """A few milliseconds of the loop, with at most `room` updates."""
    arithmetic, order, settings = run.arithmetic(), run.order, run.settings
    n, done, laps = run.samples.features, run.visits, _laps(run)
    most_visits = int(min(engine.burst // visit_cost(n), order.lasts(done), _limit(run) - done))
    last_update = run.visit_of(run.updates)
    position = order.position(done, last_update)
    w, anchor = run.held(run.updates), _anchor(run, laps)
    updated, visited = np.empty(room, dtype=np.int32), np.empty(room, dtype=np.int32)
    marks = np.empty((room // loop.SPACING + 1, n + 1))
    status, visits, made = engine.loop(
        arithmetic.samples.x,
        arithmetic.samples.y,
        order.rows(done),
        w,
        np.full(n + 1, np.nan) if anchor is None else run.held(anchor),
        arithmetic.gain,
        arithmetic.bias,
        arithmetic.exact,
        _TIE_LABELS[settings.ties],
        settings.order == "restart",
        # Equal weights prove a cycle only if they are exact and the next lap is like the last.
        arithmetic.exact and settings.order != "shuffle",
        laps,
        position,
        last_update > done - position,
        most_visits,
        updated,
        visited,
        marks,
    )
    check_overflow(w, settings.rate)
    log = run.log
    if made:
        block = UpdateBlock(run.updates, done, updated, visited, marks)
        log = log.plus(replace(block.first(made), end=w))
    return _judged(replace(run, log=log, visited=done + visits), status)


def _judged(run: OnlineRun, status: int) -> OnlineRun:
    """`run` with its outcome, if it has ended. The mistakes on screen have the last word."""
    if status == loop.CYCLE:
        return replace(run, outcome="cycle", repeats=_anchor(run, _laps(run) - 1))
    spent = run.visits >= _limit(run) or run.log.nbytes > MAX_BYTES
    if status == loop.PAUSED and not spent:
        return run
    mistake = _some_mistake(run)
    if mistake is None:
        return replace(run, outcome="converged")
    # After a clean lap, a mistake is a score on the very edge of a tie, summed in another order.
    return replace(run, outcome="limit") if spent else _updated_on(run, [mistake])


def _some_mistake(run: OnlineRun) -> int | None:
    """A sample that the last weights get wrong. On noisy data the first few samples hold one."""
    weights, x, y = run.at(run.updates), run.samples.x, run.samples.y
    for samples in (Samples(x[:_GLANCE], y[:_GLANCE]), run.samples):
        wrong = Assessment(samples, weights, run.settings.ties).wrong
        if wrong.any():
            return int(wrong.argmax())
    return None


def _laps(run: OnlineRun) -> int:
    """How often the run has gone back to the head of its order."""
    return run.updates if run.settings.order == "restart" else run.visits // len(run.samples)


def _anchor(run: OnlineRun, laps: int) -> int | None:
    """The update whose weights the lap after `laps` is compared with. None if a pick came since."""
    lap = 1 << laps.bit_length() >> 1
    restart = run.settings.order == "restart"
    update = lap if restart else run.log.updates_by(lap * len(run.samples))
    return update if update >= len(run.picks) else None


def _updated_on(run: OnlineRun, samples: Sequence[int]) -> OnlineRun:
    """`run` with an update on each of `samples`, at the next visit that its order pays to it."""
    order, visits = run.order, [run.visit_of(run.updates)]
    for sample in samples:
        visits.append(order.next_visit(int(sample), visits[-1]))
    rows = np.array(samples, dtype=np.int32)
    with np.errstate(over="ignore", invalid="ignore"):
        walk = run.arithmetic().walk(run.held(run.updates), rows)
    check_overflow(walk, run.settings.rate)
    offsets = np.array(visits[1:]) - visits[0]
    block = UpdateBlock(run.updates, visits[0], rows, offsets, walk[: -1 : loop.SPACING].copy())
    return replace(run, log=run.log.plus(block), visited=visits[-1])
