"""The captions and verdicts that the perceptrons share."""

from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import is_mistake
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    Sum,
    effort_phrase,
    mistakes_phrase,
    one_class_note,
    separable_phrase,
    stopped_phrase,
    weights_phrase,
)
from hyperplane_gui.maths.learners.learner import Evidence
from hyperplane_gui.maths.notation import count, label, number, vector
from hyperplane_gui.maths.training.run import Run, Step

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_TIE_RULES = {"positive": "predicts +1", "negative": "predicts −1", "mistake": "is on the line"}
_NO_CHANCE = 1e-6
"""An order that shuffling would give less often than this is taken to be sorted."""


def update_caption(run: Run, step: Step) -> Caption:
    """Why an update on one sample was made, what it did to the score, and its arithmetic."""
    assert step.sample is not None
    y, x = label(run.samples.y[step.sample]), vector(run.samples.x[step.sample], DIGITS)
    return Caption(mistake_headline(run, step), sums(run, step, f"({y}) · {x}", f"({y})"))


def mistake_headline(run: Run, step: Step) -> str:
    assert step.sample is not None
    assert step.score is not None
    y = label(run.samples.y[step.sample])
    after = run.score_after(step)
    wrong = is_mistake(np.array(after), run.samples.y[step.sample], run.settings.ties)
    tie = "" if step.score else f" ({_TIE_RULES[run.settings.ties].removeprefix('is ')})"
    return (
        f"Sample {step.sample + 1:,} ({y}) was a mistake{', and still is' if wrong else ''}: "
        f"score {number(step.score, DIGITS)}{tie} → {number(after, DIGITS)}."
    )


def sums(run: Run, step: Step, w_direction: str, b_direction: str) -> tuple[Sum, ...]:
    """w ← w + η · `w_direction` with its result, and the same for b where there is a bias."""
    before, after, rate = step.before, step.after, number(run.rate, DIGITS)
    w = Sum(f"w ← {vector(before.w, DIGITS)} + {rate} · {w_direction}", vector(after.w, DIGITS))
    return (w, bias_sum(run, step, b_direction)) if run.settings.bias else (w,)


def bias_sum(run: Run, step: Step, direction: str) -> Sum:
    before, rate = number(step.before.b, DIGITS), number(run.rate, DIGITS)
    return Sum(f"b ← {before} + {rate} · {direction}", number(step.after.b, DIGITS))


def visit_caption(run: Run, v: int) -> Caption:
    """Why visit v made no update."""
    visit = run.visit(v)
    assert visit.sample is not None
    assert visit.score is not None
    y = run.samples.y[visit.sample]
    subject, scores = f"Sample {visit.sample + 1:,} is {label(y)}", _scores(run, visit.score)
    stays = f"Nothing changes: {weights_phrase(run, run.at(visit.updates))}."
    if is_mistake(np.array(visit.score), np.array(y), run.settings.ties):
        return Caption(f"{subject} but {scores}: a mistake.", ("Another one was picked.", stays))
    return Caption(f"{subject} and {scores}: right.", ("Only a mistake moves the weights.", stays))


def verdict(run: Run, separability: "Separability | None", answer: str = "") -> Caption:
    """`answer` describes the result of a run that did not converge, if not its last weights."""
    if run.outcome == "converged":
        return _converged(run, separability)
    answer = answer or _last_weights(run)
    if run.repeats is not None:
        earlier = f"update {run.repeats:,}" if run.repeats else "the start"
        headline = f"A cycle: update {run.updates:,} brings back the weights of {earlier}."
        # The updates between add up to 0, whereas each of them would have a positive dot product
        # with separating weights. That holds under every tie rule.
        why = f"It would repeat for ever: the data are not {separable_phrase(run)}."
        return Caption(headline, (why, answer))
    headline = f"{stopped_phrase(run)}, after {effort_phrase(run)}."
    return Caption(headline, (_prospect(run, separability), answer))


