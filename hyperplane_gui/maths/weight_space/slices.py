"""A flat slice of weight space: each sample a line, the solutions a convex polygon."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.assessment import ON_EDGE
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Ties, Weights, is_mistake, scores
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import (
    BOX_EDGE,
    NOWHERE,
    Polygon,
    intersect,
    nearest_points,
)

_HORIZONS = (1e10, 1e2)
"""How far out, in the slice's natural units, an unbounded region is closed off. At the first, a
thin strip between parallel lines can be lost in rounding; the second then finds it."""


class Corner(NamedTuple):
    """A corner of the solutions: the boundary that touches both `samples`."""

    point: tuple[float, float]
    samples: tuple[int, int]


class RowChange(NamedTuple):
    """Says that some samples differ from the samples `before` in this `row` alone."""

    before: Samples
    row: int


@dataclass(frozen=True, eq=False)
class Slice:
    """The two weights `axes` vary and the others stay as in `fixed`, which is 0 on the axes."""

    samples: Samples
    axes: tuple[int, int]
    fixed: Weights
    ties: Ties
    cache: Cache = field(default_factory=Cache)
    """Shared by related slices, so that a drag need not look at all the samples on every frame."""
    change: RowChange | None = None

    def weights_at(self, point: Floats | tuple[float, float]) -> Weights:
        return self.fixed.replaced(dict(zip(self.axes, point, strict=True)))

    def project(self, vectors: Floats) -> Floats:
        """The projection of weight vectors (…, n + 1) onto the slice, (…, 2)."""
        return vectors[..., list(self.axes)]

    def equivalent_point(self, weights: Weights) -> Floats | None:
        """The point of the slice that is the same classifier as `weights`, up to scale."""
        pairs = zip(weights.values, self.fixed.values, strict=True)
        rest = [pair for index, pair in enumerate(pairs) if index not in self.axes and any(pair)]
        beta = rest[0][1] / rest[0][0] if rest and rest[0][0] else 1.0
        same = beta > 0 and all(math.isclose(beta * theirs, ours) for theirs, ours in rest)
        return np.array([beta * weights.values[axis] for axis in self.axes]) if same else None

    def lines(self, rows: Ints | None = None) -> Floats:
        """y·s of these samples as a function of the two weights, (3, k)."""
        some = self.samples if rows is None else self.samples.at(rows)
        lines = np.empty((3, len(some)))
        for row, axis in enumerate(self.axes):
            lines[row] = 1.0 if axis == some.features else some.x[:, axis]
        lines[2] = scores(some, self.fixed) if self.fixed.norm else self.fixed.b
        lines *= some.y
        return lines

    @property
    def flat(self) -> Ints:
        """The samples that have no line here: they are right or wrong everywhere."""
        return self.cache.of(_at_origin)(self.samples, self.axes)

    @cached_property
    def always_wrong(self) -> Ints:
        if not len(self.flat):
            return self.flat
        y = self.samples.y[self.flat]
        return self.flat[is_mistake(self.lines(self.flat)[2] * y, y, self.ties)]

    @cached_property
    def region(self) -> Polygon:
        """The weights that get every sample right. If unbounded, it ends on `BOX_EDGE` edges."""
        if len(self.always_wrong):
            return NOWHERE
        size = float(np.abs(self.fixed.vector).max())
        if size not in (0, 1) and np.count_nonzero(self.fixed.vector) == 1:
            unit = Weights.from_vector(np.sign(self.fixed.vector))
            # The picture at kb is the picture at b, scaled by k.
            at_1 = slice_through(self.samples, unit, self.axes, self.ties, self.cache, self.change)
            return at_1.region.scaled(size)
        if self.change and (row := self.change.row) not in self.flat:
            rest = self.cache.of(_without, 3)(*self.change, self.axes, self.fixed, self.ties)
            region = rest.cut(self.lines(np.array([row]))[:, 0], row)
        else:
            region = _region(self.lines())
        return NOWHERE if self._is_only_rounding(region) else region

    def _is_only_rounding(self, region: Polygon) -> bool:
        """Whether every point of `region` gives some sample a score that counts as 0.

        Where the classes touch, the rounding of standardising can open such a sliver.
        """
        if not self.samples.is_standardized or not len(region):
            return False
        error = ROUNDING * np.append(self.samples.centring_error_scale, 0.0)
        u, v = error[list(self.axes)]
        shift = error @ np.abs(self.fixed.vector)
        sides = region.sides[:, region.edges != BOX_EDGE]
        middle = region.vertices.mean(axis=0)
        if (middle @ sides[:2] + sides[2] > np.abs(middle) @ (u, v) + shift).all():
            return False
        # Move each side inwards by the error, for each choice of the two weights' signs.
        errors = np.array([[u, u, -u, -u], [v, -v, v, -v], [shift] * 4])
        return not len(_region((sides[:, :, None] - errors[:, None]).reshape(3, -1)))

    @cached_property
    def feasible(self) -> Polygon:
        """The weights that the hard margin allows: every y·s ≥ 1.

        At the best b it may have no width, so it is widened a little to keep it from vanishing.
        """
        if not len(self.region):
            return NOWHERE
        lines = self.lines()
        lines[2] -= 1 - ON_EDGE
        return _region(lines)

    @property
    def penalised(self) -> Floats:
        """For each axis, 1 if it is a part of ‖w‖ and 0 if it is b."""
        return np.array([float(axis < self.samples.features) for axis in self.axes])

    @cached_property
    def shortest_feasible(self) -> Floats | None:
        """The point of `feasible` with the least ‖w‖."""
        if not len(self.feasible):
            return None
        if (self.feasible.sides[2] >= 0).all():
            return np.zeros(2)
        corners, sides = self.feasible.vertices, self.feasible.sides
        # The feet come from the lines, since the ends of a side may be very far away.
        feet = nearest_points(sides, np.zeros(2))
        following = np.roll(corners, -1, axis=0)
        on_side = (np.sign(corners - feet) * (following - feet)).sum(axis=1) < 0
        points = np.vstack([corners, feet[on_side]])
        shortest: Floats = points[np.hypot(*(points * self.penalised).T).argmin()]
        return shortest

    @cached_property
    def bounding(self) -> Ints:
        """The samples whose lines are edges of the region."""
        return np.compress(self.region.edges != BOX_EDGE, self.region.edges)

    @cached_property
    def corners(self) -> tuple[Corner, ...]:
        edges = self.region.edges.tolist()
        return tuple(
            Corner((u, v), (min(pair), max(pair)))
            for i, (u, v) in enumerate(self.region.vertices.tolist())
            if BOX_EDGE not in (pair := (edges[i - 1], edges[i]))
        )


def slice_through(
    samples: Samples,
    weights: Weights,
    axes: tuple[int, int],
    ties: Ties,
    cache: Cache | None = None,
    change: RowChange | None = None,
) -> Slice:
    """The slice through `weights`. With one `cache`, any point of it gives the same object."""
    cache, fixed = cache or Cache(), weights.replaced(dict.fromkeys(axes, 0.0))
    return cache.of(Slice, 6)(samples, axes, fixed, ties, cache, change)


def _region(lines: Floats) -> Polygon:
    few = np.abs(lines[:, :: max(1, lines.shape[1] // 256)]).max(axis=1, initial=0.0)
    few[few == 0] = 1.0
    for horizon in _HORIZONS:
        region = intersect(lines, Box.at(np.zeros(2), horizon * few[2] / few[:2]))
        if len(region):
            break
    return region


def _without(
    samples: Samples, index: int, axes: tuple[int, int], fixed: Weights, ties: Ties
) -> Polygon:
    """The region that all the samples but one leave."""
    lines = Slice(samples, axes, fixed, ties).lines()
    lines[:, index] = 0.0
    return _region(lines)


def _at_origin(samples: Samples, axes: tuple[int, int]) -> Ints:
    if samples.features in axes:
        return np.zeros(0, dtype=np.intp)
    rows = np.flatnonzero(samples.x[:, axes[0]] == 0)
    return np.compress(samples.x[rows, axes[1]] == 0, rows)
