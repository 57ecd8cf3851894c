"""Keeping a kernel's map on the samples that it is made of."""

from dataclasses import replace

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.classifier.feature_map import CurvedMap, Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import Kernel
from hyperplane_gui.maths.classifier.kernel_map import KernelMap
from hyperplane_gui.maths.classifier.samples import MAX_VALUES
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.dataset import Dataset


def centred(classifier: Classifier, dataset: Dataset, kernel: Kernel) -> Classifier:
    """`classifier` with `kernel` on the rows of `dataset`. Each sample that stays keeps its α."""
    if len(dataset.names.classes) > 2:
        raise InputError(
            "A kernel tells two classes apart. Choose two classes, or use a feature map."
        )
    if dataset.held_out and len(dataset.held_out) > (most := MAX_VALUES // max(len(dataset), 1)):
        raise InputError(f"With this kernel, at most {most:,} samples can be held out.")
    old, centres = classifier.feature_map, dataset.problem(Identity(), classifier.chosen)
    if isinstance(old, KernelMap):
        if (new := replace(old, kernel=kernel, centres=centres)) == old:
            return classifier
        weights = new.carried(classifier.weights, old)
    elif isinstance(old, CurvedMap):
        raise InputError("A kernel takes the place of a feature map. Use one or the other.")
    else:
        new, fits = KernelMap(kernel, centres, old), len(classifier.weights.w) == len(dataset)
        weights = classifier.weights if fits else Weights.zero(len(dataset))
    dataset.problem(new, classifier.chosen)  # It may refuse the samples.
    return replace(classifier, class_weights=(weights,), feature_map=new)
