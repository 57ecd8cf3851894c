"""A training run in plain words, for the training bar, a GIF's caption and the command line.

These are the captions that read the same for every learner. The rest are in its `Learner` record.
"""

from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.captions import (
    DIGITS,
    Caption,
    CaptionOffer,
    effort_phrase,
    mistakes_phrase,
    weights_phrase,
)
from hyperplane_gui.maths.notation import count, label, number, vector
from hyperplane_gui.maths.training.run import Run

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_DUAL_TERMS = 4
_OTHER_TIE_RULE = CaptionOffer("Count 0 as a mistake", "ties_are_mistakes")


def update_caption(run: Run, k: int) -> Caption:
    """Why update k happens, and its arithmetic. At k = 0, the start."""
    if k == 0:
        headline = f"Start at {weights_phrase(run, run.start)}."
        return Caption(headline, (f"The start makes {mistakes_phrase(run, run.start)}.",))
    return learner_of(run.settings).update_caption(run, run.step(k))


def visit_caption(run: Run, v: int) -> Caption:
    """What happens at visit v, or why nothing does. At v = 0, the start."""
    if v == 0:
        return update_caption(run, 0)
    visit, online = run.visit(v), learner_of(run.settings).online
    if online and not visit.updated:
        return online.visit_caption(run, v)
    return update_caption(run, visit.updates)


def pass_caption(run: Run, p: int) -> Caption:
    """What pass p did, from 1."""
    before = run.visit(run.pass_end(p - 1)).updates if p > 1 else 0
    after = run.visit(run.pass_end(p)).updates
    weights = run.at(after)
    details = (
        f"It ends at {weights_phrase(run, weights)}.",
        f"That makes {mistakes_phrase(run, weights)}.",
    )
    return Caption(f"Pass {p:,} makes {count(after - before, 'update')}.", details)


def with_passed_tie(caption: Caption, run: Run, done: int, until: int) -> Caption:
    """Adds the first score of 0 passed over in visits done + 1 to `until`, and the other rule."""
    tie = run.first_passed_tie(done, until)
    if tie is None or tie.sample is None:
        return caption
    if until - done == 1:
        aside = "Many books update on a score of 0."
    else:
        aside = f"Sample {tie.sample + 1:,} scored 0 in pass {tie.pass_number:,}: no update."
    return caption._replace(aside=aside, offers=(_OTHER_TIE_RULE,))


def dual_sum(run: Run, k: int) -> str:
    """w = start + η Σ αᵢyᵢxᵢ after k updates, written out. Empty where there are no counts αᵢ."""
    counts = run.counts(k)
    if counts is None:
        return ""
    used = np.flatnonzero(counts)
    rate = "" if run.rate == 1 else f"{number(run.rate, DIGITS)}·"
    terms = [vector(run.start.w, DIGITS)] + [
        f"{rate}{counts[i]}·({label(run.samples.y[i])})·{vector(run.samples.x[i], DIGITS)}"
        for i in used[:_DUAL_TERMS]
    ]
    if len(used) > _DUAL_TERMS:
        terms.append(f"… ({len(used) - _DUAL_TERMS:,} more)")
    total = f" = {vector(run.at(k).w, DIGITS)}" if len(used) else ""
    return f"w = {' + '.join(terms)}{total}"


def verdict(run: Run, separability: "Separability | None") -> Caption:
    """How the run ended. `separability` is for the run's bias setting, or None if not yet known."""
    if not len(run.samples):
        return Caption("There are no samples, so there is nothing to learn.")
    if run.outcome is None:
        return Caption(f"Not finished: {effort_phrase(run)} so far.")
    caption = learner_of(run.settings).verdict(run, separability)
    return with_passed_tie(caption, run, 0, run.visits) if run.outcome == "converged" else caption
