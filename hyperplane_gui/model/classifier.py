"""A classifier: a feature map, and weights that score its features."""

from dataclasses import dataclass, field, replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classes.weights import unstacked
from hyperplane_gui.maths.classifier.feature_map import FeatureMap, Identity
from hyperplane_gui.maths.classifier.hyperplane import Weights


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
