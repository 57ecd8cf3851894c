"""A fitted classifier in this program's terms, and putting it on a data set."""

from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.errors import InputError
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.feature_map import FeatureMap
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.dataset import Dataset
from hyperplane_gui.model.held_out import check_held_out
from hyperplane_gui.model.scene import Scene

_SAME_POINT = 1e-5
"""As a share of the largest value. A model may have been fitted in single precision."""


@dataclass(frozen=True, eq=False)
class FittedModel:
    feature_map: FeatureMap
    """With a kernel, what is done to the values before the kernel sees them."""
    class_weights: tuple[Weights, ...]
    """With a kernel, αᵢyᵢ for each row of `support`."""
    settings: Settings
    support: Floats | None = None
    """A kernel's support vectors, after the feature map."""

    @classmethod
    def of(cls, scene: Scene) -> "FittedModel":
        if (kernel := scene.kernel_map) is None:
            return cls(scene.feature_map, scene.classifier.class_weights, scene.settings)
        rows = np.flatnonzero(scene.weights.w)
        weights = Weights.of(scene.weights.w[rows], scene.weights.b)
        return cls(kernel.scaling, (weights,), scene.settings, kernel.samples.points.x[rows])

    def on(self, dataset: Dataset) -> Scene:
        """The scene in which Play goes on from these weights."""
        each = self.class_weights
        if self.support is not None:
            each = (self._spread_over(dataset, self.support),)
        settings = replace(self.settings, start="screen")
        scene = Scene(dataset, Classifier(each, self.feature_map), settings)
        check_held_out(scene)
        return scene

    def _spread_over(self, dataset: Dataset, support: Floats) -> Weights:
        """A kernel's weights, with one for each sample of the data set."""
        from scipy.spatial import KDTree

        dual, points = self.class_weights[0], self.feature_map(dataset.x)
        near = _SAME_POINT * np.abs(support).max(initial=1.0)
        weights = np.zeros(len(dataset))
        for label, chosen in enumerate((dual.w > 0, dual.w < 0)):
            rows = np.flatnonzero(dataset.labels == label)
            tree = KDTree(points[rows])
            for vector, value in zip(support[chosen], dual.w[chosen], strict=True):
                same = rows[tree.query_ball_point(vector, near, p=np.inf)]
                if not len(same):
                    raise InputError(
                        "A kernel's boundary is made of the samples that it was fitted on, and "
                        "some are not in X and y. Give those as X and y, and others as test=(X, y)."
                    )
                # Of equal samples, each takes one α.
                gaps = np.abs(points[same] - vector).max(axis=1)
                weights[same[np.lexsort((weights[same] != 0, gaps))[0]]] += value
        return Weights.of(weights, dual.b)
