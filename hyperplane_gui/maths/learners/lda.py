"""Fisher's discriminant: the direction that parts the class means most, against their spread."""

from dataclasses import dataclass, replace

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.losses import LOSSES
from hyperplane_gui.maths.learners.captions import Caption, mistakes_phrase, weight_changes
from hyperplane_gui.maths.learners.learner import Learner, Loss
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training.path_run import PathRun
from hyperplane_gui.maths.training.run import Step


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LdaRun(PathRun):
    flat_directions: int = 0
    """In how many directions neither class has any spread."""


def _extend(run: LdaRun, updates: float, progress: Progress) -> LdaRun:
    from hyperplane_gui.maths.solvers.closed_form import discriminant

    progress(0.0)
    weights, flat = discriminant(run.samples, run.settings.bias)
    return replace(run.with_answer(weights), flat_directions=flat)


def _update_caption(run: LdaRun, step: Step) -> Caption:
    return Caption("Fisher's discriminant goes straight to its answer.", weight_changes(run, step))


def _caveat(run: LdaRun) -> str:
    if not run.flat_directions:
        return ""
    directions = count(run.flat_directions, "direction")
    return f"Fisher's discriminant leaves out {directions} in which neither class has any spread."


def _verdict(run: LdaRun, separability: object) -> Caption:
    details = ["w = Σ⁻¹(μ₊ − μ₋), for the class means μ and their pooled covariance Σ."]
    if run.flat_directions:
        details.append(_caveat(run))
    elif run.settings.bias:
        details.append("The line is where two normal classes with that Σ are equally probable.")
    headline = f"Fisher's discriminant makes {mistakes_phrase(run, run.weights)}."
    return Caption(headline, tuple(details))


LEARNER = Learner[LdaRun](
    key="lda",
    title="Fisher's discriminant (LDA)",
    short_title="LDA",
    options=frozenset(),
    # It minimises no loss, but its scores are log-odds.
    loss=lambda settings: Loss("Log loss", LOSSES["log"].mean, name="log"),
    begin=LdaRun.begin,
    extend=_extend,
    refits=True,
    direct=True,
    rule=lambda settings: "It parts the two class means most, against the spread within them.",
    update_caption=_update_caption,
    verdict=_verdict,
    caveat=_caveat,
    colour="lda",
)
