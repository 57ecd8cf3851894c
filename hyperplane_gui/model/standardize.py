"""Turning standardisation on and off. Every sample keeps its score, and the data stay as given."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.classifier.feature_map import (
    Identity,
    Standardization,
    Units,
    deviations,
)
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.classifier import Classifier
from hyperplane_gui.model.scene import Scene

SMALL_TABLE = 50
"""A table of at most this many rows may be worked by hand, so its numbers are left alone."""
_STRETCH_RATIO = 10
"""Beyond this ratio of two features' deviations, a 1:1 picture shows the samples as a stripe."""
_STANDARDIZE_RATIO = 30
_FAR_MEAN = 10
"""Beyond either of these, a perceptron's updates suit one weight and not the others or the bias."""
_ROWS_MEASURED = 2000


def needs_stretch(samples: Samples) -> bool:
    """Whether a picture of these samples needs a different scale on each axis."""
    return _deviation_ratio(samples) > _STRETCH_RATIO


def badly_scaled(samples: Samples) -> bool:
    """Whether the features' deviations differ widely, or a feature's mean is far from 0."""
    if len(samples) < 2:
        return False
    means = samples.thinned(_ROWS_MEASURED).x.mean(axis=0)
    return _deviation_ratio(samples) > _STANDARDIZE_RATIO or bool(np.abs(means).max() > _FAR_MEAN)


def opens_standardized(samples: Samples) -> bool:
    """Whether the window standardises this table when it is told nothing else."""
    return len(samples) > SMALL_TABLE and badly_scaled(samples)


def _deviation_ratio(samples: Samples) -> float:
    """The largest deviation of a feature over the smallest. Constant features do not count."""
    spreads = deviations(samples.thinned(_ROWS_MEASURED).x)
    spreads = spreads[spreads > 0]
    return float(spreads.max()) / float(spreads.min()) if len(spreads) else 1.0


def standardized(scene: Scene) -> Scene:
    """With no bias the features are only scaled, since a shift would need a b."""
    if scene.standardization:
        return scene
    values = scene.inputs if scene.kernel_map else scene.problem
    return _remapped(scene, Standardization.of(values.x, centre=scene.settings.bias))


def unstandardized(scene: Scene) -> Scene:
    units = scene.standardization
    if units is None:
        return scene
    if scene.kernel_map:
        return _remapped(scene, Identity())
    # A boundary held through the mean of centred data does not pass through the original origin.
    settings = replace(scene.settings, bias=scene.settings.bias or any(units.mean))
    return _remapped(replace(scene, settings=settings), Identity())


def restandardized(scene: Scene) -> Scene:
    """If the scene is standardised, it is so afresh, for when its training rows are others."""
    if scene.standardization is None:
        return scene
    return standardized(_remapped(scene, Identity()))


def _remapped(scene: Scene, new: Units) -> Scene:
    """The scene in other units, with all its weights and its probe converted."""
    if scene.kernel_map:
        # No α gives the same scores in other units, so the kernel begins again from zero.
        return replace(scene, classifier=Classifier((Weights.zero(scene.features),), new))
    old = scene.units

    def converted(weights: Weights) -> Weights:
        return new.mapped_weights(old.original_weights(weights))

    feature_map = scene.curved_map.with_units(new) if scene.curved_map else new
    probe = scene.probe and tuple(new(old.inverse(np.array(scene.probe))).tolist())
    return replace(scene.converted(converted, feature_map), probe=probe)
