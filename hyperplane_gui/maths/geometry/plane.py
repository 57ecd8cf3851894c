"""The plane of data space that the data pane shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.feature_map import CurvedMap
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.score_field import GriddedField, LinearField, ScoreField

Rows = Ints | Bools | list[int] | int | slice

_MOST_VALUES = 400_000
"""How many values are looked at to find the middle and the widest direction of the samples."""


@dataclass(frozen=True, eq=False)
class Plane:
    """The points `origin` + p·`basis`, for p in the pane. The rows of `basis` are orthonormal.

    A number line has a second row of zeros. The plane of an `Orthographic` has scaled rows, and
    serves only to `locate` points.
    """

    origin: Floats
    basis: Floats
    axes: tuple[int, int] | None = None
    """The features along its axes, if they are features."""
    through: Weights | None = None
    """The boundary that it is edge-on to."""
    curved_by: CurvedMap | None = None
    """For a plane of the inputs of this map. No weights then have a `line` in it."""

    def place(self, samples: Samples, rows: Rows = slice(None)) -> Floats:
        """Where these `rows` of samples in feature space appear, (…, 2)."""
        return self.locate((samples.inputs if self.curved_by else samples).x[rows])

    def fields(self, classifiers: Sequence[Weights]) -> tuple[ScoreField, ...]:
        """The score of each of these over the plane."""
        if self.curved_by:
            curved = [_CurvedScore(self, self.curved_by, weights) for weights in classifiers]
            return tuple(GriddedField(score, on_grid=score.on_grid) for score in curved)
        vectors = np.array([weights.values for weights in classifiers])
        return tuple(starmap(LinearField, self.lines(vectors.T).T.tolist()))

    def tangents(self, vectors: Floats, p: Floats, step: Floats) -> Floats:
        """Lines (3, k) that agree with the scores of `vectors` (n + 1, k) within `step` of `p`."""
        if not self.curved_by:
            return self.lines(vectors)
        offsets = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]) * step / 2
        s = self.curved_by(self.lift(p + offsets)) @ vectors[:-1] + vectors[-1]
        slopes = (s[1:3] - s[3:]) / step[:, None]
        return np.vstack([slopes, s[0] - p @ slopes])

    def locate(self, x: Floats) -> Floats:
        """Where points (…, n) appear, (…, 2)."""
        if self.axes == (0, 1) and len(self.origin) == 2:
            return x
        if self.axes:
            return x[..., list(self.axes)]
        # By coordinate: numpy is several times as slow on many rows of two values.
        located = self.basis @ x.reshape(-1, x.shape[-1]).T
        located -= (self.basis @ self.origin)[:, None]
        return located.T.reshape(*x.shape[:-1], 2)

    def lift(self, p: Floats) -> Floats:
        """The points (…, n) of the plane that appear at `p` (…, 2)."""
        return self.origin + p @ self.basis

    def moved(self, x: Floats, p: Floats) -> Floats:
        """`x` moved along the plane until it appears at `p`."""
        return x - self.locate(x) @ self.basis + p @ self.basis

    def line(self, weights: Weights) -> Floats:
        """The score over the plane, as a line (3,)."""
        return self.lines(weights.vector)

    def lines(self, vectors: Floats) -> Floats:
        """The same for weight vectors (n + 1, k), as (3, k)."""
        return self._scoring @ vectors

    @cached_property
    def _scoring(self) -> Floats:
        return np.column_stack([np.vstack([self.basis, self.origin]), (0.0, 0.0, 1.0)])

    def contains(self, weights: Weights) -> bool:
        """Whether all of w lies along the plane, up to rounding."""
        return len(self.origin) <= 2 or math.isclose(
            math.hypot(*self.basis @ weights.w), weights.norm, rel_tol=1e-12
        )

    def slid(self, weights: Weights, p: Floats) -> Weights:
        """The same w, with the b that puts the boundary through `p`."""
        return Weights.of(weights.w, -float(self.lift(p) @ weights.w))

    def turned(self, weights: Weights, pivot: Floats, direction: Floats) -> Weights:
        """The boundary through `pivot` whose normal points along `direction`. ‖w‖ is kept."""
        in_plane, aim = self.basis @ weights.w, direction @ self.basis
        if not aim.any():
            return weights
        w = weights.w - in_plane @ self.basis + aim * (np.hypot(*in_plane) / np.linalg.norm(aim))
        return self.slid(Weights.of(w, 0.0), pivot)


@dataclass(frozen=True)
class _CurvedScore:
    plane: Plane
    feature_map: CurvedMap
    weights: Weights

    def __call__(self, p: Floats) -> Floats:
        return self.feature_map.scores(self.plane.lift(p), self.weights)

    def on_grid(self, u: Floats, v: Floats) -> Floats:
        """NaN beside a pole, where the score can change its sign without ever being 0."""
        scores = self._grid_scores(u, v)
        for pole in self.feature_map.poles(self.weights):
            values = pole(self.plane.lift(np.stack(np.meshgrid(u, v), axis=-1)))
            _blank_crossings(scores, values)
            _blank_crossings(scores.T, values.T)
        return scores

    def _grid_scores(self, u: Floats, v: Floats) -> Floats:
        if len(self.plane.origin) == 1:
            return np.tile(self.feature_map.scores(u[:, None], self.weights), (len(v), 1))
        if len(self.plane.origin) == 2:
            return self.feature_map.grid_scores(u, v, self.weights)
        return self(np.stack(np.meshgrid(u, v), axis=-1))


def _blank_crossings(scores: Floats, values: Floats) -> None:
    """Where `values` change sign from one row to the next, the score nearer to their 0 is NaN."""
    crosses = np.sign(values[:-1]) * np.sign(values[1:]) < 0
    first_is_nearer = np.abs(values[:-1]) <= np.abs(values[1:])
    scores[:-1][crosses & first_is_nearer] = np.nan
    scores[1:][crosses & ~first_is_nearer] = np.nan


def positions(samples: Samples, plane: Plane) -> Floats:
    """Where each sample appears, (m, 2). It is a function so that a `Cache` can keep it."""
    return plane.place(samples)


def feature_plane(samples: Samples, axes: tuple[int, int]) -> Plane:
    """The plane of two features. Any others are held at their means."""
    features = samples.features
    if features == 1:
        return Plane(np.zeros(1), np.array([[1.0], [0.0]]))
    basis = np.zeros((2, features))
    basis[[0, 1], axes] = 1.0
    origin = np.zeros(features)
    if features > 2 and len(samples):
        origin = samples.x.mean(axis=0)
        origin[list(axes)] = 0.0
    return Plane(origin, basis, axes)


def edge_on(
    samples: Samples, weights: Weights, last: Plane | None, steady: bool, cache: Cache
) -> Plane:
    """Up is the signed distance to the boundary; across is the widest direction within it.

    The picture does not flip from the `last` one. If `steady`, it keeps as much of the last
    direction across as it can, in place of the widest.
    """
    middle, spread = cache.of(principal_axes)(samples)
    normal = weights.w / weights.norm if weights.norm else np.zeros(samples.features)
    across = last.basis[0] - (last.basis[0] @ normal) * normal if last else np.zeros_like(normal)
    if not steady or np.linalg.norm(across) < 1e-6:
        widest = _widest(spread, normal)
        alignment = widest @ across or widest[np.abs(widest).argmax()]
        across = np.copysign(1.0, alignment) * widest
    across = across / np.linalg.norm(across)
    if not weights.norm:
        basis = np.array([across, _widest(spread, across)])
        return Plane(middle, basis, through=weights)
    distance = middle @ normal + weights.b / weights.norm
    return Plane(middle - distance * normal, np.array([across, normal]), through=weights)


def principal_axes(samples: Samples) -> tuple[Floats, Floats]:
    """The middle (n,) of the samples, and their main directions (k, n) scaled by their spread."""
    x = samples.thinned(_MOST_VALUES // samples.features).x
    middle = x.mean(axis=0) if len(x) else np.zeros(samples.features)
    centred = x - middle
    # A few rounds of subspace iteration: exact up to 16 features, and quick at a thousand.
    directions = np.random.default_rng(0).normal(size=(samples.features, 16))
    for _ in range(4):
        directions = np.linalg.qr(centred.T @ (centred @ directions))[0]
    return middle, np.linalg.qr(centred @ directions, mode="r") @ directions.T


def _widest(spread: Floats, normal: Floats) -> Floats:
    """The unit vector at right angles to `normal` along which the samples spread most."""
    spare = np.eye(1, len(normal), int(np.abs(normal).argmin()))
    rows = np.vstack([spread, 1e-6 * (np.abs(spread).max(initial=0.0) or 1.0) * spare])
    widest = np.linalg.svd(rows - np.outer(rows @ normal, normal), full_matrices=False)[2][0]
    widest -= (widest @ normal) * normal
    unit: Floats = widest / np.linalg.norm(widest)
    return unit
