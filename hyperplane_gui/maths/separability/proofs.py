"""Error bounds that prove a result found in floats true of the exact values."""

from fractions import Fraction
from functools import cache

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.separability.polytope import (
    EPSILON,
    Numbers,
    Polytope,
    as_typed,
    dot_error,
)


def shortfall(w: Floats, polytope: Polytope) -> float:
    """A bound on how far any z·w falls below 1. Under 1, it proves the origin outside the hull."""
    groups = polytope.groups
    # Moving the groups opposite ways changes no z, and keeps the digits of data far from 0.
    shifts = [groups[0][0], -groups[0][0]] if len(groups) == 2 else [np.zeros(len(w))]
    lowest, size = 0.0, np.abs(w)
    roundings = 3 if polytope.samples.is_standardized else 1
    for group, shift in zip(groups, shifts, strict=True):
        moved = group - shift
        heights = moved @ w
        error = dot_error(np.abs(moved, out=moved) @ size, len(w))
        # Each value was rounded once when it was read, and a few times more if standardised.
        reading = EPSILON * (roundings * np.abs(shift) + polytope.centring_error_scale) @ size
        lowest += (heights - error - reading).min()
    return float(1 - lowest)


def surrounds_origin(rows: Floats, shares: Floats, progress: Progress) -> bool:
    """Whether the origin is surely in the hull of the k points that `rows` (terms, k, n) sum to.

    The positive `shares` (k,) of them nearly cancel. For points of rank r, the proof is that r of
    the shares can be corrected, staying positive, until r features cancel exactly, and that the
    other features follow from those.
    """
    from scipy.linalg import qr

    size = np.abs(rows).sum(axis=0)
    scale = np.where(size.any(axis=0), size.max(axis=0), 1.0)
    z, size = rows.sum(axis=0) / scale, size / scale
    triangle, order = qr(z, mode="r", pivoting=True)
    rank = np.count_nonzero(np.abs(triangle.diagonal()) > 1e-12)
    if rank == 0:
        return not rows.sum(axis=0).any()
    kept, rest = order[:rank], order[rank:]
    basis = qr(z[:, kept].T * shares, mode="r", pivoting=True)[1][:rank]
    inverse = np.asarray(np.linalg.pinv(z[basis][:, kept].T), dtype=np.float64)
    # Reading a decimal is off by at most half a unit in the last place.
    error = EPSILON / 2 * size[:, kept].T
    if not (_correction(z[:, kept].T, error, shares, basis, inverse) < shares[basis]).all():
        return False
    combinations = z[basis][:, rest].T @ inverse
    combinations[np.abs(combinations) < 1e-9] = 0.0
    return _features_follow(
        rows, kept, rest, combinations * scale[rest, None] / scale[kept], progress
    )


def _correction(a: Floats, error: Floats, u: Floats, basis: Ints, inverse: Floats) -> Floats:
    """A bound (r,) on the change e to u[basis] that makes Au = 0, for any A within `error` of `a`.

    With B the square of A's columns `basis`, e = −XAu + (I − XB)e for any X, here B's `inverse`.
    """
    error = error + dot_error(np.abs(a), len(u))
    weight = np.abs(inverse)
    defect = np.abs(np.eye(len(a)) - inverse @ a[:, basis]) + weight @ error[:, basis]
    # The factor 1.01 covers the rounding of these bounds themselves.
    contraction, residual = 1.01 * defect.sum(axis=1), 1.01 * weight @ (np.abs(a @ u) + error @ u)
    bound: Floats = residual + 2 * contraction * residual.max()
    return np.where(contraction.max() < 0.5, bound, np.inf)


def _features_follow(
    rows: Floats, kept: Ints, rest: Ints, combinations: Floats, progress: Progress
) -> bool:
    """Whether the features `rest` are exactly these combinations of the features `kept`.

    Constant, repeated and one-hot columns are, with simple fractions for coefficients.
    """

    @cache
    def column(feature: int) -> Numbers:
        return np.asarray(sum(as_typed(values) for values in rows[:, :, feature]))

    for done, (feature, combination) in enumerate(zip(rest, combinations, strict=True)):
        remainder = column(feature)
        for i in np.flatnonzero(combination):
            progress(done / len(rest))
            coefficient = Fraction(combination[i]).limit_denominator(10_000)
            remainder = remainder - coefficient * column(kept[i])
        if remainder.any():
            return False
    return True
