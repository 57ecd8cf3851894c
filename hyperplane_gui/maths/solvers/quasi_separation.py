"""Whether the classes only touch, in which case the log loss has no minimum.

That is quasi-complete separation: some weights give every sample y·s ≥ 0, some of them y·s > 0,
and no weights separate them all. Floats find such weights, and fractions then check them.
"""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.separability.polytope import Numbers, Polytope, as_typed, dot_error
from hyperplane_gui.maths.separability.rounded import RoundedCorral
from hyperplane_gui.maths.solvers.design import Design

_MOST_PRODUCTS = 100_000
"""The most products of fractions to spend on an exact boundary, which take a few seconds."""


def classes_touch(design: Design, bias: bool, report: Callable[[], None]) -> bool:
    """True only if it is proved. The samples must be known not to be separable."""
    tolerance = max(1e-9, design.errors.max(initial=0.0))
    with np.errstate(all="ignore"):  # A search that overflows just proves nothing.
        found = _approximate_boundary(design.z.T, tolerance, report)
    if found is None:
        return False
    u, on_boundary = found
    polytope = Polytope.of_signed_samples(design.samples, bias)
    weights = (design.to_weights @ u)[: design.samples.features + bias]
    exact = _exact_boundary(polytope, weights, on_boundary, tolerance, report)
    return exact is not None and _touches(polytope, exact, report)


def _approximate_boundary(
    z: Floats, tolerance: float, report: Callable[[], None]
) -> tuple[Floats, Ints] | None:
    """A u (d,) with every zᵢ·u ≥ 0 for the rows z (m, d), and the rows that hold it at 0.

    This is facial reduction. If positive shares of some rows add up to 0, each of them must have
    zᵢ·u = 0. So keep only the directions at right angles to them, and look at the other rows again.
    """
    rows, directions = np.arange(len(z)), np.eye(z.shape[1])
    on_boundary = rows[:0]
    while (remaining := (np.abs(z) > tolerance).any(axis=1)).any():
        rows, z = rows[remaining], z[remaining]
        corral = RoundedCorral((z,), lambda _: report())
        corral.search([(0,)], np.ones(1))
        w = corral.w
        if w is not None and (z @ w).min() > tolerance * np.abs(w).sum():
            return directions @ w, on_boundary
        support = np.ravel(corral.picks)[corral.shares > tolerance]
        if not len(support):
            break
        _, singular, axes = np.linalg.svd(z[support])
        rank = max(1, min(np.count_nonzero(singular > tolerance), len(support) - 1))
        on_boundary = np.append(on_boundary, rows[support])
        z, directions = z @ axes[rank:].T, directions @ axes[rank:].T
    return None


def _exact_boundary(
    polytope: Polytope,
    weights: Floats,
    on_boundary: Ints,
    tolerance: float,
    report: Callable[[], None],
) -> Numbers | None:
    """Fractions near `weights` that give the samples `on_boundary` a score of exactly 0."""
    x, bias = polytope.samples.x, polytope.augmented
    unit = np.ptp(x, axis=0) if bias else np.abs(x).max(axis=0)
    effects = np.abs(weights[: len(unit)]) * unit
    used = np.flatnonzero(effects > tolerance * effects.max())
    # The bias is solved for first, so that the other pivots are chosen on differences of samples.
    priority = np.append(1 / unit[used], [np.inf] * bias)
    used = np.append(used, np.arange(len(unit), len(weights)))
    pivots: dict[int, Numbers] = {}
    products = 0
    for sample in on_boundary.tolist():
        report()
        row = polytope.exact_row(0, sample, used)
        for pivot, earlier in pivots.items():
            if row[pivot]:
                row, products = row - row[pivot] * earlier, products + len(row)
        if products > _MOST_PRODUCTS:
            return None
        if len(nonzero := np.flatnonzero(row)):
            sizes = np.abs(row[nonzero].astype(np.float64)) * priority[nonzero]
            pivot = int(nonzero[sizes.argmax()])
            pivots[pivot] = row / row[pivot]
    solved = as_typed(weights[used])
    for pivot, row in reversed(pivots.items()):
        solved[pivot] -= row @ solved
    exact = as_typed(np.zeros(len(weights)))
    exact[used] = solved
    return exact


def _touches(polytope: Polytope, weights: Numbers, report: Callable[[], None]) -> bool:
    """Whether the least y·s is exactly 0, and some y·s is surely more."""
    (z,), rounded = polytope.groups, weights.astype(np.float64)
    signed_scores, size = z @ rounded, np.abs(rounded)
    errors = dot_error(np.abs(z) @ size + polytope.centring_error_scale @ size, len(size))
    near_zero = np.flatnonzero(signed_scores <= errors)
    if not 0 < len(near_zero) < len(z) or (signed_scores < -errors).any():
        return False
    return polytope.lowest(0, near_zero, weights, report)[0] == 0
