"""The table of Compare, for its panel and for handouts."""

from hyperplane_gui.maths.classes.assessment import assessment_of
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.text.held_out import percent

COLUMNS = {
    "mistakes": "training mistakes",
    "held_out": "held-out mistakes",
    "margin": "margin",
    "loss": "log loss",
}
"""One loss for them all, since each learner's own could not be compared with the others'."""


def shown_columns(scene: Scene) -> list[str]:
    """Those keys of `COLUMNS` that apply to the scene."""
    if scene.held_out:
        return ["mistakes", "held_out", "loss"]
    return ["mistakes", "loss"] if scene.multiclass else ["mistakes", "margin", "loss"]


def figures(run: Run, held_out: Samples | None) -> dict[str, str]:
    """A text for each column that the run has one for. The log loss is of any held-out samples."""
    trained = run.assess(run.weights)
    if held_out is None:
        return {
            "mistakes": f"{trained.mistakes:,}",
            "margin": number(trained.geometric_margin, 3),
            "loss": number(trained.log_loss, 3),
        }
    tested = assessment_of(held_out, run.weights, run.settings.ties)
    return {
        "mistakes": percent(trained.mistakes, len(run.samples)),
        "held_out": percent(tested.mistakes, len(held_out)),
        "loss": number(tested.log_loss, 3),
    }


def comparison_table(state: State) -> list[list[str]]:
    """With its heading first. It is empty unless Compare has an answer."""
    found, scene = state.results.comparison, state.scene
    if not (found and found.runs):
        return []
    keys, held_out = shown_columns(scene), scene.held_out.all_samples if scene.held_out else None
    titles = COLUMNS | ({"loss": "held-out log loss"} if scene.held_out else {})
    rows = [["learner", *(titles[key] for key in keys)]]
    for learner, run in found.runs.items():
        texts = figures(run, held_out)
        rows.append([LEARNERS[learner].short_title, *(texts[key] for key in keys)])
    return rows
