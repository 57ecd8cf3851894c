"""Checks that turn a claim made in floats into a fact about the decimals that were typed."""

from fractions import Fraction
from functools import cache

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.nearest.rational import as_typed
from hyperplane_gui.maths.nearest.rounded import EPSILON, dot_error
from hyperplane_gui.maths.nearest.wolfe import Groups, Numbers


def shortfall(w: Floats, groups: Groups) -> float:
    """A bound on how far any z·w falls below 1. Under 1, it proves the origin outside the hull."""
    # Moving the groups opposite ways changes no z, and spares the digits of far-off data.
    shifts = [groups[0][0], -groups[0][0]] if len(groups) == 2 else [np.zeros(len(w))]
    lowest, size = 0.0, np.abs(w)
    for group, shift in zip(groups, shifts, strict=True):
        moved = group - shift
        heights = moved @ w
        error = dot_error(np.abs(moved, out=moved) @ size, len(w))
        lowest += (heights - error - EPSILON * (np.abs(shift) @ size)).min()
    return float(1 - lowest)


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
    # Reading a decimal is off by at most half a unit in the last place.
    doubt = EPSILON / 2 * np.vstack([size[:, kept].T, np.zeros(count)])
    try:
        inverse = np.asarray(np.linalg.inv(system), dtype=np.float64)
    except np.linalg.LinAlgError:
        return False
    if not _has_positive_solution(system, doubt, inverse):
        return False
    recipes = (z[:, rest].T @ inverse)[:, :-1]
    recipes[np.abs(recipes) < 1e-9] = 0.0
    return _features_follow(rows, kept, rest, recipes * scale[rest, None] / scale[kept], progress)


def _has_positive_solution(system: Floats, doubt: Floats, inverse: Floats) -> bool:
    """Whether Au = (0, …, 0, 1) has a solution u > 0, for every A within `doubt` of `system`.

    For any X with last column c, the error e = u − c obeys e = X((0, …, 0, 1) − Ac) + (I − XA)e.
    """
    count = len(system)
    identity, guess, weight = np.eye(count), inverse[:, -1], np.abs(inverse)
    doubt = doubt + dot_error(np.abs(system), count)
    defect = np.abs(identity - inverse @ system) + weight @ doubt
    residual = np.abs(system @ guess - identity[-1]) + doubt @ np.abs(guess)
    # The factor 1.01 covers the rounding of these bounds themselves.
    leak, push = 1.01 * defect.sum(axis=1), 1.01 * weight @ residual
    return bool(leak.max() < 0.5 and (push + 2 * leak * push.max() < guess).all())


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
