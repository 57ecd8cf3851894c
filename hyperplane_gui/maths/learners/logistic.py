"""Logistic regression: steps down the mean log loss, plus any penalty."""

from dataclasses import dataclass, replace

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.learners.captions import (
    Caption,
    one_class_note,
    separable_phrase,
    weight_changes,
)
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.objectives import (
    formula,
    mean_loss,
    optimum_verdict,
    result_sentence,
    step_sentence,
)
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.objective_run import ObjectiveRun
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome, Step
from hyperplane_gui.maths.training.settings import Settings


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LogisticRun(ObjectiveRun, PathRun):
    separable: bool = False
    """Whether the loss has no minimum, because the samples are separable."""
    touching: bool = False
    """Whether the loss has no minimum, because the classes touch without overlapping."""

    @property
    def loss(self) -> LossName:
        return "log"


def _extend(run: LogisticRun, updates: float, progress: Progress) -> LogisticRun:
    from hyperplane_gui.maths.solvers.logistic import Descent, descend
    from hyperplane_gui.maths.solvers.newton import GROWTH_STEPS
    from hyperplane_gui.maths.solvers.penalised import minimise

    limit = min(run.settings.max_passes, MAX_BYTES // run.history.nbytes)
    samples, bias, penalty = run.samples, run.settings.bias, run.settings.penalty
    # With one class b grows without end, since it is not penalised.
    one_class = bias and not samples.has_both_classes
    if penalty:
        steps = min(limit, GROWTH_STEPS) if one_class else limit
        found = minimise(samples, penalty, run.start, bias, steps, progress)
        descent = Descent(found.path, found.converged and not one_class, separable=one_class)
    else:
        descent = descend(samples, run.start, bias, limit, progress)
    outcome: Outcome = "converged" if descent.converged else "limit"
    return replace(
        run,
        history=descent.path,
        outcome=outcome,
        separable=descent.separable,
        touching=descent.touching,
    )


def _update_caption(run: LogisticRun, step: Step) -> Caption:
    return Caption(step_sentence(run, step), weight_changes(run, step))


def _verdict(run: LogisticRun, separability: object) -> Caption:
    steps, result = count(run.updates, "step"), result_sentence(run)
    if run.separable:
        separable = separable_phrase(run)
        headline = f"No optimum: the data are {separable}, so the weights grow without end."
        why = one_class_note(run) or "Scaling a separating line up always lowers the loss."
        return Caption(headline, (why, f"Stopped after {steps}. {result}"))
    if run.touching:
        headline = "No optimum: the classes only touch, so the weights grow without end."
        why = "A boundary has every sample on it or on its right side: quasi-complete separation."
        return Caption(headline, (why, f"Stopped after {steps}. {result}"))
    return optimum_verdict(run)


def _rule(settings: Settings) -> str:
    what = formula("log", settings.penalty) if settings.penalty else "the mean log loss"
    return f"Each step lowers {what}."


def _caveat(run: LogisticRun) -> str:
    if run.separable or run.touching:
        return "The logistic weights would grow without end."
    return "" if run.outcome == "converged" else "The logistic weights are not at an optimum."


LEARNER = Learner[LogisticRun](
    key="logistic",
    title="Logistic regression",
    short_title="Logistic",
    options=frozenset({"start", "max_passes", "l2", "l1"}),
    loss=lambda settings: mean_loss("log", settings.penalty),
    begin=LogisticRun.begin,
    extend=_extend,
    rule=_rule,
    update_caption=_update_caption,
    verdict=_verdict,
    caveat=_caveat,
    colour="logistic",
)
