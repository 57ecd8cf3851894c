"""The linear SVM: one step to the widest margin, or to a soft one at the price C."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.learners.captions import (
    Caption,
    mistakes_phrase,
    separable_phrase,
    weight_changes,
)
from hyperplane_gui.maths.learners.learner import Learner, Loss, name_if_unfinished
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Step, SupportVectors
from hyperplane_gui.maths.training.settings import Settings


class SvmObjective(NamedTuple):
    """½‖w‖² + C Σ ξᵢ, term by term."""

    size: float
    """½‖w‖²"""
    slack: float
    """Σ ξᵢ"""
    C: float | None
    """None for the hard margin, which allows no slack."""

    @classmethod
    def of(cls, assessment: Assessment, C: float | None) -> "SvmObjective":
        norm = assessment.norm
        return cls(norm * norm / 2, _hinge_loss(assessment), C)

    @property
    def slack_cost(self) -> float:
        return (self.C or 0.0) * self.slack

    @property
    def total(self) -> float:
        return self.size + self.slack_cost

    def __str__(self) -> str:
        size, slack = number(self.size), number(self.slack)
        if self.C is not None:
            return f"½‖w‖² + C Σξ = {size} + {number(self.C)} · {slack} = {number(self.total)}"
        allowed = f"but Σξ = {slack} and no slack is allowed" if self.slack else "with no slack"
        return f"½‖w‖² = {size}, {allowed}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SvmRun(PathRun):
    multipliers: Floats | None = None
    C: float | None = None
    """The price of slack that was used. None is the widest margin."""

    @property
    def alpha(self) -> Floats | None:
        return self.multipliers

    @property
    def support(self) -> Ints:
        """The samples whose α is above 0."""
        return np.flatnonzero([] if self.alpha is None else self.alpha)

    @property
    def objective(self) -> float:
        return SvmObjective.of(self.assess(self.weights), self.C).total

    def support_vectors(self, k: int) -> SupportVectors | None:
        return SupportVectors(self.support, soft=self.C is not None) if k else None


def _hinge_loss(assessment: Assessment) -> float:
    """Σ max(0, 1 − yᵢ s(xᵢ))"""
    return float(assessment.slack.sum())


def _extend(run: SvmRun, updates: float, progress: Progress) -> SvmRun:
    from hyperplane_gui.maths.solvers.svm import fit_svm

    fit = fit_svm(run.samples, run.settings.C, run.settings.bias, progress)
    return replace(run.with_answer(fit.weights), multipliers=fit.alpha, C=fit.C)


def _rule(settings: Settings) -> str:
    if settings.C is None:
        return "It finds the widest margin, or a soft one if there is none."
    return "It finds a soft margin, which samples may enter at a price C."


def _update_caption(run: SvmRun, step: Step) -> Caption:
    return Caption("The SVM goes straight to its answer.", weight_changes(run, step))


def _verdict(run: SvmRun, separability: object) -> Caption:
    support = count(len(run.support), "support vector")
    assessment = run.assess(run.weights)
    objective, width = str(SvmObjective.of(assessment, run.C)), assessment.street_width
    street = f"The street is {number(width)} wide" if width else "w = 0, so there is no street"
    if run.C is None:
        margin = number(assessment.geometric_margin)
        widest = "The widest margin" if run.settings.bias else "The widest margin without a bias"
        return Caption(f"{widest} is {margin}.", (objective, f"{street} and rests on {support}."))
    details = (objective, f"{street}: {support}, {mistakes_phrase(run, run.weights)}.")
    soft = f"A soft margin with C = {number(run.C)}"
    if run.settings.C is None:
        return Caption(f"{soft}: the data are not {separable_phrase(run)}.", details)
    if not assessment.slack.any():
        return Caption(f"{soft}: at this price no sample enters it.", details)
    return Caption(f"{soft}: samples may enter it, at a price.", details)


def _answer_name(run: SvmRun, title: str) -> str:
    return name_if_unfinished(run, title) if run.C is None else f"{title}, C = {number(run.C)}"


def _caveat(run: SvmRun) -> str:
    return "" if run.C is None else f"The SVM's margin is soft, with C = {number(run.C)}."


LEARNER = Learner[SvmRun](
    key="svm",
    title="Linear SVM",
    short_title="SVM",
    options=frozenset({"C"}),
    loss=lambda settings: Loss("Hinge loss", _hinge_loss, "hinge_loss", "hinge"),
    begin=SvmRun.begin,
    extend=_extend,
    refits=True,
    direct=True,
    street=True,
    rule=_rule,
    update_caption=_update_caption,
    verdict=_verdict,
    answer_name=_answer_name,
    caveat=_caveat,
    colour="svm",
)
