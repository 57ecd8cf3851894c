"""What the training bar says about the state."""

import itertools
from typing import Any

from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.captions import Caption, CaptionOffer
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.notation import count, number
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.model.playhead import Playhead, Unit
from hyperplane_gui.model.remedies import Remedies, is_slowed_by_scale
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import run_captions
from hyperplane_gui.model.text.held_out import held_out_verdict
from hyperplane_gui.model.view.street import objective_of
from hyperplane_gui.model.view.update import on_features

_STANDARDISE = CaptionOffer("Standardise and retrain", "try_standardised")


def caption_of(state: State) -> Caption:
    caption, head = _training_caption(state), state.playhead
    if not (state.held_out and len(state.scene.problem)) or (head and not head.at_verdict):
        return caption
    tested = held_out_verdict(state.scene_assessment, state.held_out.scene_assessment)
    # The bar has three lines, and any offers take the last.
    rest = caption.details[:1] if caption.offers or caption.aside else caption.details
    headline = caption.held_out_headline or caption.headline
    return caption._replace(headline=headline, details=(tested, *rest))


def _training_caption(state: State) -> Caption:
    head, results = state.playhead, state.results
    if head:
        caption = state.cache.of(_caption)(head, step_unit(state), results.separability)
        if head.at_verdict and results.remedies:
            return caption._replace(offers=_remedy_offers(state, results.remedies))
        return caption
    scene = state.scene
    if not len(scene.problem):
        advice = "Add samples, press T to type them in, or choose data above."
        return Caption("Nothing to learn from yet.", (advice,))
    mistakes = state.scene_assessment.mistakes
    which = "training " if scene.held_out else ""
    headline = (
        f"{count(mistakes, f'{which}mistake')}." if mistakes else f"Every {which}sample is right."
    )
    learner = learner_of(scene.settings)
    if state.tool == "pick":
        headline += " Click a ringed sample to update on it." if mistakes else ""
    elif mistakes or not learner.mistake_driven:
        headline += f" Press Play to train from {'zero' if learner.starts_at_zero else 'here'}."
    objective = (str(objective_of(state)),) if learner.street else ()
    rule = learner.rule(scene.settings)
    rule = on_features(rule, scene.problem) if scene.term_map else rule
    return Caption(headline, (*objective, rule))


def lift_offer(state: State) -> str:
    """Empty unless the data are not separable and a feature map would help."""
    found = state.results.lift
    if not (found and found.preset):
        return ""
    return f"Lift {'to' if found.preset.is_polynomial else 'with'} {found.preset.title}"


def _remedy_offers(state: State, found: Remedies) -> tuple[CaptionOffer, ...]:
    offers = []
    if found.best:
        text = f"Use the best seen: {count(found.best.mistakes, 'mistake')}"
        offers.append(CaptionOffer(text=text, command="use_best"))
    title = found.learner.title
    offers.append(CaptionOffer(text=f"Try {title[0].lower()}{title[1:]}", command="try_learner"))
    # There is room for three, and standardising cannot make data separable.
    if lift := lift_offer(state):
        offers.insert(0, CaptionOffer(text=lift, command="lift"))
    elif found.standardizing_helps:
        offers.append(_STANDARDISE)
    return tuple(offers)


def _caption(head: Playhead, unit: Unit, separability: Separability | None) -> Caption:
    run = head.run
    if head.at_verdict:
        verdict = run_captions.verdict(run, separability)
        if is_slowed_by_scale(run):
            why = "At these features' scales a safe η is tiny."
            return verdict._replace(details=verdict.details[:1], aside=why, offers=(_STANDARDISE,))
        return verdict
    if unit == "pass" and not head.ends_pass:
        unit = "update"
    if unit == "update" and head.visit is not None:
        unit = "sample"
    since = head.back(unit).visits_done
    return run_captions.with_passed_tie(_step_caption(head, unit), run, since, head.visits_done)


def _step_caption(head: Playhead, unit: Unit) -> Caption:
    run = head.run
    if unit == "pass":
        return run_captions.pass_caption(run, head.pass_number)
    if head.visit is not None:
        return run_captions.visit_caption(run, head.visit)
    caption = run_captions.update_caption(run, head.update)
    if head.step and head.finished and run.outcome == "converged" and head.sample is not None:
        return caption._replace(headline=f"{caption.headline} It is the last.")
    return caption


def progress_of(state: State) -> str:
    """update 6 · pass 2 · η = 0.25"""
    head, learner = state.playhead, learner_on_show(state)
    if head and head.run.given_rows:
        return f"{learner.title} · update {head.update:,} of {head.run.updates:,}"
    if learner.direct:
        return learner.title
    parts = [f"update {head.update:,}" if head else learner.title]
    if head and head.pass_number and learner.online:
        parts.append(f"pass {head.pass_number:,}")
    if "rate" in learner.options:
        parts.append(f"η = {number(rate_of(state))}")
    if head and head.finished:
        parts.append("stopped" if head.run.outcome == "limit" else str(head.run.outcome))
    return " · ".join(parts)


def rate_of(state: State) -> float:
    """The η in force: the one that was set, or else the learner's default for these samples."""
    settings = state.scene.settings
    default = state.cache.of(learner_of(settings).default_rate)
    return settings.rate or default(state.scene.problem, settings)


def pace_of(state: State) -> str:
    """2 updates/s"""
    unit = step_unit(state)
    return f"{count(int(state.speed), unit) if state.speed >= 1 else f'½ {unit}'}/s"


def ghost_name(state: State) -> str:
    """What the weights on screen are called once they are pinned."""
    head = state.playhead
    if head is None:
        taken = {ghost.name for ghost in state.scene.ghosts}
        return next(name for n in itertools.count(1) if (name := f"ghost {n}") not in taken)
    if not head.update:
        return "start"
    if not head.finished:
        return f"update {head.update:,}"
    learner = learner_of(head.run.settings)
    return learner.answer_name(head.run, learner.title)


def step_unit(state: State) -> Unit:
    """For a learner that takes all the samples at once, every unit is an update."""
    return state.unit if learner_on_show(state).online else "update"


def learner_on_show(state: State) -> Learner[Any]:
    """The scene's, unless someone's own path is on the timeline."""
    return learner_of(state.playhead.run.settings if state.playhead else state.scene.settings)
