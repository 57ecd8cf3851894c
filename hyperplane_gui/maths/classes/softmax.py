"""Softmax regression: P(k | x) is in proportion to exp(sₖ), and training lowers the log loss."""

from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classes.newton import Objective, descend
from hyperplane_gui.maths.classes.runs import ClassRun
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import Penalty
from hyperplane_gui.maths.learners import logistic
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    mistakes_phrase,
    separable_phrase,
)
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Step

SOFTMAX_LOSS = Loss("Log loss", lambda assessment: assessment.log_loss or 0.0, "log_loss")


def penalised_loss(penalty: Penalty, assessment: Assessment) -> float:
    w = assessment.weights.vector.reshape(-1, assessment.samples.features + 1)[:, :-1]
    with np.errstate(over="ignore"):
        return (assessment.log_loss or 0.0) + float(penalty.of(w).sum())


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SoftmaxRun(ClassRun, PathRun):
    separable: bool = False
    endless: bool = False
    """Either of these leaves the loss with no minimum."""

    @property
    def penalty(self) -> Penalty:
        return self.settings.penalty

    @property
    def objective(self) -> float:
        return self.objective_at(self.weights)

    @property
    def objective_name(self) -> str:
        return "log loss + penalty" if self.penalty else "log loss"

    @property
    def most_steps(self) -> int:
        return min(self.settings.max_passes, MAX_BYTES // (4 * self.start.vector.nbytes))

    def objective_at(self, weights: Weights) -> float:
        return penalised_loss(self.penalty, self.assess(weights))

    def result_phrase(self) -> str:
        name, value = self.objective_name.capitalize(), number(self.objective)
        return f"{name} {value}, {mistakes_phrase(self, self.weights)}."


def _extend(run: SoftmaxRun, updates: float, progress: Progress) -> SoftmaxRun:
    objective = Objective.of(run.samples, run.settings.bias, run.penalty)
    start = objective.standardised(run.rows(run.start))
    descent = descend(objective, start, run.most_steps, lambda: progress(0.5))
    return replace(
        run,
        history=np.array([run.start.vector, *(objective.rows(u).ravel() for u in descent.path)]),
        outcome="converged" if descent.converged else "limit",
        separable=descent.separable,
        endless=descent.endless,
    )


def update_caption(run: SoftmaxRun, step: Step) -> Caption:
    before, after = (number(run.objective_at(w), DIGITS) for w in (step.before, step.after))
    return Caption(
        f"Step {step.number:,} takes the {run.objective_name} from {before} to {after}.",
        (f"That leaves {mistakes_phrase(run, step.after)}.",),
    )


def _verdict(run: SoftmaxRun, separability: object) -> Caption:
    steps, result = count(run.updates, "step"), run.result_phrase()
    remedy = "An L2 penalty gives the loss a minimum."
    if run.separable:
        headline = f"No optimum: the data are {separable_phrase(run)}, so the weights never settle."
        return Caption(headline, (f"Stopped after {steps}. {result}", remedy))
    if run.endless:
        headline = (
            "No optimum: some classes can be told apart for certain, so weights keep growing."
        )
        return Caption(headline, (f"The loss stopped falling after {steps}. {result}", remedy))
    if run.outcome == "converged":
        return Caption(f"Converged after {steps}, at the least {run.objective_name}.", (result,))
    return Caption(f"Stopped after {steps} without reaching an optimum.", (result,))


LEARNER = Learner[SoftmaxRun](
    key=logistic.LEARNER.key,
    title="Softmax regression",
    short_title="Softmax",
    options=logistic.LEARNER.options | {"l2", "l1"},
    loss=SOFTMAX_LOSS,
    begin=SoftmaxRun.begin,
    extend=_extend,
    refits=logistic.LEARNER.refits,
    rule=lambda settings: "Each step lowers the mean of −ln P(true class), with P from softmax.",
    update_caption=update_caption,
    verdict=_verdict,
)
