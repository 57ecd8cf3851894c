"""Held-out samples in words."""

from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.notation import count, number, vector
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State


def held_out_name(index: int) -> str:
    """H1, H2, …: they are numbered apart, so that the training samples run from 1 with no gaps."""
    return f"H{index + 1}"


def sample_name(state: State, index: int) -> str:
    """Sample 3, or in `State.held_out` Sample H3."""
    return f"Sample {held_out_name(index) if state.is_held_out else index + 1}"


def held_out_hint(held: State, index: int) -> str:
    """`held` is `State.held_out`."""
    found, x = held.scene_assessment, vector(held.scene.dataset.x[index], most=3)
    outcome = "a mistake" if found.wrong[index] else "right"
    measure = "lead" if held.scene.multiclass else "score"
    return (
        f"Held-out sample {held_out_name(index)}: {x}, {measure} {number(found.scores[index])}, "
        f"{outcome}. Training never sees it."
    )


def percent(part: float, whole: int) -> str:
    """It is 0 % only for none and 100 % only for all."""
    share = 100 * part / max(whole, 1)
    digits = 0 if share in (0, 100) or 10 <= share < 99 else 1
    text = f"{share:.{digits}f}"
    if float(text) in (0, 100) and float(text) != share:
        return "< 0.1 %" if share < 1 else "> 99.9 %"
    return f"{text.removesuffix('.0')} %"


def mistakes_among(mistakes: int, samples: int) -> str:
    """7 of 18 (39 %). The two sets differ in size, so it is their shares that can be compared."""
    return f"{mistakes:,} of {samples:,} ({percent(mistakes, samples)})"


def held_out_verdict(training: Assessment, held_out: Assessment) -> str:
    held = mistakes_among(held_out.mistakes, len(held_out.samples))
    own = percent(training.mistakes, len(training.samples))
    return f"Held-out mistakes: {held}, against {own} in training."


def split_summary(scene: Scene) -> str:
    held = scene.dataset.held_out
    if held is None:
        return ""
    origin = f" from {held.source}" if held.source else ""
    return (
        f"{count(len(held), 'sample')}{origin} held out and drawn hollow; "
        f"{len(scene.dataset):,} to train on."
    )
