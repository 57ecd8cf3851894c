"""Someone's own path of weights as a run. It is played like a learner's, and never trained."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import Weights, scores
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    CaptionOffer,
    mistakes_phrase,
    weights_phrase,
)
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.perceptron import perceptron_loss
from hyperplane_gui.maths.notation import count, label, number
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings

if TYPE_CHECKING:
    from hyperplane_gui.maths.checking.finding import Finding

_ADOPT = CaptionOffer("Check by that rule", "adopt_rule")
_ONE_LINE = 70
"""Sums of no more characters than this share a line."""


@dataclass(frozen=True)
class GivenSettings(Settings):
    """What a path was checked against. For these, `learner_of` gives this file's record."""


def given_settings(settings: Settings) -> GivenSettings:
    return GivenSettings(**vars(settings))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GivenRun(PathRun):
    finding: "Finding | None" = None
    """None where there is no textbook perceptron to compare it with."""

    @cached_property
    def given_rows(self) -> tuple[Weights, ...]:
        return tuple(Weights(tuple(row)) for row in (self.history + 0.0).tolist())

    @property
    def first_difference(self) -> int | None:
        finding = self.finding
        return finding.agreed + 1 if finding is not None and finding.found else None

    @property
    def obeys_learner(self) -> bool:
        return self.finding is not None and self.first_difference is None

    def step(self, k: int) -> Step:
        step = super().step(k)
        if self.finding is None or k > len(self.finding.samples):
            return step
        sample = self.finding.samples[k - 1]
        score = float(scores(self.samples.at(np.array([sample])), step.before)[0])
        return step._replace(sample=sample, score=score)

    def assess(self, weights: Weights) -> Assessment:
        return assessment_of(self.samples, weights, self.settings.ties)


def _update_caption(run: GivenRun, step: Step) -> Caption:
    finding = run.finding
    if finding is not None and step.number == run.first_difference:
        return _difference(finding)
    headline = f"Your update {step.number:,}"
    if step.sample is not None:
        headline += (
            f", on sample {step.sample + 1:,} ({label(run.samples.y[step.sample])}): "
            f"score {number(step.score, DIGITS)} → {number(run.score_after(step), DIGITS)}"
        )
    agrees = finding is not None and step.number <= finding.agreed
    change = f"{weights_phrase(run, step.before)}  →  {weights_phrase(run, step.after)}"
    result = f"That makes {mistakes_phrase(run, step.after)}."
    return Caption(f"{headline}.", (change, f"As in the textbook. {result}" if agrees else result))


def _difference(finding: "Finding") -> Caption:
    parts = [*finding.arithmetic, finding.yours]
    first = len(parts) - 1 if sum(map(len, finding.arithmetic)) <= _ONE_LINE else 1
    lines = (",   ".join(parts[:first]), "     ".join(parts[first:]).strip())
    return Caption(finding.headline, tuple(filter(None, lines)), _offers(finding), finding.cause)


def _offers(finding: "Finding") -> tuple[CaptionOffer, ...]:
    return (_ADOPT,) if finding.slips and finding.slips[0].settings else ()


def _verdict(run: GivenRun, separability: object) -> Caption:
    finding = run.finding
    end = f"It ends at {weights_phrase(run, run.weights)}: {mistakes_phrase(run, run.weights)}."
    if finding is None:
        unchecked = "It is not checked: that needs two classes, and the perceptron as the learner."
        return Caption(f"Your path has {count(run.updates, 'update')}.", (end, unchecked))
    if finding.ok:
        return Caption(finding.cause, (end,))
    if run.first_difference is None:
        return _difference(finding)
    return Caption(
        f"Your path leaves the textbook's at update {run.first_difference:,}.",
        (end,),
        (CaptionOffer("Show it", "first_difference"),),
        finding.cause,
    )


STAND_IN = Learner[GivenRun](
    key="given",
    title="Your own path",
    short_title="Yours",
    options=frozenset(),
    loss=perceptron_loss,
    begin=GivenRun.begin,
    extend=lambda run, updates, progress: run,
    rule=lambda settings: "",
    update_caption=_update_caption,
    verdict=_verdict,
    answer_name=lambda run, title: title,
)
"""It takes a learner's place in the captions and the panes, and cannot be chosen."""
