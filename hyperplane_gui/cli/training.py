"""From the training flags to a finished run and its verdict."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from hyperplane_gui.cli.source import adjusted
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import replay, start_weights
from hyperplane_gui.maths.separability.decision import decide, widest_margin
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import scales_differ
from hyperplane_gui.model.text.run_captions import verdict
from hyperplane_gui.model.text.typed_weights import typed_weights


def training_flags(arguments: Namespace) -> dict[str, Any]:
    """The training flags that were given. Each is named after the setting that it changes."""
    flags = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    return {name: value for name, value in flags.items() if value is not None}


def trained(slide: Slide, arguments: Namespace) -> tuple[Slide, Run]:
    """Train to the end. The new slide shows the answer, and has its place in the run."""
    if slide.bookmark:
        # The weights on screen are a point along the saved run, which began somewhere else.
        slide = replace(slide, scene=set_weights(slide.scene, slide.bookmark.start))
    slide = adjusted(slide, arguments)
    scene, bookmark = slide.scene, slide.bookmark
    settings = _settings(scene, arguments)
    start = start_weights(settings, scene.weights)
    picks: tuple[int, ...] = ()
    if bookmark and (settings, start) == (scene.settings, bookmark.start):
        picks = bookmark.picks
    run = replay(scene.problem, settings, start, picks, None)
    scene = set_weights(replace(scene, settings=settings), run.weights)
    return Slide(scene, slide.display, Bookmark(start, run.updates, run.picks)), run


def verdict_lines(run: Run) -> list[str]:
    """How a finished run ended, as the window says it, with any advice about flags."""
    learner, separability = learner_of(run.settings), None
    quoted = learner.verdict_quotes(run)
    # If separability cannot be decided, the verdict does without it.
    with suppress(InputError):
        if quoted == "mistake_bound":
            separability = decide(run.samples, run.settings.bias)
        elif quoted == "separability":
            separability = widest_margin(run.samples, run.settings.bias)
    caption = verdict(run, separability)
    lines = [caption.headline, *caption.lines]
    # Only steps of a fixed rate depend on the features' scales. Newton's method does not.
    if run.outcome == "limit" and "rate" in learner.options and scales_differ(run.samples):
        lines.append(
            "The features' scales differ widely, which can slow training. Try --standardize."
        )
    return lines


def _settings(scene: Scene, arguments: Namespace) -> Settings:
    flags = training_flags(arguments)
    if arguments.start is None and arguments.weights is not None:
        flags["start"] = scene.weights
    elif arguments.start not in (None, "zero", "random"):
        flags["start"] = typed_weights(arguments.start, "--start", scene, "zero, random or ")
    return replace(scene.settings if is_scene(arguments.file) else Settings(), **flags)
