"""Logistic regression: steps down the mean log loss, with no penalty."""

from dataclasses import dataclass, replace

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    mistakes_phrase,
    one_class_note,
    separable_phrase,
    weight_changes,
)
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import MAX_BYTES, Outcome, Step

LOG_LOSS = Loss("Log loss", lambda assessment: assessment.log_loss or 0.0, "log_loss")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LogisticRun(PathRun):
    unbounded: bool = False
    """Whether the loss has no minimum, because the samples are separable."""
    touching: bool = False
    """Whether the loss has no minimum, because the classes touch without overlapping."""


def _extend(run: LogisticRun, updates: float, progress: Progress) -> LogisticRun:
    from hyperplane_gui.maths.solvers.logistic import descend

    limit = min(run.settings.max_passes, MAX_BYTES // run.history.nbytes)
    descent = descend(run.samples, run.start, run.settings.bias, limit, progress)
    outcome: Outcome = "converged" if descent.converged else "limit"
    return replace(
        run,
        history=descent.path,
        outcome=outcome,
        unbounded=descent.separable,
        touching=descent.touching,
    )


def _update_caption(run: LogisticRun, step: Step) -> Caption:
    before, after = (number(run.assess(w).log_loss, DIGITS) for w in (step.before, step.after))
    headline = f"Step {step.number:,} takes the log loss from {before} to {after}."
    return Caption(headline, weight_changes(run, step))


def _verdict(run: LogisticRun, separability: object) -> Caption:
    steps = count(run.updates, "step")
    loss = number(run.assess(run.weights).log_loss)
    result = f"Log loss {loss}, {mistakes_phrase(run, run.weights)}."
    if run.unbounded:
        separable = separable_phrase(run)
        headline = f"No optimum: the data are {separable}, so the weights grow without end."
        why = one_class_note(run) or "Scaling a separating line up always lowers the loss."
        return Caption(headline, (why, f"Stopped after {steps}. {result}"))
    if run.touching:
        headline = "No optimum: the classes only touch, so the weights grow without end."
        why = "A boundary has every sample on it or on its right side: quasi-complete separation."
        return Caption(headline, (why, f"Stopped after {steps}. {result}"))
    if run.outcome == "converged":
        return Caption(f"Converged after {steps}, at the least log loss.", (result,))
    return Caption(f"Stopped after {steps} without reaching an optimum.", (result,))


def _caveat(run: LogisticRun) -> str:
    if run.unbounded or run.touching:
        return "The logistic weights would grow without end."
    return "" if run.outcome == "converged" else "The logistic weights are not at an optimum."


LEARNER = Learner[LogisticRun](
    key="logistic",
    title="Logistic regression",
    short_title="Logistic",
    options=frozenset({"start", "max_passes"}),
    loss=LOG_LOSS,
    begin=LogisticRun.begin,
    extend=_extend,
    rule=lambda settings: "Each step lowers the mean log loss.",
    update_caption=_update_caption,
    verdict=_verdict,
    caveat=_caveat,
    colour="logistic",
)
