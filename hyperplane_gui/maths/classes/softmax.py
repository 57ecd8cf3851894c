"""Softmax regression: P(k | x) is in proportion to exp(sₖ), and training lowers the log loss."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classes.runs import ClassRun
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LossName, Penalty
from hyperplane_gui.maths.learners import logistic
from hyperplane_gui.maths.learners.captions import Caption, mistakes_phrase, separable_phrase
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.learners.objectives import (
    objective_name,
    optimum_verdict,
    result_sentence,
    step_sentence,
)
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.solvers.softmax import Objective, descend
from hyperplane_gui.maths.training.objective_run import ObjectiveRun
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Step
from hyperplane_gui.maths.training.settings import Settings


def softmax_loss(settings: Settings) -> Loss:
    title = objective_name("log", settings.penalty).capitalize()
    return Loss(title, partial(_penalised_loss, penalty=settings.penalty), "log_loss")


def _penalised_loss(assessment: Assessment, penalty: Penalty) -> float:
    w = assessment.weights.vector.reshape(-1, assessment.samples.features + 1)[:, :-1]
    with np.errstate(over="ignore"):
        return (assessment.log_loss or 0.0) + float(penalty.of(w).sum())


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SoftmaxRun(ClassRun, ObjectiveRun, PathRun):
    @property
    def loss(self) -> LossName:
        return "log"

    def penalised_loss(self, weights: Weights, penalty: Penalty) -> float:
        return _penalised_loss(self.assess(weights), penalty)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NewtonRun(SoftmaxRun):
    separable: bool = False
    """Whether the loss has no minimum, because the samples are separable."""
    endless: bool = False
    """Whether it has none, because some of the classes can be told apart for certain."""


def _extend(run: NewtonRun, updates: float, progress: Progress) -> NewtonRun:
    limit = min(run.settings.max_passes, MAX_BYTES // (4 * run.start.vector.nbytes))
    objective = Objective.of(run.samples, run.settings.bias, run.settings.penalty)
    start = objective.standardised(run.rows(run.start))
    descent = descend(objective, start, limit, lambda: progress(0.5))
    return replace(
        run,
        history=np.array([run.start.vector, *(objective.rows(u).ravel() for u in descent.path)]),
        outcome="converged" if descent.converged else "limit",
        separable=descent.separable,
        endless=descent.endless,
    )


def update_caption(run: SoftmaxRun, step: Step) -> Caption:
    return Caption(step_sentence(run, step), (f"That leaves {mistakes_phrase(run, step.after)}.",))


def _verdict(run: NewtonRun, separability: object) -> Caption:
    steps, result = count(run.updates, "step"), result_sentence(run)
    remedy = "An L2 penalty gives the loss a minimum."
    if run.separable:
        headline = f"No optimum: the data are {separable_phrase(run)}, so the weights never settle."
        return Caption(headline, (f"Stopped after {steps}. {result}", remedy))
    if run.endless:
        headline = (
            "No optimum: some classes can be told apart for certain, so weights keep growing."
        )
        return Caption(headline, (f"The loss stopped falling after {steps}. {result}", remedy))
    return optimum_verdict(run)


LEARNER = Learner[NewtonRun](
    key=logistic.LEARNER.key,
    title="Softmax regression",
    short_title="Softmax",
    options=logistic.LEARNER.options,
    loss=softmax_loss,
    begin=NewtonRun.begin,
    extend=_extend,
    rule=lambda settings: "Each step lowers the mean of −ln P(true class), with P from softmax.",
    update_caption=update_caption,
    verdict=_verdict,
)
