"""The run of stochastic gradient descent: a few checkpoints, between which it is replayed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import TIE_LABELS, Weights, scores
from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.engine import Engine, visit_cost
from hyperplane_gui.maths.training import sgd_loop
from hyperplane_gui.maths.training.gradient import DescentRun, Limits, safe_sample_rate
from hyperplane_gui.maths.training.loop import SPACING
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome, Step, Visit, require_between
from hyperplane_gui.maths.training.settings import Settings

_OUTCOMES: dict[int, Outcome] = {sgd_loop.CONVERGED: "converged", sgd_loop.DIVERGED: "diverged"}


class Checkpoints(NamedTuple):
    """The weights (k, n + 1) after some numbers of visits (k,), and the updates made by then."""

    visits: Ints
    updates: Ints
    weights: Floats


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SgdRun(DescentRun):
    """A visit is an update unless the sample's loss is flat there and there is no penalty."""

    order: VisitOrder
    checkpoints: Checkpoints
    """The first is the start, and the last is the end so far."""
    pass_start: Floats
    """The weights as the pass in progress began."""
    limits: Limits | None = None
    """Found when it is first extended, since that reads every sample."""

    @classmethod
    def begin(cls, samples: Samples, settings: Settings, start: Weights) -> Self:
        none = np.zeros(1, dtype=np.int64)
        return cls(
            samples,
            settings,
            start,
            safe_rate=safe_sample_rate(samples, settings),
            order=VisitOrder(settings.order, len(samples), int(settings.seed)),
            checkpoints=Checkpoints(none, none, start.vector[None]),
            pass_start=start.vector,
        )

    @property
    def updates(self) -> int:
        return int(self.checkpoints.updates[-1])

    @property
    def visits(self) -> int:
        return int(self.checkpoints.visits[-1])

    @property
    def pass_length(self) -> int:
        return max(len(self.samples), 1)

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices, dtype=np.int64)
        require_between(0, self.updates, "update", indices.min(initial=0), indices.max(initial=0))
        known = self.checkpoints
        after = known.updates.searchsorted(indices)
        path = known.weights[after]
        between = known.updates[after] != indices
        for end in np.unique(after[between]).tolist():
            rows, replayed = between & (after == end), self._replayed(end)
            path[rows] = replayed.weights[replayed.updates.searchsorted(indices[rows])]
        return path

    def step(self, k: int) -> Step:
        require_between(1, self.updates, "update", k)
        visit = self.visit(self.visit_of(k))
        return Step(k, visit.pass_number, visit.sample, visit.score, self.at(k - 1), self.at(k))

    def visit(self, v: int) -> Visit:
        require_between(1, self.visits, "visit", v)
        replayed = self._replayed(int(self.checkpoints.visits.searchsorted(v)))
        row, sample = v - int(replayed.visits[0]), self.order.sample(v, 0)
        before, after = replayed.updates[row - 1 : row + 1].tolist()
        weights = Weights.from_vector(replayed.weights[row - 1])
        score = float(scores(self.samples.at(np.array([sample])), weights)[0])
        return Visit(sample, self.pass_of(v), score, after, after > before)

    def visit_of(self, k: int) -> int:
        require_between(0, self.updates, "update", k)
        if k == 0:
            return 0
        replayed = self._replayed(int(self.checkpoints.updates.searchsorted(k)))
        return int(replayed.visits[replayed.updates.searchsorted(k)])

    @cached_property
    def _replayed(self) -> Callable[[int], Checkpoints]:
        """Every visit from the checkpoint before the given one up to it."""

        def replay(end: int) -> Checkpoints:
            known, row = self.checkpoints, slice(end - 1, end)
            first = Checkpoints(known.visits[row], known.updates[row], known.weights[row])
            count = int(known.visits[end] - first.visits[0])
            never_still = np.full(self.samples.features + 1, np.nan)
            _, rest = _stage(
                self, sgd_loop.LOOP.engine_for(0), first, never_still, count, spacing=1
            )
            return _joined([first, rest])

        return lru_cache(maxsize=8)(replay)


def extend(run: SgdRun, updates: float, progress: Progress) -> SgdRun:
    run = replace(run, limits=run.limits or Limits.of(run))
    limit, cost = int(run.settings.max_passes) * len(run.samples), _cost(run)
    parts, pass_start, rows = [run.checkpoints], run.pass_start.copy(), len(run.checkpoints.visits)
    done, made, outcome = run.visits, run.updates, None
    while outcome is None and made < updates:
        progress(max(done / limit, made / updates))
        # The job is as big as what it has cost so far, and a few passes more.
        engine = sgd_loop.LOOP.engine_for((done - run.visits + 4 * len(run.samples)) * cost)
        wanted = min(engine.terms_per_stage // cost, max(updates - made, SPACING))
        count = int(min(max(wanted, 1), run.order.lasts(done), limit - done))
        status, part = _stage(run, engine, parts[-1], pass_start, count, SPACING)
        if len(part.visits):
            parts.append(part)
            done, made, rows = int(part.visits[-1]), int(part.updates[-1]), rows + len(part.visits)
        spent = done >= limit or 2 * rows * (pass_start.nbytes + 16) > MAX_BYTES
        outcome = _OUTCOMES.get(status, "limit" if spent else None)
    return replace(run, checkpoints=_joined(parts), pass_start=pass_start, outcome=outcome)


def is_quick(run: SgdRun, updates: float) -> bool:
    # A pass with no update ends the run, so updates are at most two passes apart.
    passes = min(2 * (updates - run.updates + 1), run.settings.max_passes)
    visits = passes * len(run.samples)
    if LOSSES[run.settings.loss].curvature or run.settings.penalty:  # Each visit is an update.
        visits = min(visits, updates - run.updates + SPACING)
    work = visits * _cost(run)
    return run.samples.x.size <= 20_000 and work <= sgd_loop.LOOP.engine_for(0).terms_per_stage


def _cost(run: SgdRun) -> int:
    return 3 * visit_cost(run.samples.features)


def _stage(
    run: SgdRun, engine: Engine, since: Checkpoints, pass_start: Floats, count: int, spacing: int
) -> tuple[int, Checkpoints]:
    """Up to `count` visits after the last of `since`: why they ended, and their checkpoints."""
    samples, settings, limits = run.samples, run.settings, run.limits
    assert limits is not None
    done, w = int(since.visits[-1]), since.weights[-1].copy()
    kept = np.empty((count // spacing + 1, len(w)))
    kept_updates = np.empty(len(kept), dtype=np.int64)
    status, visits, updates = engine.run(
        np.ascontiguousarray(samples.x),
        np.ascontiguousarray(samples.y),
        samples.centring_error_scale,
        run.order.rows(done),
        limits.still,
        w,
        pass_start,
        *map(float, (run.rate, settings.l2, settings.l1, limits.grid, limits.runaway)),
        samples.largest_value,
        bool(settings.bias),
        list(LOSSES).index(settings.loss),
        TIE_LABELS[settings.ties],
        done,
        count,
        spacing,
        kept,
        kept_updates,
    )
    rows = -(-visits // spacing)
    kept[rows - 1], kept_updates[rows - 1] = w, updates
    at = np.minimum(spacing * np.arange(1, rows + 1), visits)
    return status, Checkpoints(done + at, since.updates[-1] + kept_updates[:rows], kept[:rows])


def _joined(parts: list[Checkpoints]) -> Checkpoints:
    return Checkpoints(*map(np.concatenate, zip(*parts, strict=True)))
