"""The batch perceptron: (w, b) ← (w, b) + η Σ yᵢ(xᵢ, 1), summed over all the mistakes."""

from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners import perceptron_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.perceptron import perceptron_loss
from hyperplane_gui.maths.notation import count, number, vector
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome, Step
from hyperplane_gui.maths.training.settings import check_overflow


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BatchRun(PathRun):
    scaled_history: Floats | None = None
    """`history` as `Arithmetic` scales it, so that training goes on without a rounding error."""


def _extend(run: BatchRun, updates: float, progress: Progress) -> BatchRun:
    arithmetic = Arithmetic.of(run.samples, run.settings, run.start)
    # While it runs, each step is kept in a list, in `seen`, and in both old and new histories.
    limit = min(run.settings.max_passes, MAX_BYTES // (6 * run.history[0].nbytes + 250))
    earlier = run.scaled_history
    scaled = [arithmetic.scaled(run.start)] if earlier is None else list(earlier)
    # Equal weights prove a cycle only if they are exact.
    seen = {w.tobytes(): k for k, w in enumerate(scaled)} if arithmetic.exact else {}
    outcome: Outcome | None = None
    repeats = None
    while outcome is None:
        k, w = len(scaled) - 1, scaled[-1]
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
                scaled.append(w + arithmetic.increments(wrong).sum(axis=0))
            check_overflow(scaled[-1], run.rate)
    path = np.array(scaled)
    return replace(
        run, history=path / arithmetic.scale, scaled_history=path, outcome=outcome, repeats=repeats
    )


def _is_quick(run: BatchRun, updates: float) -> bool:
    steps = min(updates, run.settings.max_passes) - run.updates
    return (steps + 5) * (run.samples.x.size + 6_500) + run.history.size <= 900_000


def _update_caption(run: BatchRun, step: Step) -> Caption:
    y = run.samples.y[run.assess(step.before).wrong]
    # From the weights, not the samples, whose sum would show its rounding as 1e−17.
    w_direction = vector((step.after.w - step.before.w) / run.rate, DIGITS)
    return Caption(
        f"Pass {step.number:,} found {count(len(y), 'mistake')}, and added η Σ yᵢxᵢ over them.",
        perceptron_captions.sums(run, step, w_direction, f"({number(int(y.sum()))})"),
    )


LEARNER = Learner[BatchRun](
    key="batch",
    title="Batch perceptron",
    short_title="Batch",
    options=frozenset({"start", "rate", "ties", "max_passes"}),
    loss=perceptron_loss,
    begin=BatchRun.begin,
    extend=_extend,
    is_quick=_is_quick,
    mistake_driven=True,
    rule=lambda settings: "Each update adds η·Σ y·x over all the mistakes at once.",
    update_caption=_update_caption,
    verdict=perceptron_captions.verdict,
    verdict_quotes=perceptron_captions.verdict_quotes,
    colour="batch",
)
