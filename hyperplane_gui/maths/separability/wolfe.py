"""Wolfe's method for the point of a polytope nearest the origin, in any arithmetic.

The polytope is the convex hull of the points z made by adding one row from each of some groups.
Its nearest point v is 0, or else w = v/(v·v) is the shortest vector with every z·w ≥ 1.
"""

from abc import ABC, abstractmethod

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.separability.polytope import Groups, Numbers, Pick


class Corral(ABC):
    """A few points, and the positive `shares` of them that make the nearest point so far.

    Corral is Wolfe's own term for such a set.
    """

    def __init__(self, groups: Groups, progress: Progress) -> None:
        self.groups = groups
        self.features = int(groups[0].shape[1])
        self.picks: list[Pick] = []
        self.shares: Numbers = np.zeros(0)
        self.w: Numbers | None = None
        """None where the nearest point is the origin."""
        self._progress = progress

    def search(self, picks: list[Pick], shares: Numbers) -> None:
        """Go from these shares of these points to the polytope's nearest point."""
        for pick in picks:
            self._report()
            self._add(pick)
        self.shares = shares
        self._minor_cycle()
        while self.w is not None and (violator := self._violator(self.w)) is not None:
            self._add(violator)
            self.shares = np.append(self.shares, 0)
            self._minor_cycle()

    def _minor_cycle(self) -> None:
        """Move to the nearest point of the corral's hull, dropping the points it does not need."""
        while True:
            self._report()
            target, self.w = self._affine_minimizer()
            blocked = np.flatnonzero(target <= 0)
            if not len(blocked):
                self.shares = target
                return
            now = self.shares
            step, first = min((now[i] and now[i] / (now[i] - target[i]), int(i)) for i in blocked)
            self.shares = np.delete(now + step * (target - now), first)
            self._drop(first)

    def _report(self) -> None:
        self._progress(len(self.picks) / (self.features + 2))

    def _add(self, pick: Pick) -> None:
        self.picks.append(pick)

    def _drop(self, index: int) -> None:
        del self.picks[index]

    @abstractmethod
    def _affine_minimizer(self) -> tuple[Numbers, Numbers | None]:
        """The shares (k,), of any sign, and the w (n,) of the affine hull's nearest point."""

    @abstractmethod
    def _violator(self, w: Numbers) -> Pick | None:
        """A point with z·w < 1, if there is one."""
