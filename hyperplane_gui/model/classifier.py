"""A classifier: a feature map, and weights that score its features."""

from dataclasses import dataclass, field, replace

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.weights import unstacked
from hyperplane_gui.maths.classifier.feature_map import CurvedMap, FeatureMap, Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.kernel import Kernel
from hyperplane_gui.maths.classifier.kernel_map import KernelMap
from hyperplane_gui.maths.classifier.samples import MAX_VALUES
from hyperplane_gui.model.dataset import Dataset


@dataclass(frozen=True)
class Classifier:
    """Class k scores s(x) = wₖ·φ(x) + bₖ. Two classes need only the weights of the first."""

    class_weights: tuple[Weights, ...]
    feature_map: FeatureMap = field(default_factory=Identity)
    chosen: int = 0
    """The class whose weights are shown and edited."""

    @property
    def weights(self) -> Weights:
        return self.class_weights[self.chosen]

    @property
    def original_weights(self) -> Weights:
        """The weights that give the same scores from the values as given."""
        return self.feature_map.original_weights(self.weights)

    @property
    def original_rows(self) -> Floats:
        """The same as an array: (n + 1,), or with several classes a row for each."""
        rows = np.array([self.feature_map.original_weights(w).values for w in self.class_weights])
        return rows if len(rows) > 1 else rows.ravel()

    def with_weights(self, weights: Weights) -> "Classifier":
        """`weights` are the chosen class's, or all the classes' stacked."""
        given, own = len(weights.values), len(self.weights.values)
        if given not in (own, own * len(self.class_weights)):
            raise ValueError(f"{given} weights do not fit a classifier with {own} for a class.")
        if given > own:
            return replace(self, class_weights=unstacked(weights, len(self.class_weights)))
        each = list(self.class_weights)
        each[self.chosen] = weights
        return replace(self, class_weights=tuple(each))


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