def converged_caption(run: Run, details: tuple[str, ...]) -> Caption:
    def headline(sample: str) -> str:
        if not run.updates:
            return f"Converged with no update: the start gets every {sample} right."
        return f"Converged after {effort_phrase(run)}: every {sample} is right."

    return Caption(headline("sample"), details, held_out_headline=headline("training sample"))


def _last_weights(run: Run) -> str:
    """In a table that is sorted by class they suit only the class that comes last."""
    mistakes, y = mistakes_phrase(run, run.weights), run.samples.y
    in_turn = run.pass_length > 1 and run.settings.order == "cyclic"
    if in_turn and run.outcome == "limit" and not run.settings.multiclass:
        same = y == y[-1]
        in_a_row = int(same[::-1].argmin())
        if same.mean() ** in_a_row < _NO_CHANCE:
            return f"{mistakes}. The last {in_a_row:,} are all {label(y[-1])}: shuffle the order."
    return f"The last weights are no solution: {mistakes}."


def verdict_quotes(run: Run) -> Evidence:
    if run.has_mistake_bound:
        return "mistake_bound"
    return quotes_if_stopped(run)


def quotes_if_stopped(run: Run) -> Evidence:
    """For a verdict that tells whether a stopped run would converge, and quotes no bound."""
    return "separability" if run.outcome == "limit" else "nothing"


def caveat(run: Run) -> str:
    if run.outcome == "converged":
        return ""
    end = "went round in a cycle" if run.outcome == "cycle" else "was stopped"
    passes = count(run.passes, "pass")
    return f"The perceptron is unfinished: it {end} after {passes}, and is no solution."


def _prospect(run: Run, separability: "Separability | None") -> str:
    """Whether a run that was stopped would converge if it went on."""
    separable = separable_phrase(run)
    if separability is None:
        return f"That does not tell whether the data are {separable}."
    if separability.separable:
        # The convergence theorem holds for any start, order and tie rule, but in exact arithmetic.
        if _update_is_rounded_away(run):
            return f"The data are {separable}, but the updates are lost in rounding."
        return f"The data are {separable}, so it would converge in the end."
    # Weights can be right without separating if the tie rule favours the samples on their line.
    # With a bias a small shift would then separate, so this happens only without one.
    if run.settings.bias or run.settings.ties == "mistake":
        return f"The data are not {separable}, so it will never converge."
    return f"The data are not {separable}: it can converge only with a sample on the line."


def _update_is_rounded_away(run: Run) -> bool:
    """Whether some weight is so large that no update can change it in floating point."""
    weight = float(np.abs(run.at(run.updates).vector).max())
    update = run.rate * len(run.samples) * max(run.samples.largest_value, 1.0)
    return weight + update == weight


def _converged(run: Run, separability: "Separability | None") -> Caption:
    notes = (one_class_note(run) or _novikoff(run, separability), _on_the_line(run))
    return converged_caption(run, tuple(filter(None, notes)))


def _novikoff(run: Run, separability: "Separability | None") -> str:
    bound = separability.mistake_bound if separability else None
    if bound is None or not run.has_mistake_bound:
        return ""
    return f"Novikoff's bound allows up to {number(bound)} updates; this run made {run.updates:,}."


def _on_the_line(run: Run) -> str:
    if run.weights.norm == 0:
        return "With w = 0 there is no line: the whole plane has one class."
    tied = np.flatnonzero(run.assess(run.weights).scores == 0)
    if not len(tied):
        return ""
    who = f"Sample {tied[0] + 1:,} sits" if len(tied) == 1 else f"{len(tied):,} samples sit"
    return f"{who} on the line: right only because a score of 0 {_TIE_RULES[run.settings.ties]}."


def _scores(run: Run, score: float) -> str:
    tie = "" if score else f", which {_TIE_RULES[run.settings.ties]}"
    return f"scores {number(score, DIGITS)}{tie}"
