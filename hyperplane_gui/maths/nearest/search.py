"""The nearest point for certain: floats where they can be proved right, else fractions."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.nearest import proofs
from hyperplane_gui.maths.nearest.rational import RationalCorral, as_typed
from hyperplane_gui.maths.nearest.rounded import RoundedCorral, rows_of
from hyperplane_gui.maths.nearest.wolfe import Groups, Numbers, Pick

FEW_FEATURES = 8
"""Up to here fractions alone are quick, and textbook answers come out clean."""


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
    picks: list[Pick] = [(0,) * len(groups)]
    if groups[0].shape[1] > FEW_FEATURES:
        # A search that overflows proves nothing, and the fractions take over.
        with np.errstate(all="ignore"):
            verdict, picks = _in_floats(groups, picks, progress)
        if verdict is not None:
            return verdict
    exact = RationalCorral(groups, progress)
    exact.search(picks, np.full(len(picks), Fraction(1, len(picks))))
    if exact.w is not None:
        return Apart(exact.w, exact.lowest)
    points = np.array([as_typed(groups[0][pick[0]]) for pick in exact.picks])
    return Touching((exact.shares @ points).astype(np.float64))


def _in_floats(
    groups: Groups, start: list[Pick], progress: Progress
) -> tuple[Apart | Touching | None, list[Pick]]:
    """The verdict if it can be proved, and the points that the search ended on."""
    corral = RoundedCorral(groups, progress)
    corral.search(start, np.ones(1))
    w, nearest = corral.w, corral.shares @ rows_of(groups, corral.picks).sum(axis=0)
    if w is not None and proofs.is_shortest(w, groups, nearest):
        return Apart(as_typed(w), [Fraction((group @ w).min()) for group in groups]), corral.picks
    if touching := _proved_touching(groups, corral, progress):
        return touching, corral.picks
    # Features in very different units defeat floats. Touching does not depend on the units.
    reach = np.max([np.abs(group).max(axis=0) for group in groups], axis=0)
    even = RoundedCorral(tuple(g / np.where(reach > 0, reach, 1.0) for g in groups), progress)
    even.search(start, np.ones(1))
    closest = even if even.w is None else corral
    return _proved_touching(groups, even, progress), closest.picks


def _proved_touching(groups: Groups, corral: RoundedCorral, progress: Progress) -> Touching | None:
    needed = corral.shares > 1e-11
    if corral.w is not None or not needed.any():
        return None
    rows = rows_of(groups, corral.picks)[:, needed]
    if not proofs.surrounds_origin(rows, progress):
        return None
    return Touching(corral.shares[needed] @ rows[0])
