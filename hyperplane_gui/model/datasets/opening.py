"""The scene that a bare data set opens as."""

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.notation import rounded
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene

_TILT = 0.6
"""How far the opening boundary is turned from a good one, in radians, to leave mistakes to mend."""


def opening_scene(samples: Samples, names: Names, weights: Weights | None = None) -> Scene:
    """A scene that trains from the weights on screen: `weights`, or a first guess."""
    return Scene.of(samples, names, weights or first_guess(samples), Settings(start="screen"))


def first_guess(samples: Samples) -> Weights:
    """A boundary through the middle of the samples, with short numbers."""
    few = samples.thinned(2000)
    w = np.ones(samples.features)
    if few.positives and few.negatives:
        apart = few.x[few.y > 0].mean(axis=0) - few.x[few.y < 0].mean(axis=0)
        w = apart if apart.any() else w
    if samples.features > 1:
        cos, sin = np.cos(_TILT), np.sin(_TILT)
        w[:2] = cos * w[0] + sin * w[1], cos * w[1] - sin * w[0]
    w = np.round(w / np.abs(w).max(), 2)
    if not len(few):
        return Weights.of(w, -1.0)
    along = few.x @ w
    b = -rounded(along.mean(), along.std() / 10)
    # At b = 0 every line of weight space passes through the origin, which hides the picture.
    return Weights.of(w, b or -rounded(along.std() / 4, along.std() / 10))
