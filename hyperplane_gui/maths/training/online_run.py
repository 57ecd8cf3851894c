"""The run of a learner that updates on one sample at a time: the perceptron and the pocket."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.run import Run, Step, Visit, require_between
from hyperplane_gui.maths.training.update_log import UpdateLog


class Best(NamedTuple):
    """An update whose weights went into the pocket."""

    update: int
    mistakes: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OnlineRun(Run):
    arithmetic: Callable[[], Arithmetic]
    """Found on first use, since that reads every sample, and then shared by the run's heirs."""
    log: UpdateLog = field(default_factory=UpdateLog)
    visited: int = 0
    bests: tuple[Best, ...] = ()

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
    def order(self) -> VisitOrder:
        return VisitOrder(self.settings.order, len(self.samples), int(self.settings.seed))

    def held(self, k: int) -> Floats:
        """The weights after k updates as the loop holds them, (n + 1,)."""
        if k == 0:
            return self.arithmetic().held(self.start)
        if k == self.updates and (end := self.log.blocks[-1].end) is not None:
            return end.copy()
        held: Floats = self.log.held(np.array([k]), self.arithmetic())[0]
        return held

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices)
        path = np.tile(self.start.vector, (len(indices), 1))
        if indices.any():
            require_between(0, self.updates, "update", indices.min(), indices.max())
            arithmetic, later = self.arithmetic(), indices > 0
            path[later] = self.log.held(indices[later], arithmetic) / arithmetic.scale
        return path

    def step(self, k: int) -> Step:
        require_between(1, self.updates, "update", k)
        samples, visits = self.log.samples(k - 1, k), np.array([self.visit_of(k)])
        return next(self._steps(k, self.held(k - 1), samples, visits))

    def steps(self) -> Iterator[Step]:
        first = 1
        for held, samples, visits in self.log.stretches():
            yield from self._steps(first, held, samples, visits)
            first += len(samples)

    def visit(self, v: int) -> Visit:
        require_between(1, self.visits, "visit", v)
        before, after = self.log.updates_by(v - 1), self.log.updates_by(v)
        sample = self.order.sample(v, self.visit_of(before))
        score = self.arithmetic().scores(self.held(before)[None], np.array([sample]))
        return Visit(sample, self.pass_of(v), float(score[0]), after, after > before)

    def visit_of(self, k: int) -> int:
        require_between(0, self.updates, "update", k)
        return self.log.visit_of(k)

    def counts(self, k: int) -> Ints:
        require_between(0, self.updates, "update", k)
        return self.log.counts(k, len(self.samples))

    def pocket(self, k: int) -> Weights | None:
        if self.settings.learner != "pocket":
            return None
        index = bisect_right(self.bests, k, key=attrgetter("update"))
        return self.at(self.bests[index - 1].update) if index else self.start

    def _steps(self, first: int, held: Floats, samples: Ints, visits: Ints) -> Iterator[Step]:
        arithmetic = self.arithmetic()
        walk = arithmetic.walk(held, samples)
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
