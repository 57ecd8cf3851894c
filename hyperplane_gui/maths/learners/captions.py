"""A caption about a run, and the phrases that the learners' captions share."""

from typing import NamedTuple

from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.notation import count, label, number, vector
from hyperplane_gui.maths.training.run import Run, Step

DIGITS = 6
"""Enough for a homework's numbers to appear in full."""


class Sum(NamedTuple):
    """A line of arithmetic: `terms` = `result`."""

    terms: str
    result: str

    def __str__(self) -> str:
        return f"{self.terms} = {self.result}"


class CaptionOffer(NamedTuple):
    """A button beside a caption in the training bar. It runs the window's command of that name."""

    text: str
    command: str


class Caption(NamedTuple):
    headline: str
    details: tuple[str | Sum, ...] = ()
    """At most two sentences or sums."""
    offers: tuple[CaptionOffer, ...] = ()
    """At most three. Pictures and the command line leave them out."""
    aside: str = ""
    """The reason for the offers. It shares their line."""
    held_out_headline: str = ""
    """For a scene with held-out samples, if the headline would seem to speak of them too."""

    @property
    def lines(self) -> tuple[str, ...]:
        """Each detail on a line of its own."""
        return tuple(map(str, self.details))

    def wrapped_lines(self, width: int) -> tuple[str, ...]:
        """The training bar's three lines. The aside takes the last one.

        A first sum that is wider than `width` has its result on the next line.
        """
        first, lines = self.details[0] if self.details else None, self.lines
        if isinstance(first, Sum) and len(str(first)) > width:
            lines = (first.terms, f"     = {first.result}", *lines[1:])
        if self.aside:
            return (*(lines[:1] or ("",)), "     ".join(lines[1:]), self.aside)
        return lines


def weight_changes(run: Run, step: Step) -> tuple[str, ...]:
    """w: (0, 0) → (1, 2), and the same for b where there is a bias."""
    w = f"w: {vector(step.before.w)} → {vector(step.after.w)}"
    b = f"b: {number(step.before.b)} → {number(step.after.b)}"
    return (w, b) if run.settings.bias else (w,)


def weights_phrase(run: Run, weights: Weights) -> str:
    """w = (1, 2), b = 3"""
    if isinstance(run.samples, ClassSamples):
        rows = rows_of(weights, len(run.samples.classes))
        rows = rows if run.settings.bias else rows[:, :-1]
        shown = [vector(row, 3, most=3) for row in rows[:3]] + ["…"] * (len(rows) > 3)
        return f"the rows {', '.join(shown)}"
    b = f", b = {number(weights.b, DIGITS)}" if run.settings.bias else ""
    if run.settings.kernel:
        # Where α counts updates, the weights are η times it.
        unit = 1.0 if run.counts(0) is None else run.rate
        return f"α = {vector(abs(weights.w) / unit, DIGITS)}{b}"
    return f"w = {vector(weights.w, DIGITS)}{b}"


def mistakes_phrase(run: Run, weights: Weights) -> str:
    """1 mistake in 5 samples"""
    mistakes = run.assess(weights).mistakes
    return f"{count(mistakes, 'mistake')} in {count(len(run.samples), 'sample')}"


def effort_phrase(run: Run) -> str:
    """7 updates in 6 passes"""
    return f"{count(run.updates, 'update')} in {count(run.passes, 'pass')}"


def stopped_phrase(run: Run) -> str:
    """Why a run ended with the outcome `limit`."""
    passes_left = run.visits < run.settings.max_passes * run.pass_length
    return "Stopped with its history full" if passes_left else "Stopped at the pass limit"


def separable_phrase(run: Run) -> str:
    return "separable" if run.settings.bias else "separable without a bias"


def one_class_note(run: Run) -> str:
    """Empty unless all the samples have one label."""
    if run.samples.has_both_classes:
        return ""
    return f"Every sample is {label(run.samples.y[0])}, so there is nothing to tell apart."
