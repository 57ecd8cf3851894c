"""Edits that add, name and remove a data set's columns."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_FEATURES, MAX_VALUES
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene

LONGEST_NAME = 60


def add_column(scene: Scene) -> Scene:
    """Append a feature of zeros with a weight of 0, so that every score stays."""
    _require_no_map(scene)
    most = min(MAX_FEATURES, MAX_VALUES // max(len(scene.dataset), 1))
    if scene.features >= most:
        raise InputError(f"A scene of this length holds at most {most:,} features.")
    names = scene.names.features
    plain = Names.plain(2 * len(names) + 1).features[len(names) :]
    name = next(name for name in plain if name not in names)
    return _with_columns(
        scene, (*names, name), lambda values, new: np.insert(values, len(names), new, axis=-1)
    )


def remove_column(scene: Scene, column: int) -> Scene:
    """Remove a feature and its weight. Features that were never named are numbered afresh."""
    _require_no_map(scene)
    if scene.features == 1:
        raise InputError("A data set needs at least one feature.")
    names = scene.names.features
    kept = names[:column] + names[column + 1 :]
    if scene.names.are_plain:
        kept = names[:-1]
    return _with_columns(scene, kept, lambda values, _: np.delete(values, column, axis=-1))


def rename_column(scene: Scene, column: int, name: str) -> Scene:
    names, name = scene.names, " ".join(name.split())
    if name == names.features[column]:
        return scene
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A column's name must have 1 to {LONGEST_NAME} characters.")
    if name in (*names.features, names.label):
        raise InputError(f"Another column is already named “{name}”.")
    features = (*names.features[:column], name, *names.features[column + 1 :])
    return replace(scene, dataset=scene.dataset.with_names(replace(names, features=features)))


def restandardize_unused(scene: Scene, column: int) -> Scene:
    """Standardise a column afresh if no weights use it yet, as while a new one is filled in."""
    if scene.curved_map:
        return scene
    old = scene.standardization
    others = (scene.settings.start, *(ghost.weights for ghost in scene.ghosts))
    in_use = any(
        isinstance(weights, Weights) and any(weights.values[column :: scene.features + 1])
        for weights in (*scene.classifier.class_weights, *others)
    )
    if old is None or in_use:
        return scene
    own = Standardization.of(scene.dataset.x[:, [column]], centre=scene.settings.bias)
    new = Standardization(
        old.mean[:column] + own.mean + old.mean[column + 1 :],
        old.deviation[:column] + own.deviation + old.deviation[column + 1 :],
    )
    return replace(
        scene,
        classifier=replace(scene.classifier, feature_map=new),
        probe=scene.probe and tuple(new(old.inverse(np.array(scene.probe))).tolist()),
    )


def _require_no_map(scene: Scene) -> None:
    if scene.curved_map:
        raise InputError(
            "The feature map or kernel is made for these columns. Turn it off to change them."
        )


def _with_columns(
    scene: Scene, names: tuple[str, ...], change: Callable[[Floats, float], Floats]
) -> Scene:
    """Apply `change` to all that has a value for each feature. It is given a new column's value."""

    def values(old: tuple[float, ...], new: float = 0.0) -> tuple[float, ...]:
        return tuple(change(np.array(old, dtype=float), new).tolist())

    def weights(old: Weights) -> Weights:
        return Weights.of(change(old.w, 0.0), old.b)

    dataset, feature_map = scene.dataset, scene.feature_map
    if units := scene.standardization:
        feature_map = Standardization(values(units.mean), values(units.deviation, 1.0))
    held = dataset.held_out
    dataset = replace(
        dataset,
        x=change(dataset.x, 0.0),
        names=replace(dataset.names, features=names, origin=None),
        held_out=held and replace(held, x=change(held.x, 0.0)),
    )
    probe = scene.probe and values(scene.probe)
    return replace(scene.converted(weights, feature_map), dataset=dataset, probe=probe)
