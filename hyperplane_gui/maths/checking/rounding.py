"""How far a written weight may be from the true one."""

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.training.arithmetic import decimal_places

_FEWEST_PLACES, _FEWEST_DIGITS = 1, 3
"""Shorter numbers are taken to be exact ones, whose last zeros were left out."""
_MOST_DIGITS = 7
_SINGLE_PRECISION = 3e-7
_HALF = 0.500001


def allowances(path: Floats) -> Floats:
    """Half a unit in the last place of each value of `path` (k, n + 1), as it seems to be rounded.

    That is to the most decimal places, or the most significant digits, that any value has.
    """
    size = np.abs(path)
    allowed: Floats = _SINGLE_PRECISION * np.maximum.accumulate(size)
    if (places := decimal_places(path)) is not None:
        allowed = np.maximum(allowed, _HALF * 10.0 ** -max(places, _FEWEST_PLACES))
    leading = 10.0 ** np.floor(np.log10(np.maximum(size, 1e-290)))
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS):
        units = size / leading * 10.0 ** (digits - 1)
        if (np.abs(units - np.rint(units)) < 1e-6).all():
            return np.maximum(allowed, _HALF * leading * 10.0 ** (1 - digits))
    return allowed
