"""From data, model and training options to a slide, for the command line and for Python alike.

An option is a field of `SceneOptions` or of `Settings`. That alone makes it a keyword of `train`,
`show` and `render`, and a flag of the same name is passed on to it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classes.learners import check_method
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import KERNEL_OPTIONS
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import LEARNERS, learner_of, loss_of, penalty_of
from hyperplane_gui.maths.learners.runs import for_samples, replay, start_weights
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_slide, window_settings
from hyperplane_gui.model.document import Bookmark, Slide
from hyperplane_gui.model.edits import set_bias, set_weights
from hyperplane_gui.model.given_weights import given_start, in_scene_units
from hyperplane_gui.model.held_out import TestRows, with_split, with_test, without_share
from hyperplane_gui.model.mapping import mapped_slide, with_kernel, with_terms
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import standardized, unstandardized
from hyperplane_gui.model.view.map_display import showing_map


@dataclass(frozen=True)
class SceneOptions:
    """What was asked for. None leaves a choice to the default, or to a saved scene."""

    hold_out: float | None = None
    standardize: bool | None = None
    map: str | None = None
    weights: str | Weights | None = field(default=None, metadata={"keyword": False})
    """As typed, they are in the scene's units. `Weights` apply to the values as given."""
    training: Mapping[str, Any] = field(default_factory=dict, metadata={"keyword": False})
    """The fields of `Settings` that were given. `start` may be text or any array."""

    @classmethod
    def of(cls, given: Mapping[str, Any], weights: str | Weights | None = None) -> "SceneOptions":
        """The options among `given`, which may hold other things too."""

        def among(names: tuple[str, ...]) -> dict[str, Any]:
            return {name: given[name] for name in names if given.get(name) is not None}

        training = among(_TRAINING)
        if "bias" in training:
            training["bias"] = bool(training["bias"])
        return cls(**among(_OWN), weights=weights, training=training)

    @property
    def asks_for_training(self) -> bool:
        """Not if the only settings say how to read the weights, or which rows to hold out."""
        idle = {"bias", "kernel", *KERNEL_OPTIONS} if self.weights is not None else set()
        idle |= {"seed"} if self.hold_out is not None else set()
        return bool(self.training.keys() - idle)

    @property
    def has_start(self) -> bool:
        return "start" in self.training or self.weights is not None

    @property
    def terms(self) -> str | None:
        return None if self.map == "none" else self.map

    @property
    def drops_bias(self) -> bool:
        return self.training.get("bias") is False

    def for_picture_of(self, subject: str | None, is_table: bool) -> "SceneOptions":
        """With the start that a picture of `subject` needs, unless there are weights or a start."""
        # Only now, since training needs none of the views.
        from hyperplane_gui.model.view.third_pane import THIRD_VIEWS

        start = next((view.start for view in THIRD_VIEWS if view.subject == subject), None)
        if start is None or not is_table or self.weights is not None:
            return self
        return replace(self, training={"start": start, **self.training})

    def unused_by(self, settings: Settings) -> list[str]:
        """A note on each choice of objective that was given, and that this learner ignores."""
        learner = learner_of(settings)
        choices = ("C",) if settings.loss == learner.loss(settings).name else ("C", "loss")
        return [
            f"The learner {learner.key} does not use {name}. These do: {_users_of(name)}."
            for name in choices
            if name in self.training and name not in learner.options
        ]


_OWN = tuple(one.name for one in fields(SceneOptions) if one.metadata.get("keyword", True))
_TRAINING = tuple(one.name for one in fields(Settings))
OPTION_NAMES = _OWN + _TRAINING


def table_slide(
    samples: Samples,
    names: Names,
    options: SceneOptions,
    may_standardize: bool = False,
    guess: bool = True,
) -> Slide:
    """A bare data set's slide, before `split` and `adjusted`.

    It is standardised here, so that its first guess suits those units: if the options say so,
    or if it `may_standardize` and its numbers call for it. Without a `guess`, its weights are 0.
    """
    standardize = options.standardize if may_standardize else bool(options.standardize)
    settings = window_settings(samples) if may_standardize else Settings(start="screen")
    settings = replace(settings, bias=not options.drops_bias)
    if guess:
        slide = opening_slide(samples, names, settings, standardize)
    else:
        scene = Scene.of(samples, names, Weights.zero(samples.features), settings)
        slide = Slide(standardized(scene) if standardize else scene)
    return slide if options.terms is None else mapped_slide(slide, options.terms, standardize)


def split(slide: Slide, options: SceneOptions, test: TestRows | None) -> Slide:
    """`slide` with the `test` rows held out, or else the share that the options name."""
    scene = slide.scene
    if test and options.hold_out is not None:
        raise InputError("Give a share to hold out or test samples, not both.")
    if test:
        dataset = with_test(scene.dataset, test)
    elif options.hold_out is not None:
        seed = options.training.get("seed", scene.settings.seed)
        dataset = without_share(scene.dataset, options.hold_out, seed)
        scene = replace(scene, settings=replace(scene.settings, seed=seed))
    else:
        return slide
    bookmark = slide.bookmark if dataset.x is scene.dataset.x else None
    return replace(slide, scene=with_split(scene, dataset), bookmark=bookmark)


