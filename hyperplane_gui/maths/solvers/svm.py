"""The linear support vector machine: min ½‖w‖² + C Σ max(0, 1 − yᵢ s(xᵢ))."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress, stage
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.multipliers import hard_multipliers, soft_multipliers
from hyperplane_gui.maths.solvers.svm_clusters import first_clusters

DEFAULT_C = 1.0
FEW_SAMPLES = 500
"""Up to here, or to ten samples a feature, clusters save nothing."""
_BRIEF = 2000
"""A problem of no more values than this is solved too soon to need interrupting."""
ON_MARGIN = 1e-8
"""A sample with y·s this near 1 may count as on either side."""


@dataclass(frozen=True, eq=False)
class SvmFit:
    weights: Weights
    alpha: Floats
    """Each sample's multiplier, (m,): 0 outside the street, C inside, and between on its edge."""
    C: float | None
    """None for the hard margin."""


def require_both_classes(samples: Samples) -> None:
    if not samples.has_both_classes:
        raise InputError("The SVM needs samples of both classes.")


def fit_svm(
    samples: Samples, C: float | None = None, bias: bool = True, progress: Progress = no_progress
) -> SvmFit:
    """With no `C`: the widest margin if the samples are separable, else the soft one at C = 1."""
    require_both_classes(samples)
    try:
        hard = widest_margin(samples, bias, stage(progress, 0.0, 0.5))
        if hard.widest is not None:
            alpha = hard_multipliers(samples, hard.widest, hard.support, bias)
            # C is only a ceiling on α, so one above them all changes nothing.
            if C is None or alpha.max() <= C * (1 + 1e-12):
                return SvmFit(hard.widest, np.minimum(alpha, C or math.inf), C)
        if hard.separable and C is None:
            raise InputError(
                "The classes are separable, but by a gap so narrow that the widest margin is "
                "lost in rounding. Set C for a soft margin."
            )
    except Unsettled:
        if C is None:
            raise
    return soft_margin(samples, C or DEFAULT_C, bias, stage(progress, 0.5, 1.0))


def soft_margin(samples: Samples, C: float, bias: bool, progress: Progress) -> SvmFit:
    """The weights that minimise ½‖w‖² + C Σ max(0, 1 − yᵢ s(xᵢ)), at any number of samples.

    The hinge loss is linear on each side of the margin, so samples on one side cost just what
    their mean would, times their number. Solve for the means of clusters, split each cluster that
    the margin cuts, and repeat: when it cuts none, the answer is that of the whole problem.
    """
    count = len(samples)
    design = Design.of(samples, bias, least_unit=1 / math.sqrt(C) / math.sqrt(count))
    penalty = np.square(design.to_weights[:-1].sum(axis=0) / math.sqrt(C))
    few = count <= max(FEW_SAMPLES, 10 * samples.features)
    cluster = np.arange(count) if few else first_clusters(design.z, samples.y, penalty, progress)
    rounds = 0
    while True:
        rounds += 1
        sizes = np.bincount(cluster)
        means = np.array([np.bincount(cluster, row) for row in design.z]) / sizes
        u, shares = _solve(means, sizes, penalty, partial(progress, rounds / (rounds + 8)))
        signed_scores = u @ design.z
        inside = signed_scores < 1 - ON_MARGIN
        cut = _holds_any(cluster, inside, len(sizes))
        cut &= _holds_any(cluster, signed_scores > 1 + ON_MARGIN, len(sizes))
        if not cut.any():
            if bias:
                u[-1] += _shift_to_middle(samples, signed_scores)
            weights = _rounded_weights(design, penalty, u)
            return SvmFit(weights, soft_multipliers(design, weights, C, shares[cluster]), C)
        moved = np.flatnonzero(inside & cut[cluster])
        cluster[moved] = (len(sizes) - 1 + np.cumsum(cut))[cluster[moved]]


def _holds_any(cluster: Ints, marked: Bools, clusters: int) -> Bools:
    return np.bincount(cluster.compress(marked), minlength=clusters) > 0


def _shift_to_middle(samples: Samples, signed_scores: Floats) -> float:
    """Where a range of b is equally good, how far it is to its middle, which LIBSVM takes too.

    The hinge loss's slope in b starts at −N₊ and rises by 1 wherever a sample meets the margin.
    """
    kinks, flat = samples.y * (1 - signed_scores), [samples.positives - 1, samples.positives]
    return float(np.partition(kinks, flat)[flat].mean())


def _solve(
    z: Floats, sizes: Ints, penalty: Floats, report: Callable[[], None]
) -> tuple[Floats, Floats]:
    """The u (d,) of min ½ Σ penaltyⱼuⱼ² + Σ sizesᵢξᵢ with u·zᵢ + ξᵢ ≥ 1 and ξ ≥ 0; z is (d, k).

    Also α/C (k,) for the samples of each cluster.
    """
    import clarabel
    from scipy import sparse

    d, k = z.shape
    # Written by columns, since assembling sparse blocks takes longer than a small solve.
    rows = np.arange(k)
    entries = np.append(-z, np.full(2 * k, -1.0))
    places = np.append(np.tile(rows, d), np.column_stack([rows, k + rows]))
    starts = np.append(k * np.arange(d), k * d + 2 * np.arange(k + 1))
    constraints = sparse.csc_array((entries, places, starts), shape=(2 * k, d + k))
    constraints.eliminate_zeros()
    diagonal = (penalty, np.arange(d), np.arange(d + k + 1).clip(max=d))
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    report()
    solver = clarabel.DefaultSolver(
        sparse.csc_array(diagonal, shape=(d + k, d + k)),
        np.append(np.zeros(d), sizes),
        constraints,
        np.repeat([-1.0, 0.0], k),
        [clarabel.NonnegativeConeT(2 * k)],
        settings,
    )
    solution = solver.solve() if z.size <= _BRIEF else _solve_interruptibly(solver, report)
    if str(solution.status) not in ("Solved", "AlmostSolved"):
        raise InputError("The soft margin could not be found at this C. Try one nearer to 1.")
    return np.array(solution.x[:d]), np.array(solution.z[:k]) / sizes


def _solve_interruptibly(solver: Any, report: Callable[[], None]) -> Any:
    """Solve on another thread while this one calls `report`. An exception here stops the solver.

    Clarabel prints and ignores whatever its callback raises. On the main thread that would
    include the KeyboardInterrupt of Ctrl+C, which can arise before any `try` is entered.
    """
    stop = threading.Event()
    solver.set_termination_callback(lambda _: stop.is_set())
    with ThreadPoolExecutor(max_workers=1) as worker:
        try:
            solving = worker.submit(solver.solve)
            while not wait([solving], timeout=0.02).done:
                report()
            return solving.result()
        finally:
            stop.set()


def _rounded_weights(design: Design, penalty: Floats, u: Floats) -> Weights:
    """The weights at `u`, or round ones if they do as well: the solver only nears 0 or ½."""

    def cost(u: Floats) -> float:
        return float(penalty @ u**2 / 2 + np.maximum(1 - u @ design.z, 0.0).sum())

    found = design.to_weights @ u
    negligible = np.abs(u) < 1e-5 * np.abs(design.z).max(axis=1).clip(min=1e-8)
    cleared = design.to_weights @ np.where(negligible, 0.0, u)
    if abs(cleared[-1]) < 1e-5:
        cleared[-1] = 0.0
    rounded = np.array([float(f"{value:.5g}") for value in cleared])
    good = (v for v in (rounded, cleared) if cost(design.coordinates(v)) <= cost(u) * (1 + 1e-13))
    return Weights.from_vector(next(good, found))
