"""Least squares: one step to the weights whose scores are nearest the labels ±1."""

from dataclasses import dataclass

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.learners.captions import Caption, one_class_note, weight_changes
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.objectives import (
    formula,
    mean_loss,
    result_sentence,
    zeros_sentence,
)
from hyperplane_gui.maths.training.objective_run import ObjectiveRun
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Step


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LeastSquaresRun(ObjectiveRun, PathRun):
    @property
    def loss(self) -> LossName:
        return "squared"


def _extend(run: LeastSquaresRun, updates: float, progress: Progress) -> LeastSquaresRun:
    from hyperplane_gui.maths.solvers.closed_form import least_squares

    answer = least_squares(run.samples, run.settings.penalty, run.settings.bias, progress)
    return run.with_answer(answer)


def _update_caption(run: LeastSquaresRun, step: Step) -> Caption:
    return Caption("Least squares goes straight to its answer.", weight_changes(run, step))


def _verdict(run: LeastSquaresRun, separability: object) -> Caption:
    note = one_class_note(run) or zeros_sentence(run)
    note = note or "A sample far on its right side costs too, and pulls the line towards it."
    limit = "the penalty allows" if run.settings.penalty else "any weights can bring them"
    headline = f"The scores are as near the labels ±1 as {limit}."
    return Caption(headline, (result_sentence(run), note))


LEARNER = Learner[LeastSquaresRun](
    key="least-squares",
    title="Least squares",
    short_title="Least squares",
    options=frozenset({"l2", "l1"}),
    loss=lambda settings: mean_loss("squared", settings.penalty),
    begin=LeastSquaresRun.begin,
    extend=_extend,
    refits=True,
    direct=True,
    rule=lambda settings: f"It minimises {formula('squared', settings.penalty)}.",
    update_caption=_update_caption,
    verdict=_verdict,
    colour="least_squares",
)