def adjusted(slide: Slide, options: SceneOptions) -> Slide:
    """`slide` with the options' bias, map, kernel, standardising and weights, in that order."""
    scene, display = slide.scene, slide.display
    if options.drops_bias and scene.settings.bias:
        scene = set_bias(scene, False)
    if options.map is not None:
        scene = with_terms(scene, options.terms)
    scene = _with_kernel(scene, options)
    if options.standardize and not scene.standardization:
        scene = standardized(scene)
    elif options.standardize is False:
        scene = unstandardized(scene)
    if not scene.same_space(slide.scene):
        display = display.for_other_samples(slide.scene.drawn, scene.drawn)
        display = showing_map(slide.scene, scene, display)
    if options.weights is not None:
        scene = set_weights(scene, in_scene_units(options.weights, scene))
    # The bookmark is dropped with any change: its run no longer leads to the scene.
    return slide if scene is slide.scene else Slide(scene, display)


def ready_to_train(slide: Slide, options: SceneOptions, is_table: bool) -> Slide:
    """`slide` with the options' settings, and with their start as its weights.

    The other settings are the slide's own, unless it `is_table`, which has none.
    """
    if slide.bookmark:
        # The weights on screen are a point along the saved run, which began somewhere else.
        slide = replace(slide, scene=set_weights(slide.scene, slide.bookmark.start))
    slide = adjusted(slide, options)
    scene, given = slide.scene, dict(options.training)
    if "start" in given:
        given["start"] = given_start(given["start"], scene)
    elif options.weights is not None:
        given["start"] = scene.all_weights
    defaults = Settings(start="zero") if scene.kernel_map else Settings()
    settings = replace(defaults if is_table else scene.settings, **given)
    if scene.multiclass:
        check_method(settings, given.get("multiclass"))
    settings = for_samples(settings, scene.multiclass)
    _check_penalties(settings, given)
    start, display = start_weights(settings, scene.all_weights), slide.display
    # A gradient, or a circle and the contour that it touches, make sense only on the loss's map.
    learner, shading = learner_of(settings), loss_of(settings).shading
    on_map = learner.refits or learner.descends or penalty_of(settings)
    if shading and on_map and given.keys() & {"learner", "loss", "l2", "l1"}:
        display = replace(display, weight_shading=shading, curve="loss")
    if "loss" in given:
        display = replace(display, loss=settings.loss)
    return Slide(set_weights(replace(scene, settings=settings), start), display)


def prepared(slide: Slide, options: SceneOptions, is_table: bool) -> Slide:
    """`slide` with all the options applied, at a run's start only if they ask for training."""
    if options.asks_for_training:
        return ready_to_train(slide, options, is_table)
    return adjusted(slide, options)


def trained(slide: Slide, options: SceneOptions, is_table: bool) -> tuple[Slide, Run]:
    """Train to the end. The new slide shows the answer, and has its place in the run."""
    saved, bookmark = slide.scene, slide.bookmark
    if bookmark and bookmark.path and options == SceneOptions():
        run = bookmark.replayed(saved, None)  # Someone's own path is its own run.
        return _at_end(slide, run), run
    slide = ready_to_train(slide, options, is_table)
    scene = slide.scene
    settings, start = scene.settings, scene.all_weights
    picks: tuple[int, ...] = ()
    if (
        bookmark
        and scene.same_space(saved)
        and (settings, start) == (saved.settings, bookmark.start)
    ):
        picks = bookmark.picks
    run = replay(scene.all_samples, settings, start, picks, None)
    return _at_end(slide, run), run


def _at_end(slide: Slide, run: Run) -> Slide:
    scene = set_weights(slide.scene, run.weights)
    return Slide(scene, slide.display, Bookmark.of(run, run.updates))


def _check_penalties(settings: Settings, given: Mapping[str, Any]) -> None:
    """A penalty that was ignored would make the answer look regularised when it is not."""
    for name in ("l2", "l1"):
        if given.get(name) and name not in learner_of(settings).options:
            raise InputError(
                f"The learner {settings.learner} has no {name} penalty. "
                f"These have one: {_users_of(name)}."
            )


def _users_of(option: str) -> str:
    return ", ".join(key for key, learner in LEARNERS.items() if option in learner.options)


def _with_kernel(scene: Scene, options: SceneOptions) -> Scene:
    given, asked = options.training, options.training.get("kernel")
    numbers = {name: given[name] for name in KERNEL_OPTIONS if name in given}
    if asked and options.terms:
        raise InputError("--kernel takes the place of --map. Use one or the other.")
    if name := asked or scene.settings.kernel:
        if options.standardize and not scene.standardization:  # or the kernel might overflow
            scene = standardized(scene)
        return with_kernel(scene, name, **numbers)
    if numbers:
        raise InputError(f"--{next(iter(numbers))} belongs to a kernel. Add --kernel poly or rbf.")
    return scene
