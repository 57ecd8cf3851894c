"""What `inspect` finds: whether the data are separable, and the margins and losses of weights."""

from dataclasses import asdict

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.export.facts import Facts, data_facts, weight_facts
from hyperplane_gui.maths.classes.separability import decide_any
from hyperplane_gui.maths.classifier.calibration import fit_platt
from hyperplane_gui.model.scene import Scene

_SEPARABILITY = ("separable", "max_margin", "mistake_bound")
_MEASURES = (
    "functional_margin",
    "geometric_margin",
    "unsigned_margin",
    "mistake_distance_sum",
    "perceptron_loss",
)


def inspection(
    scene: Scene, with_weights: bool, skipped_rows: int = 0
) -> tuple[list[Facts], list[str]]:
    """The sections of what `inspect` says, and a note if separability could not be decided."""
    notes = []
    try:
        found = decide_any(scene.all_samples, scene.settings.bias)
        separability = {key: getattr(found, key) for key in _SEPARABILITY}
    except InputError as undecided:
        separability = dict.fromkeys(_SEPARABILITY)
        notes.append(str(undecided))
    if scene.multiclass:
        separability = {"separable": separability["separable"]}
    sections = [data_facts(scene, skipped_rows), {"bias": scene.settings.bias} | separability]
    if with_weights:
        sections.append(weight_facts(scene) | _measures(scene))
    return sections, notes


def _measures(scene: Scene) -> Facts:
    found = scene.assess()
    if scene.multiclass:
        return {key: getattr(found, key) for key in ("perceptron_loss", "log_loss")}
    platt = fit_platt(found.scores, scene.problem.y)
    measures = {key: getattr(found, key) for key in _MEASURES}
    return measures | {"platt": platt and asdict(platt)}
