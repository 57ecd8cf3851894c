"""Standardising a scene's features and undoing it. Every sample keeps its score."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.scene import Scene, Standardization

_UNUSABLE_RATIO = 30
"""Beyond this ratio of two features' spreads, a 1:1 picture squeezes the samples into a line."""

_BLOCK_VALUES = 100_000


def scales_differ(samples: Samples) -> bool:
    """Whether the features' spreads are so unlike that standardising is worth offering."""
    spreads = _spreads(samples.thinned(500).x)
    spreads = np.sort(spreads[spreads > 0])
    if len(spreads) < 2:
        return False
    # The lower quartile, since a few quiet features among many do no harm.
    return bool(spreads[-1] > _UNUSABLE_RATIO * spreads[(len(spreads) - 1) // 4])


def standardized(scene: Scene) -> Scene:
    """The scene in z = (x − mean)/deviation, where w′ = w·deviation and b′ = b + w·mean.

    With no bias the features are only scaled, since a shift would need a b.
    """
    if scene.standardization:
        return scene
    x, spreads = scene.samples.x, _spreads(scene.samples.x)
    deviation = np.where(spreads > 0, spreads, 1.0)
    mean = np.zeros(scene.features)
    if scene.settings.bias and len(x):
        mean = np.where(spreads > 0, x.mean(axis=0), x[0])
    moved = _converted(
        scene,
        lambda points: (points - mean) / deviation,
        lambda weights: Weights.of(weights.w * deviation, weights.b + float(weights.w @ mean)),
    )
    units = Standardization(tuple(mean.tolist()), tuple(deviation.tolist()))
    return replace(moved, standardization=units)


def unstandardized(scene: Scene) -> Scene:
    """The scene in its original units."""
    units = scene.standardization
    if units is None:
        return scene
    moved = _converted(
        scene,
        lambda points: _original_points(points, units),
        lambda weights: _original_weights(weights, units),
    )
    # A boundary held through the mean of centred data does not pass through the original origin.
    settings = replace(moved.settings, bias=scene.settings.bias or any(units.mean))
    return replace(moved, settings=settings, standardization=None)


def original_weights(scene: Scene) -> Weights:
    """The weights that give the same scores from data in the original units."""
    units = scene.standardization
    return _original_weights(scene.weights, units) if units else scene.weights


def original_x(scene: Scene, rows: slice | Ints) -> Floats:
    """The samples `rows` in the original units, (k, n)."""
    x, units = scene.samples.x[rows], scene.standardization
    return _original_points(x, units) if units else x


def _spreads(x: Floats) -> Floats:
    """Each column's standard deviation, (n,): exactly 0 for a constant one."""
    if not len(x):
        return np.zeros(x.shape[1])
    return np.where((x != x[0]).any(axis=0), x.std(axis=0), 0.0)


def _converted(
    scene: Scene, points: Callable[[Floats], Floats], weights: Callable[[Weights], Weights]
) -> Scene:
    """The scene with each of its points and weights put into other units."""
    x = np.empty_like(scene.samples.x)
    step = _BLOCK_VALUES // scene.features
    for first in range(0, len(x), step):
        x[first : first + step] = points(scene.samples.x[first : first + step])
    start = scene.settings.start
    return replace(
        scene,
        samples=Samples(x, scene.samples.y),
        weights=weights(scene.weights),
        settings=replace(
            scene.settings, start=weights(start) if isinstance(start, Weights) else start
        ),
        scale=scene.scale and replace(scene.scale, base=weights(scene.scale.base)),
        probe=scene.probe and tuple(points(np.array(scene.probe)).tolist()),
        ghosts=tuple(replace(ghost, weights=weights(ghost.weights)) for ghost in scene.ghosts),
    )


def _original_points(z: Floats, units: Standardization) -> Floats:
    offset, mean = z * units.deviation, np.array(units.mean)
    return _shortened(offset + mean, np.abs(offset) + np.abs(mean))


def _original_weights(weights: Weights, units: Standardization) -> Weights:
    w = weights.w / units.deviation
    w = _shortened(w, np.abs(w))
    shift = w @ np.array(units.mean)
    b = _shortened(np.array([weights.b - shift]), np.array([abs(weights.b) + abs(shift)]))
    return Weights.of(w, b[0])


def _shortened(values: Floats, size: Floats) -> Floats:
    """2.9999999999999996 as 3: the short decimal, where one lies within rounding error.

    `size` is that of the terms from which each value was computed.
    """
    decimals = 13 - np.floor(np.log10(np.maximum(size, 1e-290)))
    # Powers of ten are exact as floats and their reciprocals are not.
    up, down = 10 ** np.maximum(decimals, 0), 10 ** np.maximum(-decimals, 0)
    short = np.rint(values * up / down) * down / up + 0.0
    return np.where(np.abs(short - values) <= ROUNDING * size, short, values)
