"""Maps of how well each point of a weight-space slice does."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.losses import LossName
from hyperplane_gui.maths.classifier.probability import logistic_loss
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.weight_space.log_loss_map import LARGEST_SCORE, reach, total_log_loss
from hyperplane_gui.maths.weight_space.slices import Slice
from hyperplane_gui.maths.weight_space.sweep import sums_over_wrong

Measure = Literal[
    "mistakes",
    "perceptron_loss",
    "distance_sum",
    "geometric_margin",
    "log_loss",
    "hinge_loss",
    "squared_loss",
]

SWEPT: frozenset[Measure] = frozenset({"mistakes", "perceptron_loss", "distance_sum", "hinge_loss"})
"""The measures that cost one crossing a sample a row. The others cost every sample every cell."""

SUMS: frozenset[Measure] = frozenset({"mistakes", "perceptron_loss", "distance_sum"})
"""The measures that grow with the number of samples."""

OF_DIRECTION: frozenset[Measure] = frozenset({"mistakes", "distance_sum", "geometric_margin"})
"""The measures that stay the same when (w, b) is scaled up, and so have a map on the globe."""

LOSS_MAPS: dict[LossName, Measure] = {
    "log": "log_loss",
    "hinge": "hinge_loss",
    "squared": "squared_loss",
    "perceptron": "perceptron_loss",
}

_BLOCK = 65_536
_TILE = 12


def loss_map(
    slice_: Slice,
    measure: Measure,
    box: Box,
    shape: tuple[int, int],
    progress: Progress = no_progress,
) -> Floats:
    """The `measure` at the centre of each cell of a `shape` grid on `box`.

    The slice must have samples.
    """
    u, v = box.cell_centres(shape)
    every = slice_.lines()
    lines = np.delete(every, slice_.flat, axis=1) if len(slice_.flat) else every
    if measure == "mistakes":
        ones = np.ones((1, lines.shape[1]))
        counts: Floats = sums_over_wrong(lines, ones, box, v, len(u), progress)[0]
        return counts + len(slice_.always_wrong)
    if measure == "log_loss":
        return _log_loss(every, u, v, progress) / len(slice_.samples)
    if measure == "hinge_loss":
        # max(0, 1 − z) is the perceptron's loss of z − 1.
        shifted = every - np.array([[0.0], [0.0], [1.0]])
        return _perceptron_loss(shifted, box, u, v, progress) / len(slice_.samples)
    if measure == "squared_loss":
        return _mean_squared(every, u, v)
    if measure == "geometric_margin":
        return _lowest(every, u, v, progress) / _norms(slice_, u, v)
    constant = every[2, slice_.always_wrong].sum()
    loss = _perceptron_loss(lines, box, u, v, progress, constant)
    return loss if measure == "perceptron_loss" else loss / _norms(slice_, u, v)


def direction_map(
    normals: Floats, measure: Measure, directions: Floats, progress: Progress = no_progress
) -> Floats:
    """The geometric margin or the distance sum at each of the weights `directions` (k, 3).

    `normals` (m, 3) are the samples' y·(x, 1). The result (k,) is NaN where w = 0.
    """
    least = measure == "geometric_margin"
    total = np.full(len(directions), np.inf if least else 0.0)
    step = max(1, _BLOCK // len(directions))
    for first in range(0, len(normals), step):
        progress(first / len(normals))
        z = normals[first : first + step] @ directions.T
        total = (
            np.minimum(total, z.min(axis=0)) if least else total - np.minimum(z, 0.0).sum(axis=0)
        )
    norms = np.hypot(directions[:, 0], directions[:, 1])
    values: Floats = total / np.where(norms > 0, norms, np.nan)
    return values


def _perceptron_loss(
    lines: Floats, box: Box, u: Floats, v: Floats, progress: Progress, constant: float = 0.0
) -> Floats:
    """The sum of max(0, −z), less a `constant`."""
    sloping = lines[:2].any(axis=0)
    constant += np.minimum(lines[2, ~sloping], 0.0).sum()
    crossing = lines.compress(sloping, axis=1)
    a, b, c = sums_over_wrong(crossing, crossing, box, v, len(u), progress)
    total: Floats = np.maximum(-(a * u + b * v[:, None] + c + constant), 0.0)
    return total


def _log_loss(lines: Floats, u: Floats, v: Floats, progress: Progress) -> Floats:
    steep = ~(reach(lines, u, v) <= LARGEST_SCORE)
    total = total_log_loss(lines[:, ~steep], u, v, progress)
    if steep.any():
        total += _fold(
            lines[:, steep], u, v, lambda s: logistic_loss(s).sum(axis=-1), np.add, progress
        )
    return total


def _mean_squared(lines: Floats, u: Floats, v: Floats) -> Floats:
    """The mean of ½(1 − z)²: a quadratic, so three rows stand for any number of samples."""
    rows = np.linalg.qr(lines.T - np.array([0.0, 0.0, 1.0]), mode="r")
    total: Floats = sum((a * u + b * v[:, None] + c) ** 2 for a, b, c in rows) + np.zeros(len(u))
    return total / (2 * len(lines.T))


def _norms(slice_: Slice, u: Floats, v: Floats) -> Floats:
    """‖w‖ in each cell, and NaN where it is 0."""
    across, up = (axis < slice_.samples.features for axis in slice_.axes)
    norms = np.sqrt(slice_.fixed.norm**2 + across * u**2 + up * v[:, None] ** 2)
    return np.where(norms > 0, norms, np.nan)


def _fold(
    lines: Floats,
    u: Floats,
    v: Floats,
    reduce: Callable[[Floats], Floats],
    combine: np.ufunc,
    progress: Progress,
) -> Floats:
    """Reduce every line's value in every cell, a block of lines at a time."""
    cells = np.stack(np.broadcast_arrays(u, v[:, None], 1.0), axis=-1).reshape(-1, 3)
    step = max(1, _BLOCK // len(cells))
    total = reduce((lines[:, :step].T @ cells.T).T)
    for start in range(step, lines.shape[1], step):
        progress(start / lines.shape[1])
        combine(total, reduce((lines[:, start : start + step].T @ cells.T).T), out=total)
    return total.reshape(len(v), len(u))


def _lowest(lines: Floats, u: Floats, v: Floats, progress: Progress) -> Floats:
    """The least line in each cell. With many, split the grid and drop those that cannot be it."""
    if lines.shape[1] > 200 and max(len(u), len(v)) > _TILE:
        corners = np.array([[x, y, 1.0] for x in u[[0, -1]] for y in v[[0, -1]]]) @ lines
        beaten = np.zeros(lines.shape[1], dtype=bool)
        for best in corners.argmin(axis=1):
            beaten |= (corners > corners[:, [best]]).all(axis=0)
        lines = lines[:, ~beaten]
        if len(u) > len(v):
            return np.hstack([_lowest(lines, half, v, progress) for half in np.array_split(u, 2)])
        return np.vstack([_lowest(lines, u, half, progress) for half in np.array_split(v, 2)])
    return _fold(lines, u, v, lambda s: s.min(axis=-1), np.minimum, progress)
