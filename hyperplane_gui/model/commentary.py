"""What the strip says about the state."""

from functools import lru_cache

from hyperplane_gui.maths.separability import Separability
from hyperplane_gui.maths.training.settings import Learner
from hyperplane_gui.model import narration
from hyperplane_gui.model.narration import Caption
from hyperplane_gui.model.notation import count, number
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.state import State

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
        return _caption(state.playhead, state.findings.separability)
    scene = state.scene
    if not len(scene.samples):
        return Caption("Nothing to learn from yet.", ("Add samples, or choose data above.",))
    mistakes = scene.assessment.mistakes
    headline = f"{count(mistakes, 'mistake')}." if mistakes else "Every sample is right."
    if state.tool == "pick":
        headline += " Click a ringed sample to update on it." * bool(mistakes)
    elif mistakes or scene.settings.learner in ("logistic", "svm"):
        headline += " Press Play to train from here."
    rule = _RULES[scene.settings.learner]
    return Caption(headline, (rule if scene.settings.bias else rule.partition("  and  ")[0],))


@lru_cache(maxsize=1)
def _caption(head: Playhead, separability: Separability | None) -> Caption:
    if head.closing:
        return narration.verdict(head.run, separability)
    if head.visit is not None:
        return narration.visit_caption(head.run, head.visit)
    return narration.update_caption(head.run, head.update)


def progress_of(state: State) -> str:
    """update 6 · pass 2 · η = 0.25"""
    head, settings = state.playhead, state.scene.settings
    parts = [LEARNERS[settings.learner]]
    if head:
        parts = [f"update {head.update:,}", f"pass {head.pass_number:,}"]
    if settings.learner not in ("logistic", "svm"):
        parts.append(f"η = {number(settings.rate)}")
    if head and head.finished:
        parts.append({"limit": "stopped"}.get(str(head.run.outcome), str(head.run.outcome)))
    return " · ".join(parts)
