"""Weights as a person types them, in the window or on the command line."""

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import MAX_MAGNITUDE
from hyperplane_gui.maths.notation import count, parse_number
from hyperplane_gui.model.scene import Scene


def typed_weights(text: str, subject: str, scene: Scene, words_too: str = "") -> Weights:
    """The weights that `text` lists as w1,…,wn,b. With no bias there is no b.

    A refusal begins with `subject`, and names the `words_too` that it would have taken.
    """
    bias = scene.settings.bias
    words = text.split(",")
    values = [value for value in map(parse_number, words) if value is not None]
    if len(values) < len(words):
        raise InputError(
            f"{subject} takes {words_too}finite numbers with commas between: not “{text}”."
        )
    if len(values) != scene.features + bias:
        raise InputError(
            f"{subject} needs {count(scene.features + bias, 'number')}, not {len(values)}: "
            f"one for each feature, {'then b' if bias else 'and no b without a bias'}."
        )
    if max(map(abs, values)) > MAX_MAGNITUDE:
        raise InputError(f"{subject} takes numbers within ±{MAX_MAGNITUDE:g}.")
    return Weights.from_vector(values) if bias else Weights.of(values, 0.0)
