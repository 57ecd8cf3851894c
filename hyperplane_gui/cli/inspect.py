"""`hyperplane inspect`: facts about the data, and about weights on them."""

from argparse import Namespace
from dataclasses import asdict, replace

from hyperplane_gui.cli.report import Facts, data_facts, print_json, print_text, weight_facts
from hyperplane_gui.cli.source import Source, read_source, scene_options
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.maths.classes.separability import decide_any
from hyperplane_gui.maths.classifier.calibration import fit_platt
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.scene_options import adjusted

_SEPARABILITY = ("separable", "max_margin", "mistake_bound")
_MEASURES = (
    "functional_margin",
    "geometric_margin",
    "unsigned_margin",
    "mistake_distance_sum",
    "perceptron_loss",
)


def run(arguments: Namespace) -> None:
    source = read_source(arguments)
    source = replace(source, slide=adjusted(source.slide, scene_options(arguments)))
    with_weights = arguments.weights is not None or is_scene(arguments.file)
    (print_json if arguments.json else print_text)(*findings(source, with_weights))


def findings(source: Source, with_weights: bool) -> tuple[list[Facts], list[str]]:
    """The sections of the report, and its notes."""
    scene, notes = source.slide.scene, list(source.notes)
    try:
        found = decide_any(scene.all_samples, scene.settings.bias)
        separability = {key: getattr(found, key) for key in _SEPARABILITY}
    except InputError as undecided:
        separability = dict.fromkeys(_SEPARABILITY)
        notes.append(str(undecided))
    if scene.multiclass:
        separability = {"separable": separability["separable"]}
    sections = [data_facts(source, scene), {"bias": scene.settings.bias} | separability]
    if with_weights:
        sections.append(weight_facts(scene) | _measures(scene))
    return sections, notes


def _measures(scene: Scene) -> Facts:
    if scene.multiclass:
        return {key: getattr(scene.assess(), key) for key in ("perceptron_loss", "log_loss")}
    platt = fit_platt(scene.assess().scores, scene.problem.y)
    measures = {key: getattr(scene.assess(), key) for key in _MEASURES}
    return measures | {"platt": platt and asdict(platt)}
