"""A descent that is made a pass at a time, and stored as the weights after each pass."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.training.gradient import MAX_DESCENT_WEIGHT, DescentRun, Limits
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome

R = TypeVar("R", bound="PassRun")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PassRun(DescentRun, PathRun):
    @abstractmethod
    def after_pass(self, before: Floats, done: int, limits: Limits) -> Floats | None:
        """The weights one pass on from `before`, which `done` passes led to.

        None if a score of `before` is beyond `limits.runaway`.
        """


def extend(run: R, updates: float, progress: Progress) -> R:
    # While it runs, each pass is kept in a list, and in both the old and the new history.
    limit = min(run.settings.max_passes, MAX_BYTES // (3 * run.history[0].nbytes + 120))
    path, limits, goal = list(run.history), Limits.of(run), updates / run.pass_length
    outcome: Outcome | None = None
    while outcome is None and (done := len(path) - 1) < goal:
        progress(done / min(goal, limit))
        with np.errstate(all="ignore"):
            after = run.after_pass(path[-1], done, limits)
        if after is None or not np.abs(after).max() <= MAX_DESCENT_WEIGHT:
            outcome = "diverged"
            break
        path.append(after)
        if (np.abs(after - path[-2]) <= limits.still).all():
            outcome = "converged"
        elif len(path) > limit:
            outcome = "limit"
    return replace(run, history=np.array(path), outcome=outcome)
