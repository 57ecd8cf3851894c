"""Someone's own path of weights on a slide's timeline."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.checking.check import given_run
from hyperplane_gui.maths.checking.finding import Finding
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners.given import GivenRun
from hyperplane_gui.maths.notation import count
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.playhead import Playhead
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.scene_options import SceneOptions, prepared

_MOST_NUMBERS = 5_000_000
_LARGEST = 1e100


def _path_rows(values: Floats, scene: Scene) -> Floats:
    """`values` as rows of the scene's weights, (k, n + 1), or an InputError."""
    if scene.kernel_map:
        raise InputError("A path lists w and b, and a kernel has no w. Use a feature map.")
    if values.ndim < 2 or not values.size:
        raise InputError("A path needs a row for each step: w₁, …, wₙ and then b.")
    if values.size > _MOST_NUMBERS:
        raise InputError(f"A path holds at most {_MOST_NUMBERS:,} numbers, not {values.size:,}.")
    rows = values.reshape(len(values), -1)
    classes, n = len(scene.classifier.class_weights), scene.features
    if not scene.settings.bias and rows.shape[1] == classes * n:
        rows = np.pad(rows.reshape(-1, n), [(0, 0), (0, 1)]).reshape(len(rows), -1)
    if rows.shape[1] != classes * (n + 1):
        each = f"for each of the {classes} classes, " if scene.multiclass else ""
        raise InputError(
            f"A step has {count(rows.shape[1], 'number')}, but these samples need "
            f"{classes * (n + 1):,}: {each}one for each feature, then b."
        )
    if not (usable := (np.abs(rows) <= _LARGEST).all(axis=1)).all():
        raise InputError(
            f"Row {usable.argmin() + 1:,} of the path (counting from 1) has a weight that is "
            f"missing, or beyond ±{_LARGEST:g}."
        )
    return rows


def run_on(
    scene: Scene, values: Floats, start: Weights | None = None, progress: Progress = no_progress
) -> GivenRun:
    rows = _path_rows(values, scene)
    return given_run(scene.all_samples, scene.settings, rows, start, progress)


def opening_place(run: GivenRun) -> Playhead:
    """The first update that differs from the textbook's, or else the end."""
    width = run.samples.features + 1
    if not run.settings.bias and run.history[:, width - 1 :: width].any():
        raise InputError(
            "These steps have a b, but with no bias b stays 0. Allow a bias to see them."
        )
    update = run.first_difference
    return Playhead(run, update) if update else Playhead.at_end(run)


def with_path(slide: Slide, values: Floats, options: SceneOptions, is_table: bool) -> Slide:
    """`slide` with the options' settings, and with the path on its timeline."""
    slide = prepared(slide, options, is_table)
    scene, head = slide.scene, opening_place(_run(slide, values, options))
    if not options.has_start:
        scene = replace(scene, settings=replace(scene.settings, start="screen"))
    return Slide(
        set_weights(scene, head.weights), slide.display, Bookmark.of(head.run, head.update)
    )


def check_path(slide: Slide, values: Floats, options: SceneOptions, is_table: bool) -> Finding:
    """How the path compares with the textbook's perceptron under the options' settings."""
    finding = _run(prepared(slide, options, is_table), values, options).finding
    if finding is None:
        raise InputError("Only the plain perceptron on two classes can be checked.")
    return finding


def _run(slide: Slide, values: Floats, options: SceneOptions) -> GivenRun:
    return run_on(slide.scene, values, slide.scene.all_weights if options.has_start else None)
