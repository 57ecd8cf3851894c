"""Softmax regression by gradient descent, on all the samples at once or on one at a time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes import sgd_loop
from hyperplane_gui.maths.classes.assessment import softmax
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.softmax import SoftmaxRun, softmax_loss, update_caption
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import soft_threshold
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.engine import visit_cost
from hyperplane_gui.maths.learners import descent_captions, gd, sgd
from hyperplane_gui.maths.learners.captions import DIGITS, Caption
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.training import pass_run
from hyperplane_gui.maths.training.gradient import Limits, safe_sample_rate
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.pass_run import PassRun
from hyperplane_gui.maths.training.run import Step, Visit, require_between
from hyperplane_gui.maths.training.settings import Settings


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GradientRun(SoftmaxRun, PassRun):
    """`history` has the weights after each pass."""

    @classmethod
    def begin(cls, samples: Samples, settings: Settings, start: Weights) -> Self:
        assert isinstance(samples, ClassSamples)
        safe_rate = safe_sample_rate(samples, settings)
        return cls(samples, settings, start, history=start.vector[None], safe_rate=safe_rate)

    def after_pass(self, before: Floats, done: int, limits: Limits) -> Floats | None:
        weights = Weights.from_vector(before)
        # Most runs cannot run away, and need not be scored a second time to see whether they have.
        if limits.runaway < math.inf and self.assess(weights).largest_score > limits.runaway:
            return None
        return self._rows_after_pass(self.rows(weights), done).ravel()

    def _rows_after_pass(self, rows: Floats, done: int) -> Floats:
        samples, settings = self.samples, self.settings
        errors = softmax(rows @ samples.columns)
        errors.ravel()[samples.own] -= 1
        gradient = errors @ samples.columns.T / len(samples)
        gradient[:, :-1] += settings.l2 * rows[:, :-1]
        gradient[:, -1] *= settings.bias
        after: Floats = rows - self.rate * gradient
        after[:, :-1] = soft_threshold(after[:, :-1], self.rate * settings.l1)
        return after


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StochasticRun(GradientRun):
    """Every visit is an update. The weights within a pass are found by making its steps again."""

    @cached_property
    def order(self) -> VisitOrder:
        return VisitOrder(self.settings.order, len(self.samples), int(self.settings.seed))

    @property
    def updates(self) -> int:
        return (len(self.history) - 1) * len(self.samples)

    @property
    def pass_length(self) -> int:
        return max(len(self.samples), 1)

    def _stepped(self, rows: Floats, done: int, until: int) -> Floats:
        """The weights (K, n + 1) after `until` visits, given the `rows` after `done` of them."""
        settings, after = self.settings, rows.copy()
        work = (self.updates + 20 * len(self.samples)) * visit_cost(rows.size)
        sgd_loop.LOOP.engine_for(work).run(
            np.ascontiguousarray(self.samples.x),
            self.samples.labels,
            self.order.samples(done, until, 0),
            after,
            np.empty(len(rows)),
            float(self.rate),
            bool(settings.bias),
            float(settings.l2),
            float(settings.l1),
        )
        return after

    def _rows_after_pass(self, rows: Floats, done: int) -> Floats:
        return self._stepped(rows, done * len(self.samples), (done + 1) * len(self.samples))

    def path(self, indices: Ints) -> Floats:
        indices = np.asarray(indices, dtype=np.int64)
        require_between(0, self.updates, "update", indices.min(initial=0), indices.max(initial=0))
        path, done, rows = np.empty((len(indices), self.history.shape[1])), 0, self.rows(self.start)
        for place in np.argsort(indices).tolist():
            wanted = int(indices[place])
            passes = wanted // self.pass_length
            if passes * self.pass_length > done:
                done, rows = passes * self.pass_length, self.history[passes].reshape(rows.shape)
            if wanted > done:
                rows, done = self._stepped(rows, done, wanted), wanted
            path[place] = rows.ravel()
        return path

    def step(self, k: int) -> Step:
        sample, before = self.order.sample(k, 0), self.at(k - 1)
        lead = float(self.assess_sample(sample, before).scores[0])
        return Step(k, self.pass_of(k), sample, lead, before, self.at(k))

    def visit(self, v: int) -> Visit:
        step = self.step(v)
        return Visit(step.sample, step.pass_number, step.score, v, True)


def _sample_caption(run: StochasticRun, step: Step) -> Caption:
    assert step.sample is not None
    p = softmax(run.assess_sample(step.sample, step.before).class_scores[:, 0])
    true = int(run.samples.labels[step.sample])
    name, rate = run.samples.titles[true], number(run.rate, DIGITS)
    x = "(x, 1)" if run.settings.bias else "x"
    pulls = vector((np.arange(len(p)) == true) - p, most=5)
    return Caption(
        f"Sample {step.sample + 1:,} is {name}, which had P = {number(float(p[true]))}.",
        (
            f"Each class adds {rate} · pull · {x}. The pull is 1 − P for {name}, else −P.",
            f"Pulls: {pulls}",
        ),
    )


BATCH = Learner[GradientRun](
    key=gd.LEARNER.key,
    title="Softmax by gradient descent",
    short_title=gd.LEARNER.short_title,
    options=gd.LEARNER.options,
    loss=softmax_loss,
    begin=GradientRun.begin,
    extend=pass_run.extend,
    default_rate=safe_sample_rate,
    rule=lambda settings: "Each step goes by η down the mean of −ln P(true class).",
    update_caption=update_caption,
    verdict=descent_captions.verdict,
)
STOCHASTIC = Learner[StochasticRun](
    key=sgd.LEARNER.key,
    title="Softmax by SGD",
    short_title=sgd.LEARNER.short_title,
    options=sgd.LEARNER.options,
    loss=softmax_loss,
    begin=StochasticRun.begin,
    extend=pass_run.extend,
    default_rate=safe_sample_rate,
    online=Online(None, lambda run, v: _sample_caption(run, run.step(v)), ("cyclic", "shuffle")),
    rule=lambda settings: (
        "Each visit adds η·(1 − P)·x to the true class, and −η·P·x to the others."
    ),
    update_caption=_sample_caption,
    verdict=descent_captions.verdict,
)
