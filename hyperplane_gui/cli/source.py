"""From FILE, the data flags and --weights to a slide."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hyperplane_gui.errors import InputError
from hyperplane_gui.files.atomic import is_same_file
from hyperplane_gui.files.scenes.scene_file import is_scene, load_scene
from hyperplane_gui.maths.classifier.kernel import KERNEL_OPTIONS
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.datasets.opening import opening_slide
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_bias, set_weights
from hyperplane_gui.model.held_out import with_split, with_test, without_share
from hyperplane_gui.model.mapping import mapped_slide, with_kernel, with_terms
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.model.text.typed_weights import typed_weights
from hyperplane_gui.model.view.fitting import showing_map

_TABLE_FLAGS = ("label", "labels", "transpose", "positive", "negative", "features")


@dataclass(frozen=True)
class Source:
    slide: Slide
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()


def read_source(arguments: Namespace, *, may_standardize: bool = False) -> Source:
    source = _read_file(arguments, may_standardize)
    scene, notes = source.slide.scene, source.notes
    if arguments.test_labels and not arguments.test:
        raise InputError("--test-labels needs --test FILE, which holds the features.")
    if arguments.test:
        from hyperplane_gui.files.tables.matching import read_test

        found = read_test(arguments.test, scene.names, labels=arguments.test_labels)
        dataset = with_test(scene.dataset, found.x, found.labels, arguments.test.name)
        notes += found.notes
    elif arguments.hold_out is not None:
        seed = scene.settings.seed if arguments.seed is None else arguments.seed
        dataset = without_share(scene.dataset, arguments.hold_out, seed)
    else:
        return source
    bookmark = source.slide.bookmark if dataset.x is scene.dataset.x else None
    slide = replace(source.slide, scene=with_split(scene, dataset), bookmark=bookmark)
    return replace(source, slide=slide, notes=notes)


def _read_file(arguments: Namespace, may_standardize: bool) -> Source:
    """FILE before `adjusted`. With no FILE, the scene that the window opens on.

    A table is standardised here, so that its first guess suits those units: if a flag says so,
    or if it `may_standardize` and its numbers call for it.
    """
    path, flags = arguments.file, table_flags(arguments)
    if path and not is_scene(path):
        # Only now, so that the window starts without the table readers.
        from hyperplane_gui.files.tables import choose, extract, read_table

        labels, transpose = flags.pop("labels", None), flags.pop("transpose", False)
        table = read_table(path, labels=labels, transpose=transpose)
        result = extract(table, choose(table, **flags))
        standardize = arguments.standardize if may_standardize else bool(arguments.standardize)
        settings = Settings(start="screen", bias=arguments.bias is not False)
        slide = opening_slide(result.samples, result.names, settings, standardize)
        if terms := _terms(arguments):
            slide = mapped_slide(slide, terms, standardize)
        return Source(slide, len(result.skipped), result.notes)
    if flags:
        found = f"{path} is a saved scene" if path else "no FILE was given"
        raise InputError(f"--{next(iter(flags))} chooses from a data table, but {found}.")
    return Source(load_scene(path) if path else Slide(first_scene()))


def _terms(arguments: Namespace) -> str | None:
    return None if arguments.map == "none" else arguments.map


def _with_kernel_flags(scene: Scene, arguments: Namespace) -> Scene:
    options = {
        flag: value for flag in KERNEL_OPTIONS if (value := vars(arguments)[flag]) is not None
    }
    if arguments.kernel and _terms(arguments):
        raise InputError("--kernel takes the place of --map. Use one or the other.")
    if name := arguments.kernel or scene.settings.kernel:
        if arguments.standardize and not scene.standardization:  # or the kernel might overflow
            scene = standardized(scene)
        return with_kernel(scene, name, **options)
    if options:
        raise InputError(f"--{next(iter(options))} belongs to a kernel. Add --kernel poly or rbf.")
    return scene


def table_flags(arguments: Namespace) -> dict[str, Any]:
    return {flag: value for flag in _TABLE_FLAGS if (value := getattr(arguments, flag)) is not None}


def adjusted(slide: Slide, arguments: Namespace) -> Slide:
    """`slide` after --no-bias, --map, --kernel, --[no-]standardize and --weights, in that order."""
    scene, display = slide.scene, slide.display
    if arguments.bias is False and scene.settings.bias:
        scene = set_bias(scene, False)
    if arguments.map is not None:
        scene = with_terms(scene, _terms(arguments))
    scene = _with_kernel_flags(scene, arguments)
    if arguments.standardize and not scene.standardization:
        scene = standardized(scene)
    elif arguments.standardize is False:
        scene = unstandardized(scene)
    if not scene.same_space(slide.scene):
        display = display.for_other_samples(slide.scene.drawn, scene.drawn)
        display = showing_map(slide.scene, scene, display)
    if arguments.weights is not None:
        scene = set_weights(scene, typed_weights(arguments.weights, "--weights", scene))
    # The bookmark is dropped with any change: its run no longer leads to the scene.
    return slide if scene is slide.scene else Slide(scene, display)


def protect_input(arguments: Namespace, output: Path) -> None:
    """Refuse to write over an input under any of its names, unless a scene replaces a scene."""
    for source in filter(
        None, (arguments.file, arguments.labels, arguments.test, arguments.test_labels)
    ):
        if is_same_file(source, output) and not (is_scene(source) and is_scene(output)):
            raise InputError(f"{output} is the input file. Choose another name for the output.")
