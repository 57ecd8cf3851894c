"""Gradient descent: (w, b) ← (w, b) − η · the gradient of the whole objective."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import soft_threshold
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import descent_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.objectives import formula, mean_loss, step_sentence
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.training import pass_run
from hyperplane_gui.maths.training.gradient import Limits, gradient, safe_batch_rate
from hyperplane_gui.maths.training.pass_run import PassRun
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings

_BLOCK = 12_000
"""Samples at a time: few enough that the intermediate arrays stay in the cache."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GdRun(PassRun):
    def after_pass(self, before: Floats, done: int, limits: Limits) -> Floats | None:
        settings, total = self.settings, len(self.samples)
        weights, after = Weights.from_vector(before), before.copy()
        for block in self._blocks:
            assessment = Assessment(block, weights, settings.ties)
            if assessment.largest_score > limits.runaway:
                return None
            after -= self.rate * (len(block) / total) * gradient(assessment, settings)
        if settings.l1:
            after[:-1] = soft_threshold(after[:-1], self.rate * settings.l1)
        grid = limits.grid * total
        return np.rint(after * grid) / grid if grid else after

    @cached_property
    def _blocks(self) -> list[Samples]:
        return [self.samples.at(slice(i, i + _BLOCK)) for i in range(0, len(self.samples), _BLOCK)]


def _begin(samples: Samples, settings: Settings, start: Weights) -> GdRun:
    safe_rate = safe_batch_rate(samples, settings)
    return GdRun(samples, settings, start, history=start.vector[None], safe_rate=safe_rate)


def _is_quick(run: GdRun, updates: float) -> bool:
    steps = min(updates, run.settings.max_passes) - run.updates
    return (steps + 5) * (2 * run.samples.x.size + 4_000) + run.history.size <= 900_000


def _update_caption(run: GdRun, step: Step) -> Caption:
    slope, rate = gradient(run.assess(step.before), run.settings), number(run.rate, DIGITS)
    # Terms that cancel by hand would show their rounding as 1e−17.
    slope[np.abs(slope) < 1e-14 * max(run.samples.largest_value, 1.0)] = 0.0
    w = f"{vector(step.before.w, DIGITS)} − {rate} · {vector(slope[:-1], DIGITS)}"
    b = f"{number(step.before.b, DIGITS)} − {rate} · {vector(slope[-1:], DIGITS)}"
    return Caption(step_sentence(run, step), descent_captions.sums(run, step, w, b))


def _rule(settings: Settings) -> str:
    return f"It steps down {formula(settings.loss, settings.penalty)}."


LEARNER = Learner[GdRun](
    key="gd",
    title="Gradient descent",
    short_title="GD",
    options=frozenset({"start", "rate", "ties", "max_passes", "loss", "l2", "l1"}),
    loss=lambda settings: mean_loss(settings.loss, settings.penalty),
    begin=_begin,
    extend=pass_run.extend,
    is_quick=_is_quick,
    default_rate=safe_batch_rate,
    rule=_rule,
    update_caption=_update_caption,
    verdict=descent_captions.verdict,
    caveat=partial(descent_captions.caveat, "Gradient descent"),
    colour="gd",
)
