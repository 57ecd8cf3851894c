"""The general run, which stores the weights after every update."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.run import Run, Step, Visit, require_between
from hyperplane_gui.maths.training.settings import Settings


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PathRun(Run):
    """Each update uses all the samples, so it also counts as one visit and one pass.

    A learner extends it with `dataclasses.replace(run, history=…, outcome=…)`.
    """

    history: Floats
    """(w, b) after 0, 1, … updates, (updates + 1, n + 1)."""

    @classmethod
    def begin(cls, samples: Samples, settings: Settings, start: Weights) -> Self:
        return cls(samples, settings, start, history=start.vector[None])

    def with_answer(self, weights: Weights) -> Self:
        """This run, ended by one update from its start to `weights`."""
        history = np.array([self.start.vector, weights.vector])
        return replace(self, history=history, outcome="converged")

    @property
    def updates(self) -> int:
        return len(self.history) - 1

    @property
    def visits(self) -> int:
        return self.updates

    @property
    def pass_length(self) -> int:
        return 1

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices, dtype=np.int64)
        require_between(0, self.updates, "update", indices.min(initial=0), indices.max(initial=0))
        return self.history[indices]

    def step(self, k: int) -> Step:
        return Step(k, k, None, None, self.at(k - 1), self.at(k))

    def visit(self, v: int) -> Visit:
        require_between(1, self.visits, "visit", v)
        return Visit(None, v, None, v, True)

    def visit_of(self, k: int) -> int:
        return k
