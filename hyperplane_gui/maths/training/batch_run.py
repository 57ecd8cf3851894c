"""The learners that use all the samples in each update: batch perceptron, logistic and SVM."""

from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.checks import check_overflow
from hyperplane_gui.maths.training.run import (
    MAX_BYTES,
    Outcome,
    Run,
    Step,
    Visit,
    require_between,
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BatchRun(Run):
    """A run in which one visit is one update is one pass."""

    held: Floats
    """The weights after 0, 1, … updates, times `scale`, (updates + 1, n + 1)."""
    scale: float = 1.0

    @property
    def updates(self) -> int:
        return len(self.held) - 1

    @property
    def visits(self) -> int:
        return self.updates

    @property
    def pass_length(self) -> int:
        return 1

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices, dtype=np.int64)
        require_between(0, self.updates, "update", indices.min(initial=0), indices.max(initial=0))
        return self.held[indices] / self.scale

    def step(self, k: int) -> Step:
        return Step(k, k, None, None, self.at(k - 1), self.at(k))

    def visit(self, v: int) -> Visit:
        require_between(1, self.visits, "visit", v)
        return Visit(None, v, None, v, True)

    def visit_of(self, k: int) -> int:
        return k


def extend(run: BatchRun, updates: float, progress: Progress) -> BatchRun:
    if run.settings.learner == "batch":
        return _batch(run, updates, progress)
    return _logistic(run, progress) if run.settings.learner == "logistic" else _svm(run, progress)


def is_quick(run: BatchRun, updates: float) -> bool:
    steps = min(updates, run.settings.max_passes) - run.updates
    work = (steps + 5) * (run.samples.x.size + 6_500) + run.held.size
    return run.settings.learner == "batch" and work <= 900_000


def _batch(run: BatchRun, updates: float, progress: Progress) -> BatchRun:
    """(w, b) ← (w, b) + η Σ yᵢ(xᵢ, 1), summed over all the mistakes."""
    arithmetic = Arithmetic.of(run.samples, run.settings, run.start)
    # While it runs, each step is kept in a list, in `seen` and in the old and the new path.
    limit = min(run.settings.max_passes, MAX_BYTES // (4 * run.held[0].nbytes + 250))
    held = list(run.held) if run.updates else [arithmetic.held(run.start)]
    # Equal weights prove a cycle only if they are exact.
    seen = {w.tobytes(): k for k, w in enumerate(held)} if arithmetic.exact else {}
    outcome: Outcome | None = None
    repeats = None
    while outcome is None:
        k, w = len(held) - 1, held[-1]
        progress(k / min(updates, limit))
        wrong = np.flatnonzero(run.assess(Weights.from_vector(w / arithmetic.scale)).wrong)
        if not len(wrong):
            outcome = "converged"
        elif arithmetic.exact and (first := seen.setdefault(w.tobytes(), k)) < k:
            outcome, repeats = "cycle", first
        elif k >= limit:
            outcome = "limit"
        elif k >= updates:
            break
        else:
            with np.errstate(over="ignore", invalid="ignore"):
                held.append(w + arithmetic.increments(wrong).sum(axis=0))
            check_overflow(held[-1], run.settings.rate)
    path = np.array(held)
    return replace(run, held=path, scale=arithmetic.scale, outcome=outcome, repeats=repeats)


def _logistic(run: BatchRun, progress: Progress) -> BatchRun:
    from hyperplane_gui.maths.solvers.logistic import descend

    limit = min(run.settings.max_passes, MAX_BYTES // run.held.nbytes)
    descent = descend(run.samples, run.start, run.settings.bias, limit, progress)
    outcome: Outcome = "converged" if descent.converged else "limit"
    return replace(run, held=descent.path, outcome=outcome, unbounded=descent.separable)


def _svm(run: BatchRun, progress: Progress) -> BatchRun:
    from hyperplane_gui.maths.solvers.svm import fit_svm

    fit = fit_svm(run.samples, run.settings.C, run.settings.bias, progress)
    path = np.array([run.start.vector, fit.weights.vector])
    return replace(run, held=path, outcome="converged", support=fit.support, C=fit.C)
