"""Stochastic gradient descent: on each visit, a step down that one sample's loss."""

from functools import partial

import numpy as np

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.learners import descent_captions
from hyperplane_gui.maths.learners.captions import DIGITS, Caption, weights_phrase
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.learners.objectives import mean_loss
from hyperplane_gui.maths.notation import label, number, vector
from hyperplane_gui.maths.training import sgd_run
from hyperplane_gui.maths.training.gradient import pulls, safe_sample_rate
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.maths.training.sgd_run import SgdRun

_SPECIAL_CASES = {"squared": " This is Adaline.", "perceptron": " This is the perceptron."}


def _rule(settings: Settings) -> str:
    plain = not (settings.l2 or settings.l1)
    name = _SPECIAL_CASES.get(settings.loss, "") if plain else " The penalty shrinks w."
    return f"Each visit adds η·pull·y·x. The pull is minus the {settings.loss} loss's slope.{name}"


def _subject(run: SgdRun, sample: int, score: float) -> str:
    y = run.samples.y[sample]
    return f"Sample {sample + 1:,} ({label(y)}) has y·s = {number(y * score, DIGITS)}"


def _update_caption(run: SgdRun, step: Step) -> Caption:
    assert step.sample is not None
    assert step.score is not None
    settings, one = run.settings, run.samples.at(np.array([step.sample]))
    pull = float(pulls(Assessment(one, step.before, settings.ties), settings.loss)[0])
    effect = f"pulls by {number(pull, DIGITS)}" if pull else "is flat: only the penalty acts"
    headline = f"{_subject(run, step.sample, step.score)}, where the {settings.loss} loss {effect}."
    factor = f"({number(pull, DIGITS)})" if pull < 0 else number(pull, DIGITS)
    gain = f"{number(run.rate, DIGITS)} · {factor} · ({label(one.y[0])})"
    decay = f"{number(1 - run.rate * settings.l2, DIGITS)} · " if settings.l2 else ""
    w = f"{decay}{vector(step.before.w, DIGITS)} + {gain} · {vector(one.x[0], DIGITS)}"
    b = f"{number(step.before.b, DIGITS)} + {gain}"
    return Caption(headline, descent_captions.sums(run, step, w, b))


def _visit_caption(run: SgdRun, v: int) -> Caption:
    visit = run.visit(v)
    assert visit.sample is not None
    assert visit.score is not None
    flat = f"where the {run.settings.loss} loss is flat"
    stays = f"Nothing changes: {weights_phrase(run, run.at(visit.updates))}."
    return Caption(f"{_subject(run, visit.sample, visit.score)}, {flat}.", (stays,))


LEARNER = Learner[SgdRun](
    key="sgd",
    title="Stochastic gradient descent",
    short_title="SGD",
    options=frozenset({"start", "rate", "ties", "order", "max_passes", "loss", "l2", "l1"}),
    loss=lambda settings: mean_loss(settings.loss, settings.penalty),
    begin=SgdRun.begin,
    extend=sgd_run.extend,
    is_quick=sgd_run.is_quick,
    default_rate=safe_sample_rate,
    # Nearly every visit is an update, so `restart` would never get past the first sample.
    online=Online(None, _visit_caption, orders=("cyclic", "shuffle")),
    rule=_rule,
    update_caption=_update_caption,
    verdict=descent_captions.verdict,
    caveat=partial(descent_captions.caveat, "SGD"),
    colour="sgd",
)
