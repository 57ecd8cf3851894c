"""Weights as a person types them, in the window or on the command line."""

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.maths.notation import count, parse_number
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
