"""`hyperplane train`: run a learner to its end, and report or save the result."""

from argparse import Namespace

from hyperplane_gui.cli.report import print_json, print_text
from hyperplane_gui.cli.source import is_table, protect_input, read_source, scene_options
from hyperplane_gui.cli.verdict import verdict_lines
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.atomic import is_same_file
from hyperplane_gui.files.export.facts import Facts, data_facts, weight_facts
from hyperplane_gui.files.export.step_table import format_of, save_steps
from hyperplane_gui.files.scenes.scene_file import SUFFIX, is_scene, save_scene
from hyperplane_gui.maths.classes.learners import trains_jointly
from hyperplane_gui.model.scene_options import trained


def run(arguments: Namespace) -> None:
    _check_outputs(arguments)
    source = read_source(arguments)
    if arguments.save and source.is_part and is_same_file(arguments.save, arguments.file):
        raise InputError(f"Saving one slide to {arguments.save} would lose the rest of that file.")
    options = scene_options(arguments)
    slide, result = trained(source.slide, options, is_table(arguments))
    notes = [*source.notes, *options.unused_by(result.settings)]
    if arguments.steps:
        save_steps(arguments.steps, result)
    if arguments.save:
        save_scene(arguments.save, slide)
    effort: Facts = {
        "learner": result.settings.learner,
        "outcome": result.outcome,
        "updates": result.updates,
        "passes": result.passes,
    }
    if slide.scene.multiclass:
        effort["multiclass"] = "joint" if trains_jointly(result.settings) else "ovr"
    if result.objective is not None:
        effort["objective"] = result.objective
    sections = [data_facts(slide.scene, source.skipped_rows), effort | weight_facts(slide.scene)]
    if arguments.json:
        if result.alpha is not None:
            sections.append({"alpha": result.alpha.tolist()})
        print_json(sections, notes)
    else:
        print_text(sections, [*notes, *verdict_lines(result)])


def _check_outputs(arguments: Namespace) -> None:
    """Refuse a wrong name now, and not after a long run."""
    for output in filter(None, (arguments.steps, arguments.save)):
        protect_input(arguments, output)
    if arguments.steps:
        format_of(arguments.steps)
    if arguments.save and not is_scene(arguments.save):
        raise InputError(f"Cannot write {arguments.save}: a scene's name ends in {SUFFIX}.")
