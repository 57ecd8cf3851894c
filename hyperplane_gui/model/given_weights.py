"""Weights that a user types or passes from Python, checked against a scene."""

from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classes.weights import stacked, unstacked
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.maths.notation import count, parse_number
from hyperplane_gui.model.datasets.arrays import as_numbers
from hyperplane_gui.model.scene import Scene


def typed_weights(text: str, subject: str, scene: Scene, words_too: str = "") -> Weights:
    """The weights that `text` lists as w1,…,wn,b. With no bias there is no b.

    Several classes list theirs one after another, with a semicolon or a comma between.

    A refusal begins with `subject`, and names the `words_too` that it would have taken.
    """
    bias = scene.settings.bias
    words = text.replace(";", ",").split(",") if scene.multiclass else text.split(",")
    values = [value for value in map(parse_number, words) if value is not None]
    if len(values) < len(words):
        raise InputError(
            f"{subject} takes {words_too}finite numbers with commas between: not “{text}”."
        )
    rows = len(scene.classifier.class_weights)
    if len(values) != (wanted := rows * (scene.features + bias)):
        each = f"for each of the {rows} classes, " if scene.multiclass else ""
        raise InputError(
            f"{subject} needs {count(wanted, 'number')}, not {len(values)}: "
            f"{each}one for each feature, {'then b' if bias else 'and no b without a bias'}."
        )
    if max(map(abs, values)) > MAX_MAGNITUDE:
        raise InputError(f"{subject} takes numbers within ±{MAX_MAGNITUDE:g}.")
    return Weights.from_vector(
        np.pad(np.reshape(values, (rows, -1)), [(0, 0), (0, 1 - bias)]).ravel()
    )


def in_scene_units(given: str | Weights, scene: Scene) -> Weights:
    """Text is in those units already. `Weights` apply to the values as given."""
    if isinstance(given, str):
        return typed_weights(given, "--weights", scene)
    if scene.multiclass:
        return _class_weights(given, scene)
    if len(given.w) != scene.features:
        found, wanted = count(len(given.w), "value"), count(scene.features, "feature")
        raise InputError(f"w has {found} for {wanted}.")
    if given.b and not scene.settings.bias:
        raise InputError(f"Without a bias b stays 0, but b = {given.b:g} was given.")
    return scene.units.mapped_weights(given)


def _class_weights(given: Weights, scene: Scene) -> Weights:
    classes = len(scene.names.classes)
    if len(given.values) != classes * (scene.features + 1):
        raise InputError(
            f"w must have shape ({classes}, {scene.features}): a row for each class, in sort order."
        )
    each = unstacked(given, classes)
    if any(weights.b for weights in each) and not scene.settings.bias:
        raise InputError("Without a bias b stays 0, but another b was given.")
    return stacked(map(scene.units.mapped_weights, each))


def given_start(given: Any, scene: Scene) -> str | Weights:
    """The start of training from a word, typed weights or an array, in the scene's units."""
    if isinstance(given, str):
        is_word = given in ("zero", "random")
        return given if is_word else typed_weights(given, "--start", scene, "zero, random or ")
    values = as_numbers(given, "start").ravel()
    rows = len(scene.classifier.class_weights)
    if scene.multiclass and not scene.settings.bias and len(values) == rows * scene.features:
        return stacked(Weights.of(w, 0.0) for w in values.reshape(rows, -1))
    has_b = scene.settings.bias or len(values) == len(scene.all_weights.values)
    return Weights.from_vector(values) if has_b else Weights.of(values, 0.0)
