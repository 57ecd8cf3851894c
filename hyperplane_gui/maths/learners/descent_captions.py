"""The arithmetic and the verdicts that every form of gradient descent shares."""

from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    CaptionOffer,
    Sum,
    stopped_phrase,
)
from hyperplane_gui.maths.learners.objectives import result_sentence, zeros_sentence
from hyperplane_gui.maths.notation import count, number, vector
from hyperplane_gui.maths.training.gradient import DescentRun
from hyperplane_gui.maths.training.run import Step

_SAFE_RATE = CaptionOffer("Use the safe η", "safe_rate")


def sums(run: DescentRun, step: Step, w_terms: str, b_terms: str) -> tuple[Sum, ...]:
    """w ← `w_terms`, shrunk by any L1 penalty, and the same for b where there is a bias."""
    if run.settings.l1:
        w_terms += f", then {number(run.rate * run.settings.l1, DIGITS)} nearer 0"
    w = Sum(f"w ← {w_terms}", vector(step.after.w, DIGITS))
    b = Sum(f"b ← {b_terms}", number(step.after.b, DIGITS))
    return (w, b) if run.settings.bias else (w,)


def verdict(run: DescentRun, separability: object) -> Caption:
    rate, safe, passes = number(run.rate), number(run.safe_rate), count(run.passes, "pass")
    too_large = run.rate > run.safe_rate
    if run.outcome == "diverged":
        headline = f"Diverged after {count(run.updates, 'update')}: "
        if not too_large:
            return Caption(f"{headline}the start is too large to step from.")
        why = "The steps overshoot, and the weights run away."
        details = (f"{why} η = {safe} is safe for these data.",)
        return Caption(f"{headline}η = {rate} is too large.", details, (_SAFE_RATE,))
    result, zeros = result_sentence(run), zeros_sentence(run)
    if run.outcome == "converged":
        headline = f"Converged after {passes}: the weights have stopped moving."
        return Caption(headline, tuple(filter(None, (result, _wobble(run) or zeros))))
    headline = f"{stopped_phrase(run)}, after {passes}."
    if too_large and _overshoots(run):
        why = f"With η = {rate} the steps overshoot. η = {safe} is safe for these data."
        return Caption(headline, (result, why), (_SAFE_RATE,))
    return Caption(headline, (result, zeros or _prospect(run)))


def caveat(title: str, run: DescentRun) -> str:
    if run.outcome == "converged":
        return ""
    end = "diverged" if run.outcome == "diverged" else "was stopped"
    return f"{title} {end} after {count(run.passes, 'pass')}."


def _wobble(run: DescentRun) -> str:
    """A pass of single samples can end where it began, and yet move on the way."""
    if not run.updates or run.visit_of(run.updates) <= run.visits - run.pass_length:
        return ""
    step = run.step(run.updates)
    moved = abs(step.after.vector - step.before.vector).max()
    if step.sample is None or moved <= 1e-4 * abs(step.after.vector).max():
        return ""
    return "Each sample still moves them, so they circle an optimum. A smaller η comes closer."


def _overshoots(run: DescentRun) -> bool:
    """Whether one of the last two updates raised the objective."""
    updates = range(max(run.updates - 2, 0), run.updates + 1)
    values = [run.objective_at(run.at(k)) for k in updates]
    return values != sorted(values, reverse=True)


def _prospect(run: DescentRun) -> str:
    if run.settings.loss == "log" and not run.settings.penalty and not run.mistakes:
        return "No training mistake is left, so without a penalty the weights grow without end."
    if LOSSES[run.settings.loss].curvature is None:
        return "This loss has a corner, round which steps of a fixed η may never settle."
    other = "a larger η" if run.samples.is_standardized else "standardised features"
    return f"The weights were still moving. More passes or {other} would get further."
