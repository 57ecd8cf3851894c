"""Extends an `OnlineRun` with the perceptron's updates, by driving the loop in short stages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classifier.hyperplane import TIE_LABELS
from hyperplane_gui.maths.engine import Engine, visit_cost
from hyperplane_gui.maths.training import loop
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import MAX_BYTES
from hyperplane_gui.maths.training.settings import check_overflow
from hyperplane_gui.maths.training.update_log import UpdateBlock

R = TypeVar("R", bound=OnlineRun)

_BLOCK = 1 << 16
"""The most updates in one block of history."""
_FIRST_SAMPLES = 2_000
"""A search for a mistake tries this many samples before it scores them all."""


def extend(
    run: R,
    updates: float,
    progress: Progress,
    after_stage: Callable[[R, int, Callable[[], None]], R] = lambda run, before, report: run,
) -> R:
    """Train on to that many updates, and then up to the next mistake or the end.

    `after_stage(run, updates before the stage, report progress)` may add results of its own.
    """
    first_visit, cost = run.visits, visit_cost(len(run.start.w))
    products = _products(run)
    while run.outcome is None:
        fraction = max(run.updates / updates, run.visits / _limit(run))
        report = partial(progress, min(max(fraction, run.log.nbytes / MAX_BYTES), 1.0))
        report()
        # The job is as big as what it has cost so far, and a few passes more.
        terms = (run.visits - first_visit + 4 * len(run.samples)) * cost
        engine = run.arithmetic().loop.engine_for(terms)
        staged, status = _stage(run, engine, products, int(min(updates - run.updates, _BLOCK)))
        longer = _with_outcome(staged, status)
        if longer.updates > staged.updates:
            products = _products(longer)
        if longer.visits == run.visits and not longer.outcome:
            break
        run = after_stage(longer, run.updates, report)
    return run


def is_quick(run: OnlineRun, updates: float, extra_terms: float = 0) -> bool:
    """Whether `extend`, and `extra_terms` of other work, fit in one stage."""
    work = most_visits(run, updates) * visit_cost(len(run.start.w)) + extra_terms
    return (
        len(run.samples) * run.samples.features <= 20_000
        and work <= run.arithmetic().loop.engine_for(0).terms_per_stage
    )


def most_visits(run: OnlineRun, updates: float) -> float:
    """An upper bound on the visits that it takes to extend `run` to that many updates."""
    # Mistakes are at most a pass apart, or two when the next pass is shuffled anew.
    passes = (updates - run.updates + 2) * (2 if run.settings.order == "shuffle" else 1)
    return min(passes * len(run.samples), _limit(run) - run.visits)


def pick(run: R, at: int, picks: Sequence[int]) -> R:
    """The first `at` updates of `run`, then one on each of `picks`, which must be mistakes."""
    for sample in picks:
        if not 0 <= sample < len(run.samples):
            raise InputError(f"There is no sample {sample + 1}.")
    kept = replace(
        run,
        log=run.log.first(at),
        picks=(*run.arithmetic().samples_of(run.log.entries(0, at)).tolist(), *map(int, picks)),
        outcome=None,
        repeats=None,
    )
    run = _updated_on(kept, picks)
    rows = np.array(picks)
    walk = run.arithmetic().walk(run.scaled(at), run.log.entries(at, run.updates)[:-1])
    right = rows[~run.arithmetic().are_mistakes(walk, rows, run.settings.ties)]
    if len(right):
        raise InputError(
            f"Sample {right[0] + 1} is right, so the perceptron makes no update on it."
        )
    if _some_mistake(run) is None:
        run = replace(run, outcome="converged")
    return run


def _limit(run: OnlineRun) -> int:
    """The last visit that the pass limit allows."""
    return int(run.settings.max_passes) * len(run.samples)


def _products(run: OnlineRun) -> Floats:
    """What the loop keeps up to date in the dual form: each scaled score, less b."""
    if not run.arithmetic().dual:
        return np.zeros(0)
    return run.samples.products(run.scaled(run.updates)[:-1])


def _stage(run: R, engine: Engine, products: Floats, room: int) -> tuple[R, int]:
    """A few milliseconds of the loop, with at most `room` updates, and why it stopped."""
    arithmetic, order, settings = run.arithmetic(), run.order, run.settings
    n, done, sweeps = len(run.start.w), run.visits, _sweeps(run)
    budget = engine.terms_per_stage // visit_cost(n)
    if arithmetic.dual:  # The work is in the updates, and few visits sum a score.
        room, budget = min(room, 4 * budget), 16 * budget
    budget = int(min(budget, order.lasts(done), _limit(run) - done))
    last_update = run.visit_of(run.updates)
    position = order.position(done, last_update)
    # Equal weights prove a cycle only if they are exact and the next sweep is like the last.
    seeks_cycle = run.stops_at_cycle and arithmetic.exact and settings.order != "shuffle"
    w, reference = run.scaled(run.updates), _cycle_reference(run, sweeps) if seeks_cycle else None
    updated, visited = np.empty(room, dtype=np.int32), np.empty(room, dtype=np.int32)
    checkpoints = np.empty((room // loop.SPACING + 1, n + 1))
    status, visits, made = engine.run(
        arithmetic.samples.x,
        arithmetic.labels,
        run.samples.centring_error_scale,
        order.rows(done),
        w,
        np.full(n + 1, np.nan) if reference is None else run.scaled(reference),
        arithmetic.gain,
        arithmetic.bias,
        arithmetic.exact,
        products,
        run.samples.largest_value if arithmetic.dual or n == 2 else 0.0,
        TIE_LABELS[settings.ties],
        settings.order == "restart",
        seeks_cycle,
        sweeps,
        position,
        last_update > done - position,
        budget,
        updated,
        visited,
        checkpoints,
    )
    check_overflow(w, run.rate)
    log = run.log
    if made:
        block = UpdateBlock(run.updates, done, updated, visited, checkpoints)
        log = log.plus(replace(block.first(made), end=w))
    return replace(run, log=log, visited=done + visits), status


def _with_outcome(run: R, status: int) -> R:
    """`run` with its outcome, if it has ended. `Assessment` decides what is a mistake."""
    if status == loop.CYCLE:
        return replace(run, outcome="cycle", repeats=_cycle_reference(run, _sweeps(run) - 1))
    spent = run.visits >= _limit(run) or run.log.nbytes > MAX_BYTES
    if status == loop.PAUSED and not spent:
        return run
    mistake = _some_mistake(run)
    if mistake is None:
        return replace(run, outcome="converged")
    # After a clean sweep, a mistake is a score on the very edge of a tie, summed in another order.
    return replace(run, outcome="limit") if spent else _updated_on(run, [mistake])


def _some_mistake(run: OnlineRun) -> int | None:
    """A sample that the last weights get wrong. On noisy data the first few samples hold one."""
    weights = run.at(run.updates)
    for samples in (run.samples.at(slice(_FIRST_SAMPLES)), run.samples):
        wrong = assessment_of(samples, weights, run.settings.ties).wrong
        if wrong.any():
            return int(wrong.argmax())
    return None


def _sweeps(run: OnlineRun) -> int:
    """How often the run has gone back to the first sample of its order."""
    return run.updates if run.settings.order == "restart" else run.visits // len(run.samples)


def _cycle_reference(run: OnlineRun, sweeps: int) -> int | None:
    """The update whose weights the next sweep is compared with. None if a pick came since."""
    sweep = 1 << sweeps.bit_length() >> 1
    restart = run.settings.order == "restart"
    update = sweep if restart else run.log.updates_by(sweep * len(run.samples))
    return update if update >= len(run.picks) else None


def _updated_on(run: R, samples: Sequence[int]) -> R:
    """`run` with an update on each of `samples`, at that sample's next visit in the order."""
    order, visits = run.order, [run.visit_of(run.updates)]
    for sample in samples:
        visits.append(order.next_visit(int(sample), visits[-1]))
    with np.errstate(over="ignore", invalid="ignore"):
        arithmetic, scaled = run.arithmetic(), run.scaled(run.updates)
        entries = arithmetic.entries(scaled, np.array(samples, dtype=np.int32))
        walk = arithmetic.walk(scaled, entries)
    check_overflow(walk, run.rate)
    offsets = np.array(visits[1:]) - visits[0]
    block = UpdateBlock(run.updates, visits[0], entries, offsets, walk[: -1 : loop.SPACING].copy())
    return replace(run, log=run.log.plus(block), visited=visits[-1])
