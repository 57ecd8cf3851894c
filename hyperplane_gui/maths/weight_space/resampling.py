"""A map on a finer grid of the same box."""

from functools import lru_cache

import numpy as np

from hyperplane_gui.maths.arrays import Floats


def resampled(values: Floats, shape: tuple[int, int]) -> Floats:
    """Bilinear interpolation between the cells' centres, of which there are at least 2 × 2."""
    rows, columns = map(_interpolation, values.shape, shape)
    with np.errstate(over="ignore", invalid="ignore"):
        return rows @ values @ columns.T


@lru_cache(maxsize=8)
def _interpolation(old: int, new: int) -> Floats:
    """The matrix (new, old) for one axis. Beyond the outer centres it keeps their slope."""
    places = (np.arange(new) + 0.5) * old / new - 0.5
    below = np.floor(places).clip(0, old - 2).astype(int)
    matrix = np.zeros((new, old))
    matrix[np.arange(new), below] = below + 1 - places
    matrix[np.arange(new), below + 1] = places - below
    return matrix
