"""The nearest point for certain: floats where they can be proved right, else fractions."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.separability import proofs
from hyperplane_gui.maths.separability.rational import RationalCorral, Unsettled, as_typed
from hyperplane_gui.maths.separability.rounded import RoundedCorral, rows_of
from hyperplane_gui.maths.separability.wolfe import Groups, Numbers, Pick

FEW_FEATURES = 8
"""Up to here fractions alone are quick, and textbook answers come out clean."""
ACCURACY = 1e-7
"""The relative error up to which a w found in floats is kept."""


@dataclass(frozen=True, eq=False)
class Apart:
    """The origin is outside the hull."""

    w: Numbers
    """The shortest vector with every z·w ≥ 1, in fractions, (n,)."""
    lowest: list[Fraction]
    """The least row·w in each group."""


@dataclass(frozen=True, eq=False)
class Touching:
    """The origin is in the hull."""

    point: Floats
    """The first group's part of the origin, (n,)."""


def locate_origin(groups: Groups, progress: Progress) -> Apart | Touching:
    """Whether the origin is in the hull of the sums of one row from each group."""
    first = [(0,) * len(groups)]
    if groups[0].shape[1] <= FEW_FEATURES:
        return _in_fractions(groups, first, progress)
    # A search that overflows just proves nothing.
    with np.errstate(all="ignore"):
        corral = _in_floats(groups, first, progress)
        apart, error = _proved_apart(corral)
        if apart and error <= ACCURACY:
            return apart
        if not apart and (touching := _proved_touching(corral, progress)):
            return touching
    try:
        return _in_fractions(groups, corral.picks, progress)
    except Unsettled:
        if apart is None:
            raise
        return apart  # The verdict is proved, though not every digit of w.


def _in_fractions(groups: Groups, start: list[Pick], progress: Progress) -> Apart | Touching:
    corral = RationalCorral(groups, progress)
    corral.search(start, np.full(len(start), Fraction(1, len(start))))
    if corral.w is not None:
        return Apart(corral.w, corral.lowest)
    points = np.array([as_typed(groups[0][pick[0]]) for pick in corral.picks])
    return Touching((corral.shares @ points).astype(np.float64))


def _in_floats(groups: Groups, start: list[Pick], progress: Progress) -> RoundedCorral:
    corral = RoundedCorral(groups, progress)
    corral.search(start, np.ones(1))
    return corral


def _proved_apart(corral: RoundedCorral) -> tuple[Apart | None, float]:
    """The corral's w if it surely separates, and a bound on the relative error of its length."""
    w, groups = corral.w, corral.groups
    if w is None or not (shortfall := proofs.shortfall(w, groups)) < 1e-3:
        return None, np.inf
    # No w that separates is shorter than 1/‖v‖, for any point v of the hull.
    nearest = corral.shares @ rows_of(groups, corral.picks).sum(axis=0)
    excess = float(np.linalg.norm(w) * np.linalg.norm(nearest)) - 1
    lowest = [Fraction((group @ w).min()) for group in groups]
    return Apart(as_typed(w), lowest), max(excess, shortfall)


def _proved_touching(corral: RoundedCorral, progress: Progress) -> Touching | None:
    for picks, shares in _cancelling_shares(corral, progress):
        needed = shares > 1e-11
        rows, shares = rows_of(corral.groups, picks)[:, needed], shares[needed]
        if len(shares) and proofs.surrounds_origin(rows, shares, progress):
            return Touching(shares @ rows[0] / shares.sum())
    return None


def _cancelling_shares(
    corral: RoundedCorral, progress: Progress
) -> Iterator[tuple[list[Pick], Floats]]:
    """Points and shares of them that add up to about 0, the cheapest to find first.

    With many features Wolfe's last shares are too small to survive a proof. So give a wide spread
    of points some ballast, and search for shares that cancel that. These searches use even units,
    which touching does not depend on.
    """
    if corral.w is None:
        yield corral.picks, corral.shares
    unit = np.where(corral.reach > 0, corral.reach, 1.0)
    even = tuple(group / unit for group in corral.groups)
    drawn = np.random.default_rng(0).integers(list(map(len, even)), size=(2 * len(unit), len(even)))
    spread = [*corral.picks, *map(tuple, drawn.tolist())]
    centre = rows_of(even, spread).sum(axis=0).mean(axis=0)
    for ballast in 1e-2, 1e-5, 0.0:
        loaded = _in_floats((even[0] + ballast * centre, *even[1:]), spread[:1], progress)
        if loaded.w is None:
            extra = np.full(len(spread), ballast / len(spread))
            yield [*loaded.picks, *spread], np.append(loaded.shares, extra)
