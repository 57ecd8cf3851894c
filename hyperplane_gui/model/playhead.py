"""A place in a training run, and the steps from one place to the next."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners import learner_of, penalty_of
from hyperplane_gui.maths.training.run import Run, Step

Unit = Literal["update", "sample", "pass"]
UNITS: dict[Unit, str] = {"update": "update", "sample": "sample visited", "pass": "pass"}

_TRAIL = 200
"""How many of the latest updates the trail in weight space shows."""


@dataclass(frozen=True)
class Playhead:
    run: Run
    update: int = 0
    """How many updates are done."""
    visit: int | None = None
    """The visit that it is at, if that visit made no update."""
    at_verdict: bool = False
    """Whether it has gone past the last step, to the verdict."""

    @classmethod
    def at_visit(cls, run: Run, visit: int) -> "Playhead":
        if visit == 0:
            return cls(run)
        seen = run.visit(visit)
        return cls(run, seen.updates, None if seen.updated else visit)

    @classmethod
    def at_end(cls, run: Run) -> "Playhead":
        return cls(run, run.updates, at_verdict=True)

    @cached_property
    def weights(self) -> Weights:
        return self.run.weights if self.at_verdict else self.run.at(self.update)

    @cached_property
    def step(self) -> Step | None:
        """The update that has just been made, if that is what is on show."""
        no_update = self.visit is not None or self.at_verdict or self.update == 0
        return None if no_update else self.run.step(self.update)

    @cached_property
    def sample(self) -> int | None:
        """The sample that the learner is looking at."""
        if self.visit is not None:
            return self.run.visit(self.visit).sample
        return self.step.sample if self.step else None

    @cached_property
    def pass_number(self) -> int:
        if self.at_verdict:
            return self.run.passes
        return self.run.visit(self.visits_done).pass_number if self.visits_done else 0

    @cached_property
    def trail(self) -> tuple[Ints, Floats]:
        """The numbers of the updates on the trail, and the weights (k, n + 1) after each."""
        learner, last = learner_of(self.run.settings), self.update
        # Newton's steps to a penalised optimum would be taken for that optimum's path.
        answer = self.at_verdict and not learner.descends and penalty_of(self.run.settings)
        updates = np.arange(max(0, last - (0 if learner.direct or answer else _TRAIL)), last + 1)
        if learner.descends and last > _TRAIL:
            # A descent covers most of its way in its first steps, so the trail keeps them.
            early = np.geomspace(1, last + 1, _TRAIL - 20).astype(np.int64) - 1
            updates = np.union1d(early, updates[-20:])
        return updates, self.run.path(updates)

    @property
    def has_trail(self) -> bool:
        return len(self.trail[0]) > 1

    @property
    def finished(self) -> bool:
        """Whether the run has no update left."""
        return self.run.outcome is not None and self.update == self.run.updates

    @property
    def ends_pass(self) -> bool:
        run, visit = self.run, self.visits_done
        last = run.outcome is not None and visit == run.visits
        return visit > 0 and (last or visit % run.pass_length == 0)

    @property
    def visits_done(self) -> int:
        return self.run.visit_of(self.update) if self.visit is None else self.visit

    def forward(self, unit: Unit, steps: int = 1) -> "Playhead | None":
        """`steps` further on, or None if the run has not been computed that far."""
        run = self.run
        if self.at_verdict:
            return self
        if unit == "update":
            if self.update + steps <= run.updates - (run.outcome is None):
                return Playhead(run, self.update + steps)
        elif unit == "sample":
            if self.visits_done + steps <= run.visits:
                return Playhead.at_visit(run, self.visits_done + steps)
        else:
            midway = self.pass_number > 0 and not self.ends_pass
            target = self.pass_number + steps - midway
            if target <= run.passes - (run.outcome is None):
                return Playhead.at_visit(run, run.pass_end(target))
        return Playhead.at_end(run) if run.outcome else None

    def back(self, unit: Unit) -> "Playhead":
        run = self.run
        if unit == "update":
            return Playhead(run, max(0, self.update - (self.visit is None)))
        if unit == "sample":
            return Playhead.at_visit(
                run, run.visits if self.at_verdict else max(0, self.visits_done - 1)
            )
        earlier = self.pass_number - 1
        return Playhead.at_visit(run, run.pass_end(earlier) if earlier > 0 else 0)

    def with_run(self, longer: Run) -> "Playhead":
        """The same place in the same run, computed further."""
        return replace(self, run=longer)
