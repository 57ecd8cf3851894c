"""Turning standardisation on and off. Every sample keeps its score, and the data stay as given."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.classifier.feature_map import (
    FeatureMap,
    Identity,
    Standardization,
    deviations,
)
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.scene import Scene

_UNUSABLE_RATIO = 30
"""Beyond this ratio of two features' spreads, a 1:1 picture squeezes the samples into a line."""


def scales_differ(samples: Samples) -> bool:
    """Whether the features' spreads are so unlike that standardising is worth offering."""
    spreads = deviations(samples.thinned(500).x)
    spreads = np.sort(spreads[spreads > 0])
    if len(spreads) < 2:
        return False
    # The lower quartile, since a few quiet features among many do no harm.
    return bool(spreads[-1] > _UNUSABLE_RATIO * spreads[(len(spreads) - 1) // 4])


def standardized(scene: Scene) -> Scene:
    """With no bias the features are only scaled, since a shift would need a b."""
    if scene.standardization:
        return scene
    return _remapped(scene, Standardization.of(scene.dataset.x, centre=scene.settings.bias))


def unstandardized(scene: Scene) -> Scene:
    units = scene.standardization
    if units is None:
        return scene
    # A boundary held through the mean of centred data does not pass through the original origin.
    settings = replace(scene.settings, bias=scene.settings.bias or any(units.mean))
    return _remapped(replace(scene, settings=settings), Identity())


def _remapped(scene: Scene, new: FeatureMap) -> Scene:
    """The scene under another feature map, with all its weights and its probe converted."""
    old, start = scene.feature_map, scene.settings.start

    def converted(weights: Weights) -> Weights:
        return new.mapped_weights(old.original_weights(weights))

    each = tuple(map(converted, scene.classifier.class_weights))
    return replace(
        scene,
        classifier=replace(scene.classifier, class_weights=each, feature_map=new),
        settings=replace(
            scene.settings, start=converted(start) if isinstance(start, Weights) else start
        ),
        scale=scene.scale and replace(scene.scale, base=converted(scene.scale.base)),
        probe=scene.probe and tuple(new(old.inverse(np.array(scene.probe))).tolist()),
        ghosts=tuple(replace(ghost, weights=converted(ghost.weights)) for ghost in scene.ghosts),
    )
