"""Edits. Each takes a scene and returns a new one that shares whatever did not change."""

from dataclasses import replace
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.weights import without_bias
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE, MAX_ROWS, MAX_VALUES
from hyperplane_gui.maths.learners.runs import start_weights
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.training.settings import MAX_WEIGHT
from hyperplane_gui.model.scene import Ghost, Scale, Scene


def set_weights(scene: Scene, weights: Weights) -> Scene:
    """Set the chosen class's weights, or all the classes' stacked. Without a bias, b stays 0."""
    if not scene.settings.bias:
        weights = without_bias(weights, scene.features)
    if weights in (scene.weights, scene.all_weights):
        return scene
    return replace(
        scene, classifier=scene.classifier.with_weights(_checked_weights(weights)), scale=None
    )


def set_weight(scene: Scene, index: int, value: float) -> Scene:
    return set_weights(scene, scene.weights.replaced({index: value}))


def set_beta(scene: Scene, beta: float) -> Scene:
    """Scale the weights by β. β = 0 would lose the boundary, and changes nothing."""
    if not beta:
        return scene
    base = scene.scale.base if scene.scale else scene.weights
    with np.errstate(over="ignore"):
        return replace(
            scene.with_weights(_checked_weights(base.scaled(beta))), scale=Scale(base, beta)
        )


def normalise(scene: Scene) -> Scene:
    """Scale the weights to ‖w‖ = 1."""
    if not (norm := scene.assess().norm):
        raise InputError("w = 0 cannot be scaled to length 1.")
    return set_weights(scene, Weights.from_vector(scene.weights.vector / norm))


def normalise_margin(scene: Scene) -> Scene:
    """Scale the weights to a functional margin of 1."""
    margin = scene.assess().functional_margin
    if margin is None or margin <= 0:
        raise InputError(
            f"The functional margin is {number(margin)}. It can be scaled to 1 only when every "
            "sample is strictly on its right side."
        )
    return set_weights(scene, Weights.from_vector(scene.weights.vector / margin))


def set_settings(scene: Scene, **changes: Any) -> Scene:
    """Change training settings, and go back to their start, so that Play obeys them all."""
    settings = replace(scene.settings, **changes)
    if scene.kernel_map and not settings.kernel:
        raise ValueError("`mapping.with_terms` takes a kernel off a scene.")
    if not settings.bias and isinstance(settings.start, Weights) and "start" not in changes:
        settings = replace(settings, start=without_bias(settings.start, scene.features))
    # A kernel brings features of its own, so the start is made for the new scene.
    changed = replace(scene, settings=settings)
    return set_weights(changed, start_weights(settings, changed.all_weights))


def set_bias(scene: Scene, bias: bool) -> Scene:
    """Free the boundary, or hold it through the origin. w stays as it is."""
    return set_weights(set_settings(scene, bias=bias), scene.all_weights)


def set_price(scene: Scene, C: float | None) -> Scene:
    """Set the SVM's C. The boundary stays until it has been fitted again."""
    return set_weights(set_settings(scene, C=C), scene.all_weights)


def tune_kernel(scene: Scene, **changes: Any) -> Scene:
    """Set the kernel's γ, degree or coef0. Each α stays until it has been fitted again."""
    return replace(scene, settings=replace(scene.settings, **changes))


def set_sample(scene: Scene, index: int, x: Floats) -> Scene:
    """Give a sample other values `x` (n,), in the original units."""
    if (scene.dataset.x[index] == _checked_values(x)).all():
        return scene
    with np.errstate(over="ignore"):
        _checked_values(scene.drawn_units(x))
    return _mappable(replace(scene, dataset=scene.dataset.with_row(index, x, scene.feature_map)))


def move_sample(scene: Scene, index: int, z: Floats) -> Scene:
    """Move a sample to the point `z` (n,) of data space. Features that stay keep every digit."""
    stays = scene.drawn.x[index] == _checked_values(z)
    x = np.where(stays, scene.dataset.x[index], scene.drawn_units.inverse(z))
    return set_sample(scene, index, x)


def flip_sample(scene: Scene, index: int) -> Scene:
    """Give a sample the next class, which of two is the other."""
    return set_class(
        scene, index, (int(scene.dataset.labels[index]) + 1) % len(scene.names.classes)
    )


def set_class(scene: Scene, index: int, k: int) -> Scene:
    if scene.dataset.labels[index] == k:
        return scene
    return replace(scene, dataset=scene.dataset.with_label(index, k))


def add_samples(scene: Scene, z: Floats, y: int) -> Scene:
    """Append the points `z` (k, n) of data space, all with the label `y` of +1 or −1.

    Of several classes, +1 is the chosen one and −1 the next.
    """
    k = (scene.classifier.chosen + int(y < 0)) % len(scene.names.classes)
    most = min(MAX_ROWS, MAX_VALUES // max(scene.features, scene.columns))
    if len(scene.dataset) + len(z) > most:
        raise InputError(f"A scene of this width holds at most {most:,} samples.")
    x = _checked_values(scene.drawn_units.inverse(_checked_values(z)))
    return _mappable(replace(scene, dataset=scene.dataset.with_rows(x, k)))


def remove_samples(scene: Scene, rows: Ints) -> Scene:
    return replace(scene, dataset=scene.dataset.without_rows(rows)) if len(rows) else scene


def set_probe(scene: Scene, x: Floats) -> Scene:
    return replace(scene, probe=tuple(_checked_values(x).tolist()))


def pin(scene: Scene, name: str, weights: Weights) -> Scene:
    if scene.kernel_map:
        raise InputError("A kernel's boundary cannot be pinned: it changes with the samples and γ.")
    ghost = Ghost(name, weights)
    return scene if ghost in scene.ghosts else replace(scene, ghosts=(*scene.ghosts, ghost))


def unpin(scene: Scene, *ghosts: Ghost) -> Scene:
    return replace(scene, ghosts=tuple(ghost for ghost in scene.ghosts if ghost not in ghosts))


def _mappable(scene: Scene) -> Scene:
    """A feature map may refuse the samples, and must do so before they are shown."""
    _ = scene.problem
    return scene


def _checked_weights(weights: Weights) -> Weights:
    if not np.abs(weights.vector).max() <= MAX_WEIGHT:
        raise InputError(f"The weights must stay within ±{number(MAX_WEIGHT)}.")
    return weights


def _checked_values(x: Floats) -> Floats:
    if not (np.abs(x) <= MAX_MAGNITUDE).all():
        raise InputError(f"A sample's values must be numbers within ±{number(MAX_MAGNITUDE)}.")
    return x
