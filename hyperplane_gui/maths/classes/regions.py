"""Where each class wins in a plane, and a plane of many features in which that is exact."""

from itertools import combinations

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.cache import Cache
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.lines import BOX_EDGE, NOWHERE, Polygon
from hyperplane_gui.maths.geometry.plane import Plane, principal_axes

_FLAT = 1e-9
"""A direction in which the weights differ by less than this share of the most is rounding."""


def regions(lines: Floats, box: Box) -> list[Polygon]:
    """The part of `box` that each class wins, given their scores as `lines` (3, K).

    A side's edge number is the class across it. Of classes that score alike, the first wins.
    """
    found, whole = [], Polygon.of(box)
    for k, own in enumerate(lines.T):
        part = whole
        for other, lead in enumerate(own - lines.T):
            if lead.any():
                part = part.cut(lead, other)
            elif other < k:
                part = NOWHERE
            if not len(part):
                break
        found.append(part)
    return found


def borders(parts: list[Polygon]) -> dict[tuple[int, int], Floats]:
    """The ends (2, 2) of each border between two of these regions, by their classes in order."""
    return {
        (k, other): part.vertices[[side, (side + 1) % len(part)]]
        for k, part in enumerate(parts)
        for side, other in enumerate(part.edges.tolist())
        if other != BOX_EDGE and k < other
    }


def ambiguous_zones(lines: Floats, box: Box) -> list[Polygon]:
    """Where no score is positive, then where each pair of them is. The pairs' zones may overlap."""
    unclaimed = whole = Polygon.of(box)
    for line in lines.T:
        unclaimed = unclaimed.cut(-line) if line.any() and len(unclaimed) else unclaimed
    claims = [(line, whole.cut(line)) for line in lines.T]
    both = [part.cut(line) for (_, part), (line, _) in combinations(claims, 2) if len(part)]
    return [zone for zone in (unclaimed, *both) if len(zone)]


def shows_all(plane: Plane, w: Floats) -> bool:
    """Whether the vectors `w` (k, n) lie in the plane, so that a point's place gives its scores."""
    if w.shape[1] <= 2:
        return True
    across = w - w @ plane.basis.T @ plane.basis
    return bool(np.abs(across).max() <= 100 * _FLAT * np.abs(w).max())


def plane_of_scores(samples: Samples, rows: Floats, last: Plane | None, cache: Cache) -> Plane:
    """The plane along which the classes' scores differ most, turned to look like the `last`.

    The weights of three classes differ along two directions only, so their regions are exact in it.
    """
    differences = rows[:, :-1] - rows[:, :-1].mean(axis=0)
    if last and shows_all(last, differences):
        return last
    middle, spread = cache.of(principal_axes)(samples)
    _, sizes, directions = np.linalg.svd(differences, full_matrices=False)
    basis = directions[:2][sizes[:2] > _FLAT * sizes[0]]
    spare = np.vstack(
        [spread, 1e-6 * (np.abs(spread).max(initial=0.0) or 1) * np.eye(3, len(middle))]
    )
    if len(basis) < 2:
        widest = np.linalg.svd(spare - spare @ basis.T @ basis, full_matrices=False)[2]
        basis = np.linalg.qr(np.vstack([basis, widest[: 2 - len(basis)]]).T)[0].T
    if last:
        left, _, right = np.linalg.svd(last.basis @ basis.T)
        return Plane(middle, left @ right @ basis)
    basis = np.linalg.svd(spare @ basis.T, full_matrices=False)[2] @ basis
    return Plane(middle, basis * np.sign(basis[[0, 1], np.abs(basis).argmax(axis=1)])[:, None])
