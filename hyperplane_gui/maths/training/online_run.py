"""The run of a learner that updates on one sample at a time, stored as its mistakes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import ClassVar, Self

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.run import Run, Step, Visit, require_between
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.maths.training.update_log import UpdateLog

_TIE_UPDATES, _TIE_VALUES = 50, 200_000
"""A search for a tie covers this many updates, or fewer of large data: each scores every sample."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OnlineRun(Run):
    stops_at_cycle: ClassVar[bool] = True
    """Whether the run ends once its weights are seen to repeat."""
    arithmetic: Callable[[], Arithmetic]
    """Found on first use, since that reads every sample, then shared by the run's extensions."""
    order: VisitOrder
    log: UpdateLog = field(default_factory=UpdateLog)
    visited: int = 0

    @classmethod
    def begin(cls, samples: Samples, settings: Settings, start: Weights) -> Self:
        arithmetic = cache(partial(Arithmetic.of, samples, settings, start))
        order = VisitOrder(settings.order, len(samples), int(settings.seed))
        return cls(samples, settings, start, arithmetic=arithmetic, order=order)

    @property
    def updates(self) -> int:
        return len(self.log)

    @property
    def visits(self) -> int:
        return self.visited

    @property
    def pass_length(self) -> int:
        return max(len(self.samples), 1)

    @property
    def has_mistake_bound(self) -> bool:
        return self.outcome == "converged" and not self.start.vector.any()

    def scaled(self, k: int) -> Floats:
        """The weights after k updates as `Arithmetic` scales them, (n + 1,)."""
        if k == 0:
            return self.arithmetic().scaled(self.start)
        if k == self.updates and (end := self.log.blocks[-1].end) is not None:
            return end.copy()
        scaled: Floats = self.log.scaled(np.array([k]), self.arithmetic())[0]
        return scaled

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices)
        path = np.tile(self.start.vector, (len(indices), 1))
        if indices.any():
            require_between(0, self.updates, "update", indices.min(), indices.max())
            arithmetic, later = self.arithmetic(), indices > 0
            path[later] = self.log.scaled(indices[later], arithmetic) / arithmetic.scale
        return path

    def step(self, k: int) -> Step:
        require_between(1, self.updates, "update", k)
        entries, visits = self.log.entries(k - 1, k), np.array([self.visit_of(k)])
        return next(self._steps(k, self.scaled(k - 1), entries, visits))

    def steps(self) -> Iterator[Step]:
        first = 1
        for scaled, entries, visits in self.log.stretches():
            yield from self._steps(first, scaled, entries, visits)
            first += len(entries)

    def visit(self, v: int) -> Visit:
        require_between(1, self.visits, "visit", v)
        before, after = self.log.updates_by(v - 1), self.log.updates_by(v)
        sample = self.order.sample(v, self.visit_of(before))
        score = self.arithmetic().scores(self.scaled(before)[None], np.array([sample]))
        return Visit(sample, self.pass_of(v), float(score[0]), after, after > before)

    def visit_of(self, k: int) -> int:
        require_between(0, self.updates, "update", k)
        return self.log.visit_of(k)

    def counts(self, k: int) -> Ints:
        require_between(0, self.updates, "update", k)
        return self.log.counts(k, len(self.samples))

    def first_passed_tie(self, done: int, until: int) -> Visit | None:
        if self.settings.ties == "mistake" or self.settings.multiclass or done >= until:
            return None
        first = self.log.updates_by(done)
        searched = min(_TIE_UPDATES, _TIE_VALUES // self.samples.x.size)
        for k in range(first, min(first + searched, self.log.updates_by(until - 1)) + 1):
            last_update = self.visit_of(k)
            start = max(done, last_update)
            end = min(until, self.visit_of(k + 1) - 1) if k < self.updates else until
            if start >= end:
                continue
            assessment = self.assess(self.at(k))
            tied = assessment.scores == 0
            if tied.any():
                passed = (tied & ~assessment.wrong)[self.order.samples(start, end, last_update)]
                if passed.any():
                    return self.visit(start + 1 + int(passed.argmax()))
        return None

    def _steps(self, first: int, scaled: Floats, entries: Ints, visits: Ints) -> Iterator[Step]:
        arithmetic = self.arithmetic()
        walk = arithmetic.walk(scaled, entries)
        samples = arithmetic.samples_of(entries)
        weights = [Weights(tuple(row)) for row in (walk / arithmetic.scale + 0.0).tolist()]
        return map(
            Step,
            range(first, first + len(samples)),
            map(self.pass_of, visits.tolist()),
            samples.tolist(),
            arithmetic.scores(walk[:-1], samples).tolist(),
            weights,
            weights[1:],
        )
