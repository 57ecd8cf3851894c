"""A training run in plain words, for the window's strip, a GIF's caption and the command line."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights, is_mistake
from hyperplane_gui.maths.notation import count, label, number, vector
from hyperplane_gui.maths.training import pocket
from hyperplane_gui.maths.training.curve import loss
from hyperplane_gui.maths.training.run import Run, Step
from hyperplane_gui.maths.training.settings import BY_SAMPLE

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_DIGITS = 6
"""Enough for a homework's numbers to appear in full."""
_DUAL_TERMS = 4

_TIE_RULES = {
    "positive": "predicts +1",
    "negative": "predicts −1",
    "mistake": "is on the line",
}


class Caption(NamedTuple):
    headline: str
    lines: tuple[str, ...] = ()
    """At most two."""


def update_caption(run: Run, k: int) -> Caption:
    """Why update k happens, and its arithmetic. At k = 0, the start."""
    if k == 0:
        headline = f"Start at {_weights(run, run.start)}."
        return Caption(headline, (f"The start makes {_mistakes(run, run.start)}.",))
    step = run.step(k)
    if step.sample is not None and step.score is not None:
        return _perceptron_update(run, step, step.sample, step.score)
    if run.settings.learner == "batch":
        return _batch_update(run, step)
    if run.settings.learner == "svm":
        return Caption("The SVM goes straight to its answer.", _moves(run, step))
    before, after = (number(loss(run, weights), _DIGITS) for weights in (step.before, step.after))
    return Caption(f"Step {k:,} takes the log loss from {before} to {after}.", _moves(run, step))


def visit_caption(run: Run, v: int) -> Caption:
    """What happens at visit v, or why nothing does. At v = 0, the start."""
    if v == 0:
        return update_caption(run, 0)
    visit = run.visit(v)
    if visit.updated or visit.sample is None or visit.score is None:
        return update_caption(run, visit.updates)
    y = run.samples.y[visit.sample]
    subject = f"Sample {visit.sample + 1:,} is {label(y)}"
    score = _score(run, visit.score)
    stays = f"Nothing changes: {_weights(run, run.at(visit.updates))}."
    if is_mistake(np.array(visit.score), np.array(y), run.settings.ties):
        return Caption(f"{subject} but {score}: a mistake.", ("Another one was picked.", stays))
    return Caption(f"{subject} and {score}: right.", ("Only a mistake moves the weights.", stays))


def pass_caption(run: Run, p: int) -> Caption:
    """What pass p did, from 1."""
    before = run.visit(run.pass_end(p - 1)).updates if p > 1 else 0
    after = run.visit(run.pass_end(p)).updates
    weights = run.at(after)
    lines = (f"It ends at {_weights(run, weights)}.", f"That makes {_mistakes(run, weights)}.")
    return Caption(f"Pass {p:,} makes {count(after - before, 'update')}.", lines)


def dual_sum(run: Run, k: int) -> str:
    """w = start + η Σ αᵢyᵢxᵢ after k updates, written out. Empty where there are no counts αᵢ."""
    counts = run.counts(k)
    if counts is None:
        return ""
    used = np.flatnonzero(counts)
    rate = "" if run.settings.rate == 1 else f"{number(run.settings.rate, _DIGITS)}·"
    terms = [_vector(run.start)] + [
        f"{rate}{counts[i]}·({label(run.samples.y[i])})·{vector(run.samples.x[i], _DIGITS)}"
        for i in used[:_DUAL_TERMS]
    ]
    if len(used) > _DUAL_TERMS:
        terms.append(f"… ({len(used) - _DUAL_TERMS:,} more)")
    total = f" = {_vector(run.at(k))}" if len(used) else ""
    return f"w = {' + '.join(terms)}{total}"


def verdict(run: Run, separability: "Separability | None") -> Caption:
    """How the run ended. `separability` is for the run's bias setting, or None if not yet known."""
    if not len(run.samples):
        return Caption("There are no samples, so there is nothing to learn.")
    if run.outcome is None:
        return Caption(f"Not finished: {_effort(run)} so far.")
    if run.settings.learner == "svm":
        return _svm_verdict(run)
    if run.settings.learner == "logistic":
        return _logistic_verdict(run)
    if run.outcome == "converged":
        return _converged(run, separability)
    return _unconverged(run, separability)


def has_mistake_bound(run: Run) -> bool:
    """Whether Novikoff's bound applies: to updates on single samples, from zero to a solution."""
    from_zero = not run.start.vector.any()
    return from_zero and run.settings.learner in BY_SAMPLE and run.outcome == "converged"


def _perceptron_update(run: Run, step: Step, sample: int, score: float) -> Caption:
    y, before, after = label(run.samples.y[sample]), step.before, step.after
    headline = f"Sample {sample + 1:,} is {y} but {_score(run, score)}: a mistake."
    if run.pocket(step.number) not in (None, run.pocket(step.number - 1)):
        headline += " The result goes in the pocket."
    pull = f"{number(run.settings.rate, _DIGITS)} · ({y})"
    x = vector(run.samples.x[sample], _DIGITS)
    return Caption(headline, _sums(run, before, after, f"{pull} · {x}", pull))


