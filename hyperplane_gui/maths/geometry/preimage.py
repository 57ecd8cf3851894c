"""From a place in a picture of feature space back to values as given."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.maths.arrays import Floats

_ROUNDS = 12
_FIRST_STEPS = 20.0
"""A round moves x this many steps at most, or twice the last round's, so it leaps no fold."""
_SHARES = 0.5 ** np.arange(8)
_DAMPING = 0.02
"""Where the picture hardly moves with x, this keeps x from leaping."""


def nearest_input(
    pixels: Callable[[Floats], Floats], x: Floats, step: Floats, target: Floats
) -> Floats:
    """Values near `x` (n,) that appear as close to the pixel `target` (2,) as the map allows.

    `pixels` takes points (k, n) to where they appear, (k, 2), with NaN where it is undefined.
    `step` (n,) is a change of each value that is just visible. This is damped Gauss–Newton.
    """
    most = _FIRST_STEPS
    for _ in range(_ROUNDS):
        here, *beside = pixels(np.vstack([x, x + np.diag(step)]))
        slopes, miss = np.nan_to_num(np.array(beside) - here), target - here
        move = slopes @ np.linalg.solve(slopes.T @ slopes + _DAMPING**2 * np.eye(2), miss)
        moves = np.outer(_SHARES, move / max(np.abs(move).max() / most, 1.0))
        tried = x + step * moves
        misses = np.nan_to_num(np.hypot(*(pixels(tried) - target).T), nan=np.inf)
        if not misses.min() <= np.hypot(*miss) - 0.05:  # The miss is NaN where x has no place.
            break
        best = misses.argmin()
        x, most = tried[best], max(2 * np.abs(moves[best]).max(), _FIRST_STEPS)
    return x
