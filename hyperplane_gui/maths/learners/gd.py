"""Gradient descent: (w, b) ← (w, b) − η · the gradient of the whole objective."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import Penalty, soft_threshold
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import descent_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.objectives import formula, mean_loss, objective_name
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.training.gradient import (
    MAX_DESCENT_WEIGHT,
    DescentRun,
    Limits,
    gradient,
    safe_batch_rate,
)
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome, Step
from hyperplane_gui.maths.training.settings import Settings

_BLOCK = 12_000
"""Samples at a time: few enough that the intermediate arrays stay in the cache."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GdRun(DescentRun, PathRun):
    pass


def _begin(samples: Samples, settings: Settings, start: Weights) -> GdRun:
    safe_rate = safe_batch_rate(samples, settings)
    return GdRun(samples, settings, start, history=start.vector[None], safe_rate=safe_rate)


def _extend(run: GdRun, updates: float, progress: Progress) -> GdRun:
    limit = min(run.settings.max_passes, MAX_BYTES // (3 * run.history[0].nbytes + 120))
    path, limits = list(run.history), Limits.of(run)
    blocks = [run.samples.at(slice(i, i + _BLOCK)) for i in range(0, len(run.samples), _BLOCK)]
    outcome: Outcome | None = None
    while outcome is None and len(path) <= updates:
        progress((len(path) - 1) / min(updates, limit))
        after, largest_score = _stepped(run, blocks, Weights.from_vector(path[-1]), limits.grid)
        if largest_score > limits.runaway or not np.abs(after).max() <= MAX_DESCENT_WEIGHT:
            outcome = "diverged"
            break
        path.append(after)
        if (np.abs(after - path[-2]) <= limits.still).all():
            outcome = "converged"
        elif len(path) > limit:
            outcome = "limit"
    return replace(run, history=np.array(path), outcome=outcome)


def _stepped(
    run: GdRun, blocks: list[Samples], weights: Weights, grid: float
) -> tuple[Floats, float]:
    """(w, b) after one step from `weights`, and the largest score before it."""
    total, largest_score = len(run.samples), 0.0
    after = weights.vector.copy()
    with np.errstate(over="ignore", invalid="ignore"):
        for block in blocks:
            assessment = Assessment(block, weights, run.settings.ties)
            after -= run.rate * (len(block) / total) * gradient(assessment, run.settings)
            largest_score = max(largest_score, assessment.largest_score)
        if run.settings.l1:
            after[:-1] = soft_threshold(after[:-1], run.rate * run.settings.l1)
        return (np.rint(after * (grid * total)) / (grid * total) if grid else after), largest_score


def _is_quick(run: GdRun, updates: float) -> bool:
    steps = min(updates, run.settings.max_passes) - run.updates
    return (steps + 5) * (2 * run.samples.x.size + 4_000) + run.history.size <= 900_000


def _update_caption(run: GdRun, step: Step) -> Caption:
    old, new = run.assess(step.before), run.assess(step.after)
    before, after = run.objective_of(old), run.objective_of(new)
    name = objective_name(run.settings.loss, run.settings.penalty)
    change = f"from {number(before, DIGITS)} to {number(after, DIGITS)}"
    rose = after > before * (1 + 1e-9)
    what = f"overshoots: the {name} rises" if rose else f"takes the {name}"
    slope, rate = gradient(old, run.settings), number(run.rate, DIGITS)
    # Terms that cancel by hand would show their rounding as 1e−17.
    slope[np.abs(slope) < 1e-14 * max(run.samples.largest_value, 1.0)] = 0.0
    w = f"{vector(step.before.w, DIGITS)} − {rate} · {vector(slope[:-1], DIGITS)}"
    b = f"{number(step.before.b, DIGITS)} − {rate} · {vector(slope[-1:], DIGITS)}"
    return Caption(f"Step {step.number:,} {what} {change}.", descent_captions.sums(run, step, w, b))


def _rule(settings: Settings) -> str:
    return f"It steps down {formula(settings.loss, settings.penalty)}."


LEARNER = Learner[GdRun](
    key="gd",
    title="Gradient descent",
    short_title="GD",
    options=frozenset({"start", "rate", "ties", "max_passes", "loss", "l2", "l1"}),
    loss=mean_loss(Settings.loss, Penalty()),
    begin=_begin,
    extend=_extend,
    is_quick=_is_quick,
    default_rate=safe_batch_rate,
    rule=_rule,
    update_caption=_update_caption,
    verdict=descent_captions.verdict,
    caveat=partial(descent_captions.caveat, "Gradient descent"),
    colour="gd",
)
