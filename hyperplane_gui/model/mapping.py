"""Putting a map of terms or a kernel on a scene, and taking it off."""

from dataclasses import replace
from typing import Any

from hyperplane_gui.maths.classifier.feature_map import FeatureMap, Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import KernelName
from hyperplane_gui.maths.learners import KERNEL_LEARNERS, svm
from hyperplane_gui.maths.terms.term import Term, variable
from hyperplane_gui.maths.terms.term_map import TermMap
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.datasets.opening import at_first_guess, first_guess, slide_of
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.edits import set_weights
from hyperplane_gui.model.held_out import check_held_out
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.standardize import opens_standardized, standardized, unstandardized
from hyperplane_gui.model.view.map_display import showing_map


def with_terms(scene: Scene, text: str | None) -> Scene:
    """The scene with the terms in `text` as its features, or with None its columns again.

    A term that stays keeps its weight and a new one starts at 0, so adding terms leaves the
    boundary where it is. A standardised scene is standardised afresh.
    """
    new = None if text is None else TermMap.parse(text, scene.names.features)
    scene = _without_kernel(scene)
    plain = unstandardized(scene)
    if (new or Identity()) == plain.feature_map:
        return scene
    changed = _with_features(
        replace(plain, settings=replace(plain.settings, bias=scene.settings.bias)), new
    )
    check_held_out(changed)
    if scene.standardization:
        changed = standardized(changed)
    has_boundary = changed.weights.norm or not scene.weights.norm
    return set_weights(
        changed, changed.weights if has_boundary else first_guess(changed.all_samples)
    )


def with_kernel(scene: Scene, name: KernelName, **options: Any) -> Scene:
    """The scene with this kernel in place of any terms, and every α at 0.

    `options` are its degree, gamma and coef0. A learner with no kernel form gives way to the SVM.
    """
    if replace(scene.settings, kernel=name, **options) == scene.settings:
        return scene
    plain = with_terms(scene, None)
    learner = plain.settings.learner
    learner = learner if learner in KERNEL_LEARNERS else svm.LEARNER.key
    settings = replace(plain.settings, kernel=name, learner=learner, start="zero", **options)
    return replace(plain, settings=settings).with_weights(Weights.zero(len(scene.dataset)))


def _without_kernel(scene: Scene) -> Scene:
    if scene.kernel_map is None:
        return scene
    classifier = Classifier((Weights.zero(scene.columns),), scene.kernel_map.scaling)
    settings = replace(scene.settings, kernel=None, start="screen")
    return at_first_guess(replace(scene, classifier=classifier, settings=settings, scale=None))


def mapped_slide(slide: Slide, text: str, standardize: bool | None) -> Slide:
    """A table's opening slide with terms. If `standardize` is None, their numbers decide."""
    plain = unstandardized(slide.scene)
    scene = with_terms(plain, text)
    if opens_standardized(scene.problem) if standardize is None else standardize:
        scene = standardized(scene)
    return slide_showing_map(plain, scene)


def slide_showing_map(plain: Scene, scene: Scene) -> Slide:
    """A slide for `scene`, which shows the space of any terms that it has and `plain` has not."""
    return Slide(scene, showing_map(plain, scene, slide_of(scene).display))


def terms_of(scene: Scene) -> tuple[Term, ...]:
    """What each weight multiplies. With no map, that is a column."""
    return scene.term_map.terms if scene.term_map else _columns(scene)


def _columns(scene: Scene) -> tuple[Term, ...]:
    return tuple(map(variable, range(scene.columns)))


def _with_features(scene: Scene, new: TermMap | None) -> Scene:
    """Pinned classifiers stay only if the new features can still express them."""
    feature_map: FeatureMap = new or Identity()
    scene.dataset.problem(feature_map, scene.classifier.chosen)
    old, terms = terms_of(scene), new.terms if new else _columns(scene)

    def carried(weights: Weights) -> Weights:
        known = dict(zip(old, weights.values, strict=False))
        return Weights.of([known.get(term, 0.0) for term in terms], weights.b)

    def survives(weights: Weights) -> bool:
        return all(term in terms for term, w in zip(old, weights.w, strict=True) if w)

    ghosts = tuple(ghost for ghost in scene.ghosts if survives(ghost.weights))
    return replace(scene, scale=None, probe=None, ghosts=ghosts).converted(carried, feature_map)
