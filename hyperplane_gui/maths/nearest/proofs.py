"""Checks that turn a claim made in floats into a fact about the decimals that were typed."""

from fractions import Fraction
from functools import cache

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.nearest.rational import as_typed
from hyperplane_gui.maths.nearest.rounded import dot_error
from hyperplane_gui.maths.nearest.wolfe import Groups, Numbers

ACCURACY = 1e-7


def is_shortest(w: Floats, groups: Groups, nearest: Floats) -> bool:
    """Whether every z·w ≥ 1, and no shorter w can do that, both to within `ACCURACY`.

    Any point `nearest` of the hull gives ‖w‖ ≥ 1/‖nearest‖.
    """
    lowest = sum((g @ w - dot_error(np.abs(g) @ np.abs(w), len(w))).min() for g in groups)
    excess = np.linalg.norm(w) * np.linalg.norm(nearest)
    return bool(lowest >= 1 - ACCURACY and excess <= 1 + ACCURACY)


def surrounds_origin(rows: Floats, progress: Progress) -> bool:
    """Whether the origin is surely in the hull of the k points that `rows` (groups, k, n) sum to.

    k shares can meet only k − 1 equations besides Σ = 1, so the other features must follow.
    """
    from scipy.linalg import qr

    count = rows.shape[1]
    size = np.abs(rows).sum(axis=0)
    scale = np.where(size.any(axis=0), size.max(axis=0), 1.0)
    z, size = rows.sum(axis=0) / scale, size / scale
    order = qr(z, mode="r", pivoting=True)[1]
    kept, rest = order[: count - 1], order[count - 1 :]
    system = np.vstack([z[:, kept].T, np.ones(count)])
    try:
        inverse = np.asarray(np.linalg.inv(system), dtype=np.float64)
    except np.linalg.LinAlgError:
        return False
    if not _has_positive_solution(system, np.vstack([size[:, kept].T, np.ones(count)]), inverse):
        return False
    recipes = (z[:, rest].T @ inverse)[:, :-1]
    recipes[np.abs(recipes) < 1e-9] = 0.0
    return _features_follow(rows, kept, rest, recipes * scale[rest, None] / scale[kept], progress)


def _has_positive_solution(system: Floats, size: Floats, inverse: Floats) -> bool:
    """Whether Au = (0, …, 0, 1) has a solution u > 0, for every A within rounding of `system`.

    For any X with last column c: ‖u − c‖ ≤ ‖X(Ac − (0, …, 0, 1))‖/(1 − ‖I − XA‖).
    """
    count = len(system)
    identity, guess, weight = np.eye(count), inverse[:, -1], np.abs(inverse)
    defect = np.abs(identity - inverse @ system) + dot_error(weight @ size, count)
    residual = np.abs(system @ guess - identity[-1]) + dot_error(size @ np.abs(guess), count)
    # 0.4 in place of ½ leaves room for the rounding of these bounds themselves.
    return bool(defect.sum(axis=1).max() < 0.4 and 2 * (weight @ residual).max() < guess.min())


def _features_follow(
    rows: Floats, kept: Ints, rest: Ints, recipes: Floats, progress: Progress
) -> bool:
    """Whether the features `rest` are exactly these combinations of the features `kept`.

    Constant, repeated and one-hot columns are, with simple fractions for coefficients.
    """

    @cache
    def column(feature: int) -> Numbers:
        return np.asarray(sum(as_typed(values) for values in rows[:, :, feature]))

    for done, (feature, recipe) in enumerate(zip(rest, recipes, strict=True)):
        remainder = column(feature)
        for i in np.flatnonzero(recipe):
            progress(done / len(rest))
            remainder = remainder - Fraction(recipe[i]).limit_denominator(10_000) * column(kept[i])
        if remainder.any():
            return False
    return True
