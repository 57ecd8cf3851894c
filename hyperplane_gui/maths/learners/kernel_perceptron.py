"""The kernel perceptron: on a mistake, αᵢ ← αᵢ + 1 and b ← b + η·yᵢ."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.learners import perceptron, perceptron_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption, Sum
from hyperplane_gui.maths.notation import count, label, number, subscript
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.maths.training.settings import Settings

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_MOST_TERMS = 3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class KernelPerceptronRun(OnlineRun):
    @property
    def alpha(self) -> Floats:
        return self.counts(self.updates).astype(np.float64)


def _rule(settings: Settings) -> str:
    b = "  and  b ← b + η·yᵢ" if settings.bias else ""
    return f"From α = 0, on each mistake:  αᵢ ← αᵢ + 1{b}"


def _score_sum(run: Run, step: Step, sample: int) -> Sum:
    """s = η Σ αᵢyᵢK(xᵢ, x) + b before the update, with its largest terms written out."""
    a, values = step.before.w, run.samples.x[sample]
    used = np.flatnonzero(a)
    shown = np.sort(used[np.argsort(-np.abs(a * values)[used], kind="stable")[:_MOST_TERMS]])
    digits = DIGITS if len(used) < _MOST_TERMS else 3
    terms = [
        f"{round(abs(a[i]) / run.rate):,}·({label(run.samples.y[i])})·{_factor(values[i], digits)}"
        for i in shown
    ]
    total = " + ".join(terms + ["…"] * (len(used) > len(shown))) or "0"
    if len(used) and run.rate != 1:
        total = f"{number(run.rate, DIGITS)}·[{total}]"
    b = f" + {number(step.before.b, DIGITS)}".replace("+ −", "− ") if run.settings.bias else ""
    return Sum(f"old score = {total}{b}", number(step.score, DIGITS))


def _factor(value: float, digits: int) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def _update_caption(run: Run, step: Step) -> Caption:
    assert step.sample is not None
    alpha = round(abs(step.after.w[step.sample]) / run.rate)
    changes = f"α{subscript(step.sample + 1)} ← {alpha - 1:,} + 1 = {alpha:,}"
    if run.settings.bias:
        y = f"({label(run.samples.y[step.sample])})"
        changes += f"     {perceptron_captions.bias_sum(run, step, y)}"
    headline = perceptron_captions.mistake_headline(run, step)
    return Caption(headline, (_score_sum(run, step, step.sample), changes))


def _verdict(run: Run, separability: "Separability | None") -> Caption:
    caption = perceptron_captions.verdict(run, separability)
    if run.outcome != "converged" or not run.updates:
        return caption
    used = count(int(np.count_nonzero(run.weights.w)), "sample")
    rests = f"The score is a sum over the {used} whose α is above 0."
    return caption._replace(details=(*caption.details, rests)[:2])


LEARNER = replace(
    perceptron.LEARNER,
    title="Kernel perceptron",
    options=perceptron.LEARNER.options - {"start"},
    begin=KernelPerceptronRun.begin,
    starts_at_zero=True,
    rule=_rule,
    update_caption=_update_caption,
    verdict=_verdict,
    verdict_quotes=perceptron_captions.quotes_if_stopped,
)