def _batch_update(run: Run, step: Step) -> Caption:
    wrong = run.assess(step.before).wrong
    y, rate = run.samples.y[wrong], number(run.settings.rate, _DIGITS)
    # From the weights, not the samples, whose sum would show its rounding as 1e−17.
    pull = vector((step.after.w - step.before.w) / run.settings.rate, _DIGITS)
    votes = number(int(y.sum()))
    return Caption(
        f"Pass {step.number:,} finds {count(len(y), 'mistake')}: add η Σ yᵢxᵢ over them.",
        _sums(run, step.before, step.after, f"{rate} · {pull}", f"{rate} · ({votes})"),
    )


def _sums(run: Run, before: Weights, after: Weights, to_w: str, to_b: str) -> tuple[str, ...]:
    w = f"w ← {_vector(before)} + {to_w} = {_vector(after)}"
    b = f"b ← {number(before.b, _DIGITS)} + {to_b} = {number(after.b, _DIGITS)}"
    return (w, b) if run.settings.bias else (w,)


def _moves(run: Run, step: Step) -> tuple[str, ...]:
    w = f"w: {vector(step.before.w)} → {vector(step.after.w)}"
    return (
        (w, f"b: {number(step.before.b)} → {number(step.after.b)}") if run.settings.bias else (w,)
    )


def _converged(run: Run, separability: "Separability | None") -> Caption:
    if run.updates:
        headline = f"Converged after {_effort(run)}: every sample is right."
    else:
        headline = "Converged with no update: the start gets every sample right."
    notes = (_one_class(run) or _novikoff(run, separability), _on_the_line(run))
    return Caption(headline, tuple(filter(None, notes)))


def _novikoff(run: Run, separability: "Separability | None") -> str:
    bound = separability.mistake_bound if separability else None
    if bound is None or not has_mistake_bound(run):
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


def _one_class(run: Run) -> str:
    if run.samples.positives and run.samples.negatives:
        return ""
    return f"Every sample is {label(run.samples.y[0])}, so there is nothing to tell apart."


def _unconverged(run: Run, separability: "Separability | None") -> Caption:
    if run.repeats is not None:
        earlier = f"update {run.repeats:,}" if run.repeats else "the start"
        headline = f"A cycle: update {run.updates:,} brings back the weights of {earlier}."
        # Updates that add up to 0 are a point that the two classes' hulls share.
        why = f"It would repeat for ever: the data are not {_separable(run)}."
    else:
        full = run.passes < run.settings.max_passes
        reason = "with its history full" if full else "at the pass limit"
        headline = f"Stopped {reason}, after {_effort(run)}."
        if separability is None:
            why = f"That does not tell whether the data are {_separable(run)}."
        elif separability.separable:
            why = f"The data are {_separable(run)}, so it would converge in the end."
        else:
            why = f"The data are not {_separable(run)}, so more passes will not help."
    mistakes = _mistakes(run, run.weights)
    if run.settings.learner != "pocket":
        return Caption(headline, (why, f"The last weights are no solution: {mistakes}."))
    every = pocket.stride(run.samples)
    tried = "" if every == 1 else f" (one update in {every:,} is tried)"
    return Caption(headline, (why, f"The pocket's best weights make {mistakes}{tried}."))


def _logistic_verdict(run: Run) -> Caption:
    steps = count(run.updates, "step")
    state = f"Log loss {number(loss(run, run.weights))}, {_mistakes(run, run.weights)}."
    if run.unbounded:
        why = _one_class(run) or "Scaling a separating line up always lowers the loss."
        headline = f"No optimum: the data are {_separable(run)}, so the weights grow without end."
        return Caption(headline, (why, f"Stopped after {steps}. {state}"))
    if run.outcome == "converged":
        return Caption(f"Converged after {steps}, at the least log loss.", (state,))
    return Caption(f"Stopped after {steps} without reaching an optimum.", (state,))


def _svm_verdict(run: Run) -> Caption:
    mistakes = _mistakes(run, run.weights)
    support = count(0 if run.support is None else len(run.support), "support vector")
    if run.C is None:
        margin = number(run.assess(run.weights).geometric_margin)
        return Caption(f"The widest margin is {margin}.", (f"It rests on {support}.",))
    lines = (f"{support}, {mistakes}.",)
    headline = f"A soft margin with C = {number(run.C)}"
    if run.settings.C is None:
        return Caption(f"{headline}: the data are not {_separable(run)}.", lines)
    return Caption(f"{headline}: samples may enter it, at a price.", lines)


def _separable(run: Run) -> str:
    return "separable" if run.settings.bias else "separable without a bias"


def _effort(run: Run) -> str:
    return f"{count(run.updates, 'update')} in {count(run.passes, 'pass')}"


def _mistakes(run: Run, weights: Weights) -> str:
    return (
        f"{count(run.assess(weights).mistakes, 'mistake')} in {count(len(run.samples), 'sample')}"
    )


def _score(run: Run, score: float) -> str:
    tie = "" if score else f", which {_TIE_RULES[run.settings.ties]}"
    return f"scores {number(score, _DIGITS)}{tie}"


def _vector(weights: Weights) -> str:
    return vector(weights.w, _DIGITS)


def _weights(run: Run, weights: Weights) -> str:
    b = f", b = {number(weights.b, _DIGITS)}" if run.settings.bias else ""
    return f"w = {_vector(weights)}{b}"
