"""The nearest point for certain: floats where they can be proved right, else fractions."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.separability import proofs
from hyperplane_gui.maths.separability.polytope import (
    EPSILON,
    Groups,
    Numbers,
    Pick,
    Polytope,
    as_typed,
    picked_rows,
)
from hyperplane_gui.maths.separability.rational import RationalCorral, Unsettled
from hyperplane_gui.maths.separability.rounded import RoundedCorral

FEW_FEATURES = 8
"""Up to here fractions alone are quick, and textbook answers come out clean."""
ACCURACY = 1e-7
"""The relative error up to which a w found in floats is kept."""


@dataclass(frozen=True, eq=False)
class Outside:
    """The origin is outside the hull."""

    w: Numbers
    """The shortest vector with every z·w ≥ 1, in fractions, (n,)."""
    lowest: list[Fraction]
    """The least row·w in each group."""


@dataclass(frozen=True, eq=False)
class Inside:
    """The origin is in the hull."""

    point: Floats
    """The first group's part of the origin, (n,)."""


def locate_origin(polytope: Polytope, progress: Progress) -> Outside | Inside:
    """Whether the origin is in the polytope."""
    groups = polytope.groups
    first = [(0,) * len(groups)]
    if groups[0].shape[1] <= FEW_FEATURES:
        return _in_fractions(polytope, first, progress)
    # A search that overflows just proves nothing.
    with np.errstate(all="ignore"):
        corral = _in_floats(groups, first, progress)
        outside, error = _proved_outside(polytope, corral)
        if outside and error <= ACCURACY:
            return outside
        if not outside and (inside := _proved_inside(polytope, corral, progress)):
            return inside
    try:
        return _in_fractions(polytope, corral.picks, progress)
    except Unsettled:
        if outside is None:
            raise
        return outside  # The verdict is proved, though not every digit of w.


def _in_fractions(polytope: Polytope, start: list[Pick], progress: Progress) -> Outside | Inside:
    corral = RationalCorral(polytope, progress)
    corral.search(start, np.full(len(start), Fraction(1, len(start))))
    if corral.w is not None:
        return Outside(corral.w, corral.lowest)
    points = np.array([polytope.exact_row(0, pick[0]) for pick in corral.picks])
    return Inside((corral.shares @ points).astype(np.float64))


def _in_floats(groups: Groups, start: list[Pick], progress: Progress) -> RoundedCorral:
    corral = RoundedCorral(groups, progress)
    corral.search(start, np.ones(1))
    return corral


def _proved_outside(polytope: Polytope, corral: RoundedCorral) -> tuple[Outside | None, float]:
    """The corral's w if it surely separates, and a bound on the relative error of its length."""
    w, groups = corral.w, corral.groups
    if w is None or not (shortfall := proofs.shortfall(w, polytope)) < 1e-3:
        return None, np.inf
    # No w that separates is shorter than 1/‖v‖, for any point v of the hull.
    nearest = corral.shares @ picked_rows(groups, corral.picks).sum(axis=0)
    excess = float(np.linalg.norm(w) * np.linalg.norm(nearest)) - 1
    lowest = [Fraction((group @ w).min()) for group in groups]
    # Fractions would not help with the error that standardising leaves in every score.
    unavoidable = 4 * EPSILON * float(polytope.centring_error_scale @ np.abs(w))
    return Outside(as_typed(w), lowest), max(excess, shortfall) - unavoidable


def _proved_inside(polytope: Polytope, corral: RoundedCorral, progress: Progress) -> Inside | None:
    for picks, shares in _cancelling_shares(corral, progress):
        needed = shares > 1e-11
        terms, shares = polytope.given_terms(picks)[:, needed], shares[needed]
        if len(shares) and proofs.surrounds_origin(terms, shares, progress):
            return Inside(shares @ picked_rows(corral.groups, picks)[0, needed] / shares.sum())
    return None


def _cancelling_shares(
    corral: RoundedCorral, progress: Progress
) -> Iterator[tuple[list[Pick], Floats]]:
    """Points and shares of them that add up to about 0, the cheapest to find first.

    With many features Wolfe's last shares are too small to survive a proof. So give many
    scattered points a small fixed share, and search for shares that cancel their sum. These
    searches scale every feature to ±1, which does not change whether the origin is in the hull.
    """
    if corral.w is None:
        yield corral.picks, corral.shares
    unit = np.where(corral.largest > 0, corral.largest, 1.0)
    scaled = tuple(group / unit for group in corral.groups)
    drawn = np.random.default_rng(0).integers(
        list(map(len, scaled)), size=(2 * len(unit), len(scaled))
    )
    scattered = [*corral.picks, *map(tuple, drawn.tolist())]
    centre = picked_rows(scaled, scattered).sum(axis=0).mean(axis=0)
    for fixed_share in 1e-2, 1e-5, 0.0:
        shifted = _in_floats(
            (scaled[0] + fixed_share * centre, *scaled[1:]), scattered[:1], progress
        )
        if shifted.w is None:
            extra = np.full(len(scattered), fixed_share / len(scattered))
            yield [*shifted.picks, *scattered], np.append(shifted.shares, extra)
