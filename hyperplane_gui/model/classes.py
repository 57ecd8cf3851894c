"""Edits that add, remove and choose a class."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classes.samples import MAX_CLASSES
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.dataset import Dataset, Names
from hyperplane_gui.model.scene import Scene


def choose_class(scene: Scene, k: int) -> Scene:
    if k == scene.classifier.chosen:
        return scene
    return replace(scene, classifier=replace(scene.classifier, chosen=k))


def add_class(scene: Scene) -> Scene:
    """A class with no samples, which is chosen. It wins nowhere, so every prediction stays."""
    names, each = scene.names.classes, scene.classifier.class_weights
    if len(names) >= MAX_CLASSES:
        raise InputError(f"A scene holds at most {MAX_CLASSES} classes.")
    if names == Names.plain(1).classes:
        names = tuple(ascii_uppercase[:2])
    if len(each) == 1:
        each = (each[0].scaled(0.5), each[0].scaled(-0.5))
    name = next(letter for letter in ascii_uppercase[len(names) :] if letter not in names)
    # The mean of the scores is never above the greatest, and the last class loses every tie.
    mean = Weights.from_vector(np.mean([weights.vector for weights in each], axis=0))
    dataset = replace(scene.dataset, names=replace(scene.names, classes=(*names, name)))
    return _with_classes(scene, dataset, (*each, mean), len(names))


def remove_class(scene: Scene) -> Scene:
    """Remove the chosen class and its samples. The others keep their borders with each other."""
    gone, dataset = scene.classifier.chosen, scene.dataset
    names, each = list(scene.names.classes), list(scene.classifier.class_weights)
    if not scene.multiclass:
        raise InputError("A scene needs at least two classes.")
    del names[gone], each[gone]
    if len(each) == 2:
        each = [Weights.from_vector(each[0].vector - each[1].vector)]

    def renumbered(labels: NDArray[np.int8]) -> NDArray[np.int8]:
        return (labels - (labels > gone)).astype(np.int8)

    dataset = dataset.without_rows(np.flatnonzero(dataset.labels == gone))
    if held := dataset.held_out:
        kept = held.labels != gone
        labels = renumbered(held.labels[kept])
        held = replace(held, x=held.x[kept], labels=labels, before=held.before[kept])
    dataset = replace(
        dataset,
        labels=renumbered(dataset.labels),
        names=replace(scene.names, classes=tuple(names)),
        held_out=held or None,
    )
    return _with_classes(scene, dataset, tuple(each), 0)


def _with_classes(scene: Scene, dataset: Dataset, each: tuple[Weights, ...], chosen: int) -> Scene:
    """A typed start, the scale and the pinned classifiers were for the old classes, and go."""
    typed = isinstance(scene.settings.start, Weights)
    return replace(
        scene,
        dataset=dataset,
        classifier=replace(scene.classifier, class_weights=each, chosen=chosen),
        settings=replace(scene.settings, start="screen") if typed else scene.settings,
        scale=None,
        ghosts=(),
    )
