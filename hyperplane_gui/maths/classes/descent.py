"""Softmax regression by gradient descent, on all the samples at once or on one at a time."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes import sgd_loop
from hyperplane_gui.maths.classes import softmax as exact
from hyperplane_gui.maths.classes.assessment import softmax
from hyperplane_gui.maths.classes.softmax import SOFTMAX_LOSS, SoftmaxRun
from hyperplane_gui.maths.classifier.losses import soft_threshold
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.engine import visit_cost
from hyperplane_gui.maths.learners import gd, sgd
from hyperplane_gui.maths.learners.captions import DIGITS, Caption, CaptionOffer
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.notation import count, number, vector
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.run import Outcome, Step, Visit, require_between
from hyperplane_gui.maths.training.settings import MAX_WEIGHT, Order, Settings

R = TypeVar("R", bound="GradientRun")

_STILL = 1e-6
"""A pass that changes no score by more than this has all but left the weights where they were."""


def safe_rate(samples: Samples, settings: Settings) -> float:
    """1/(R² + l2), rounded down to one digit. Softmax curves by at most R²/2."""
    reach = float(np.einsum("ij,ij->i", samples.x, samples.x).max(initial=0.0)) + settings.bias
    rate = 1 / max(reach + settings.l2, 1e-100)
    power = math.floor(math.log10(rate))
    return float(f"{math.floor(rate / 10.0**power)}e{power}")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GradientRun(SoftmaxRun):
    """`history` has the weights after each pass."""

    @cached_property
    def rate(self) -> float:
        return self.settings.rate or safe_rate(self.samples, self.settings)

    def after_pass(self, rows: Floats, done: int) -> Floats:
        """The weights (K, n + 1) one pass on from `rows`, which `done` passes led to."""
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
        kind: Order = "shuffle" if self.settings.order == "shuffle" else "cyclic"
        return VisitOrder(kind, len(self.samples), int(self.settings.seed))

    @property
    def updates(self) -> int:
        return (len(self.history) - 1) * len(self.samples)

    @property
    def pass_length(self) -> int:
        return max(len(self.samples), 1)

    def _stepped(self, rows: Floats, done: int, until: int) -> Floats:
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

    def after_pass(self, rows: Floats, done: int) -> Floats:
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
            rows, done = self._stepped(rows, done, wanted) if wanted > done else rows, wanted
            path[place] = rows.ravel()
        return path

    def step(self, k: int) -> Step:
        sample, before = self.order.sample(k, 0), self.at(k - 1)
        lead = float(self.assess_sample(sample, before).scores[0])
        return Step(k, self.pass_of(k), sample, lead, before, self.at(k))

    def visit(self, v: int) -> Visit:
        step = self.step(v)
        return Visit(step.sample, step.pass_number, step.score, v, True)


def _extend(run: R, updates: float, progress: Progress) -> R:
    path, limit = list(run.history), run.most_steps
    scale = np.append(np.full(run.samples.features, run.samples.largest_value), 1.0)
    outcome: Outcome | None = None
    while outcome is None and (len(path) - 1) * run.pass_length < updates:
        progress((len(path) - 1) / limit)
        rows = path[-1].reshape(-1, len(scale))
        with np.errstate(all="ignore"):
            after = run.after_pass(rows, len(path) - 1)
        if not np.abs(after).max() <= MAX_WEIGHT**0.5:
            outcome = "diverged"
            break
        path.append(after.ravel())
        # With a tiny η the weights hardly move, however steep the loss still is.
        slow = min(run.rate * float(scale @ scale), 1.0)
        if (np.abs(after - rows) @ scale).max() <= _STILL * slow:
            outcome = "converged"
        elif len(path) > limit:
            outcome = "limit"
    return replace(run, history=np.array(path), outcome=outcome)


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


def _verdict(run: GradientRun, separability: object) -> Caption:
    passes, safe = count(run.passes, "pass"), safe_rate(run.samples, run.settings)
    advice = f"η = {number(safe)} is safe for these data."
    offers = (CaptionOffer("Use the safe η", "safe_rate"),) if run.rate > safe else ()
    if run.outcome == "diverged":
        return Caption(f"Diverged after {passes}: the weights run away.", (advice,), offers)
    if run.outcome == "converged":
        headline = f"Converged after {passes}: the last all but left the weights where they were."
        return Caption(headline, (run.result_phrase(),))
    prospect = advice if offers else "The weights were still moving."
    return Caption(f"Stopped after {passes}.", (run.result_phrase(), prospect), offers)


BATCH = Learner[GradientRun](
    key=gd.LEARNER.key,
    title="Softmax by gradient descent",
    short_title=gd.LEARNER.short_title,
    options=gd.LEARNER.options,
    loss=SOFTMAX_LOSS,
    begin=GradientRun.begin,
    extend=_extend,
    default_rate=safe_rate,
    rule=lambda settings: "Each step goes by η down the mean of −ln P(true class).",
    update_caption=exact.update_caption,
    verdict=_verdict,
)
STOCHASTIC = Learner[StochasticRun](
    key=sgd.LEARNER.key,
    title="Softmax by SGD",
    short_title=sgd.LEARNER.short_title,
    options=sgd.LEARNER.options,
    loss=SOFTMAX_LOSS,
    begin=StochasticRun.begin,
    extend=_extend,
    default_rate=safe_rate,
    online=Online(None, lambda run, v: _sample_caption(run, run.step(v)), ("cyclic", "shuffle")),
    rule=lambda settings: (
        "Each visit adds η·(1 − P)·x to the true class, and −η·P·x to the others."
    ),
    update_caption=_sample_caption,
    verdict=_verdict,
)
