"""The multiclass perceptron: a mistake pulls the true class's weights and pushes the winner's."""

from typing import TYPE_CHECKING

from hyperplane_gui.maths.classes.runs import JointRun
from hyperplane_gui.maths.learners import perceptron_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.learners.perceptron import LEARNER as BINARY
from hyperplane_gui.maths.notation import number, vector
from hyperplane_gui.maths.training import perceptron
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_MOST_SCORES = 4
_MOST_VALUES = 4


def _rule(settings: Settings) -> str:
    x = "η·(x, 1)" if settings.bias else "η·x"
    return f"On each mistake:  add {x} to the true class, and take it from the winner."


def _update_caption(run: JointRun, step: Step) -> Caption:
    assert step.sample is not None
    names, (true, rival) = run.samples.titles, run.moved(step)
    verb = "won" if step.score else "tied"
    headline = f"Sample {step.sample + 1:,} is {names[true]}, but {names[rival]} {verb}."
    shown = run.samples.features + run.settings.bias
    most = _MOST_VALUES if shown <= _MOST_VALUES else _MOST_VALUES - 1
    x = vector([*run.samples.x[step.sample], 1.0][:shown], _digits(run), most)
    before, after = (run.rows(weights)[:, :shown] for weights in (step.before, step.after))
    sums = tuple(
        f"{names[k]} ← {vector(before[k], _digits(run), most)} {sign} "
        f"{number(run.rate, DIGITS)} · {x} = {vector(after[k], _digits(run), most)}"
        for k, sign in ((true, "+"), (rival, "−"))
    )
    scores = run.assess_sample(step.sample, step.before).class_scores[:, 0].tolist()
    return Caption(f"{headline} {_scores_phrase(run, scores, true, rival)}", sums)


def _digits(run: JointRun) -> int:
    """Longer rows have room for fewer digits."""
    return DIGITS if run.arithmetic().exact and run.samples.features <= 3 else 3


def _scores_phrase(run: JointRun, scores: list[float], true: int, rival: int) -> str:
    """Every class's score if they are few, or else the two that matter."""
    listed = range(len(scores)) if len(scores) <= _MOST_SCORES else (true, rival)
    parts = (f"{run.samples.titles[k]} = {number(scores[k], _digits(run))}" for k in listed)
    return f"Scores: {', '.join(parts)}."


def _visit_caption(run: JointRun, v: int) -> Caption:
    visit = run.visit(v)
    assert visit.sample is not None
    found = run.assess_sample(visit.sample, run.at(visit.updates))
    true = int(run.samples.labels[visit.sample])
    subject = f"Sample {visit.sample + 1:,} is {run.samples.titles[true]}"
    scores = _scores_phrase(run, found.class_scores[:, 0].tolist(), true, int(found.rivals[0]))
    if found.wrong[0]:
        return Caption(f"{subject}, which loses: a mistake.", (scores, "Another one was picked."))
    why = "wins" if visit.score else "comes first among equal scores"
    return Caption(f"{subject}, which {why}: right.", (scores, "Only a mistake moves the weights."))


def _verdict(run: JointRun, separability: "Separability | None") -> Caption:
    if run.outcome != "converged":
        return perceptron_captions.verdict(run, separability)
    tied = int((run.assess(run.weights).scores == 0).sum())
    who = "One sample is" if tied == 1 else f"{tied:,} samples are"
    note = (f"{who} right only because the first class wins a tie.",) if tied else ()
    return perceptron_captions.converged_caption(run, note)


LEARNER = Learner[JointRun](
    key=BINARY.key,
    title="Multiclass perceptron",
    short_title=BINARY.short_title,
    options=BINARY.options,
    loss=BINARY.loss,
    begin=JointRun.begin,
    extend=perceptron.extend,
    is_quick=perceptron.is_quick,
    online=Online(perceptron.pick, _visit_caption),
    mistake_driven=True,
    rule=_rule,
    update_caption=_update_caption,
    verdict=_verdict,
    verdict_quotes=perceptron_captions.quotes_if_stopped,
)
