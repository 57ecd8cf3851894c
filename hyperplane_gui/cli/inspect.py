"""`hyperplane inspect`: facts about the data, and about weights on them."""

from argparse import Namespace

from hyperplane_gui.cli.report import print_json, print_text
from hyperplane_gui.cli.source import read_source, scene_options
from hyperplane_gui.files.export.inspection import inspection
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.model.scene_options import adjusted


def run(arguments: Namespace) -> None:
    source = read_source(arguments)
    scene = adjusted(source.slide, scene_options(arguments)).scene
    with_weights = arguments.weights is not None or is_scene(arguments.file)
    sections, notes = inspection(scene, with_weights, source.skipped_rows)
    (print_json if arguments.json else print_text)(sections, [*source.notes, *notes])
