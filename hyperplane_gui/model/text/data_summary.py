"""A data set in words: its size and its classes."""

from collections.abc import Sequence

from hyperplane_gui.maths.notation import count, label
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene


def _class_word(names: Names, y: int) -> str:
    """What the data call class `y`. It is empty if they just call it +1 or −1."""
    sign, name = label(y), names.positive if y > 0 else names.negative
    return "" if name.replace("-", "−") in (sign, sign.lstrip("+")) else name


def class_name(names: Names, y: int) -> str:
    """The sign of class `y`, with the data's own word for it if there is one: "+1: spam"."""
    word = _class_word(names, y)
    return f"{label(y)}: {word}" if word else label(y)


def size_of(scene: Scene) -> str:
    noun = "training sample" if scene.dataset.held_out else "sample"
    return f"{count(len(scene.problem), noun)}, {count(scene.columns, 'feature')}"


def class_count(scene: Scene, y: int) -> str:
    """151 of class +1 (“Adelie”)"""
    amount = scene.problem.positives if y > 0 else scene.problem.negatives
    word = _class_word(scene.names, y)
    return f"{amount:,} of class {label(y)}" + (f" (“{word}”)" if word else "")


def class_counts(scene: Scene) -> str:
    """151 of Adelie, 68 of Chinstrap and 123 of Gentoo"""
    pairs = zip(scene.class_samples.sizes.tolist(), scene.names.titles, strict=True)
    *first, last = (f"{amount:,} of {name}" for amount, name in pairs)
    return f"{', '.join(first)} and {last}"


def summary(scene: Scene, notes: Sequence[str]) -> str:
    if scene.multiclass:
        return " ".join([f"{size_of(scene)}: {class_counts(scene)}.", *notes])
    classes = f"{class_count(scene, 1)} and {class_count(scene, -1)}"
    return " ".join([f"{size_of(scene)}: {classes}.", *notes])
