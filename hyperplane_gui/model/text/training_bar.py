"""What the strip says about the state."""

import itertools

from hyperplane_gui.maths.notation import count, equation, number
from hyperplane_gui.maths.separability.decision import Separability
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import BY_SAMPLE, PERCEPTRONS, Learner
from hyperplane_gui.model.playhead import Playhead, Unit
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text import run_captions
from hyperplane_gui.model.text.run_captions import Caption

LEARNERS: dict[Learner, str] = {
    "perceptron": "Perceptron",
    "pocket": "Pocket perceptron",
    "batch": "Batch perceptron",
    "logistic": "Logistic regression",
    "svm": "Linear SVM",
}

_RULES: dict[Learner, str] = {
    "perceptron": "On each mistake:  w ← w + η·y·x  and  b ← b + η·y",
    "pocket": "It updates as the perceptron does, and keeps the best weights so far.",
    "batch": "Each update adds η·Σ y·x over all the mistakes at once.",
    "logistic": "Each step lowers the mean log loss.",
    "svm": "It finds the boundary with the widest margin.",
}


def caption_of(state: State) -> Caption:
    if state.playhead:
        return state.cache.of(_caption)(state.playhead, _unit(state), state.results.separability)
    scene = state.scene
    if not len(scene.problem):
        advice = "Add samples, press T to type them in, or choose data above."
        return Caption("Nothing to learn from yet.", (advice,))
    mistakes = state.scene_assessment.mistakes
    headline = f"{count(mistakes, 'mistake')}." if mistakes else "Every sample is right."
    if state.tool == "pick":
        headline += " Click a ringed sample to update on it." * bool(mistakes)
    elif mistakes or scene.settings.learner not in PERCEPTRONS:
        headline += " Press Play to train from here."
    rule = _RULES[scene.settings.learner]
    return Caption(headline, (rule if scene.settings.bias else rule.partition("  and  ")[0],))


def _caption(head: Playhead, unit: Unit, separability: Separability | None) -> Caption:
    run = head.run
    if head.closing:
        return run_captions.verdict(run, separability)
    if unit == "pass" and head.ends_pass:
        return run_captions.pass_caption(run, head.pass_number)
    if head.visit is not None:
        return run_captions.visit_caption(run, head.visit)
    caption = run_captions.update_caption(run, head.update)
    if head.step and head.finished and run.outcome == "converged" and head.sample is not None:
        return caption._replace(headline=f"{caption.headline} It is the last.")
    return caption


def progress_of(state: State) -> str:
    """update 6 · pass 2 · η = 0.25"""
    head, settings = state.playhead, state.scene.settings
    parts = [f"update {head.update:,}" if head else LEARNERS[settings.learner]]
    if head and head.pass_number and settings.learner in BY_SAMPLE:
        parts.append(f"pass {head.pass_number:,}")
    if settings.learner in PERCEPTRONS:
        parts.append(f"η = {number(settings.rate)}")
    if head and head.finished:
        parts.append("stopped" if head.run.outcome == "limit" else str(head.run.outcome))
    return " · ".join(parts)


def pace_of(state: State) -> str:
    """2 updates/s"""
    unit = _unit(state)
    return f"{count(int(state.speed), unit) if state.speed >= 1 else f'½ {unit}'}/s"


def boundary_equation(scene: Scene) -> str:
    """Short enough for one line, and in z if the features are standardised."""
    return equation(scene.weights, scene.feature_map.symbol, most=2 + (scene.features == 3))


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
    return result_name(head.run, LEARNERS[head.run.settings.learner])


def result_name(run: Run, learner: str) -> str:
    """The `learner`'s name, with whatever tells this answer from its others."""
    if run.C is not None:
        return f"{learner}, C = {number(run.C)}"
    return learner + " (unfinished)" * (run.outcome != "converged")


def _unit(state: State) -> Unit:
    """For a learner that takes all the samples at once, every unit is an update."""
    return state.unit if state.scene.settings.learner in BY_SAMPLE else "update"
