"""How many cells the samples cut the globe into: one for each labelling that a line can give.

Each distinct sample is a great circle, and k samples on one line are k circles that meet in two
points. Euler's formula then gives 2 + 2 Σ (k − 1) cells, summed over all such lines.
"""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.polytope import EPSILON, as_typed

MOST_COUNTED = 2000
"""The work grows as the square of the number of distinct samples."""


class CellCount(NamedTuple):
    cells: int
    distinct: int
    """How many different points there are among the samples."""
    exact: bool = True
    """If not, `cells` is the most that so many points can give."""


def most_cells(points: int) -> int:
    """m² − m + 2, which is reached if no three points are on a line."""
    return points * (points - 1) + 2 if points else 1


def count_cells(samples: Samples, progress: Progress = no_progress) -> CellCount:
    """For samples of two features. It is exact for their values as they were typed."""
    # As complex numbers, the points sort far more quickly than as rows.
    points = np.ascontiguousarray(samples.as_given.x).view(np.complex128)
    x = np.unique(points).view(np.float64).reshape(-1, 2)
    if not 2 < len(x) <= MOST_COUNTED:
        return CellCount(most_cells(len(x)), len(x), exact=len(x) <= 2)
    typed = as_typed(x.ravel())
    scale = math.lcm(*(value.denominator for value in typed))
    whole = np.array([int(value * scale) for value in typed], dtype=object).reshape(-1, 2)
    if np.abs(whole).max() < 2**61:
        whole = whole.astype(np.int64)
    lines = 0
    for first in range(len(x) - 1):
        progress(first / len(x))
        doubtful = _nearly_in_line(x[first], x[first + 1 :])
        steps = whole[first + 1 + doubtful] - whole[first]
        steps //= np.gcd(steps[:, :1], steps[:, 1:])
        lines += len(x) - first - 1 - len(doubtful) + len({*map(tuple, steps.tolist())})
    return CellCount(2 + 2 * lines, len(x))


def _nearly_in_line(point: Floats, later: Floats) -> Ints:
    """Those `later` points whose direction from `point` floats cannot tell from another's.

    The points are sorted, so no two directions are opposite.
    """
    across, up = (later - point).T
    with np.errstate(over="ignore"):
        error = 32 * EPSILON * (1 + np.abs(point).max() / np.hypot(across, up).min())
    angles = np.arctan2(up, across)
    order = np.argsort(angles)
    close = np.diff(angles[order]) <= error
    return np.compress(np.append(close, False) | np.append(False, close), order)
