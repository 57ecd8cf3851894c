"""From the training flags to a finished run and its verdict."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from hyperplane_gui.cli.source import adjusted
from hyperplane_gui.errors import InputError
from hyperplane_gui.files.scenes.scene_file import is_scene
from hyperplane_gui.maths.classifier.kernel import KERNEL_OPTIONS
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of
from hyperplane_gui.maths.learners.runs import replay, start_weights
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.separability.decision import decide, widest_margin
from hyperplane_gui.maths.terms.search import find_lift
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.remedies import Remedies, needs_remedies, remedies
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.text.run_captions import verdict
from hyperplane_gui.model.text.typed_weights import typed_weights


def training_flags(arguments: Namespace) -> dict[str, Any]:
    """The training flags that were given. Each is named after the setting that it changes."""
    flags = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    return {name: value for name, value in flags.items() if value is not None}


def asks_for_training(arguments: Namespace) -> bool:
    flags = training_flags(arguments).keys()
    # Beside --weights, --no-bias and a kernel only say how to read them.
    reading = {"bias", "kernel", *KERNEL_OPTIONS}
    return bool(flags) and not (arguments.weights is not None and flags <= reading)


def ready_to_train(slide: Slide, arguments: Namespace) -> Slide:
    """`slide` with the settings that the flags give, and with their start as its weights."""
    if slide.bookmark:
        # The weights on screen are a point along the saved run, which began somewhere else.
        slide = replace(slide, scene=set_weights(slide.scene, slide.bookmark.start))
    slide = adjusted(slide, arguments)
    settings = _settings(slide.scene, arguments)
    start = start_weights(settings, slide.scene.weights)
    display, learner = slide.display, learner_of(settings)
    # The SVM's circle and contour make sense only against the map of its own loss.
    if learner.street and arguments.learner and not getattr(arguments, "weight_shading", None):
        display = replace(display, weight_shading="hinge_loss")
    return Slide(set_weights(replace(slide.scene, settings=settings), start), display)


def trained(slide: Slide, arguments: Namespace) -> tuple[Slide, Run]:
    """Train to the end. The new slide shows the answer, and has its place in the run."""
    saved, bookmark = slide.scene, slide.bookmark
    slide = ready_to_train(slide, arguments)
    scene = slide.scene
    settings, start = scene.settings, scene.weights
    picks: tuple[int, ...] = ()
    if (
        bookmark
        and scene.same_space(saved)
        and (settings, start) == (saved.settings, bookmark.start)
    ):
        picks = bookmark.picks
    run = replay(scene.problem, settings, start, picks, None)
    scene = set_weights(scene, run.weights)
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
    if caption.aside:
        lines.append(f"{caption.aside} To count 0 as a mistake, use --ties mistake.")
    if needs_remedies(run):
        lines += _advice(remedies(run))
        inseparable = run.outcome == "cycle" or (separability and not separability.separable)
        if inseparable and not run.settings.kernel:
            lines += lift_advice(run.samples, run.settings.bias)
    return lines


def lift_advice(samples: Samples, bias: bool) -> list[str]:
    """A line for samples that are not separable, if a feature map would help."""
    preset, separates = find_lift(samples, bias)
    gain = "makes these data separable" if separates else "fits these data much better"
    return [f'A feature map {gain}: --map "{preset.text}".'] if preset else []


def _advice(found: Remedies) -> list[str]:
    lines = []
    if best := found.best:
        when = f"after update {best.update:,}" if best.update else "at the start"
        lines.append(
            f"The best weights seen, {when}, make {count(best.mistakes, 'mistake')}. "
            "--learner pocket keeps the best."
        )
    learner = found.learner
    lines.append(f"{learner.title} can finish on these data: --learner {learner.key}.")
    if found.standardizing_helps:
        lines.append("It does better on standardised features. Try --standardize.")
    return lines


def _settings(scene: Scene, arguments: Namespace) -> Settings:
    flags = training_flags(arguments)
    if arguments.start is None and arguments.weights is not None:
        flags["start"] = scene.weights
    elif arguments.start not in (None, "zero", "random"):
        flags["start"] = typed_weights(arguments.start, "--start", scene, "zero, random or ")
    is_table = arguments.file and not is_scene(arguments.file)
    defaults = Settings(start="zero") if scene.kernel_map else Settings()
    return replace(defaults if is_table else scene.settings, **flags)
