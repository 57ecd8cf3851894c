"""The soft-margin problem at any number of samples, by solving it for bundles of them.

The hinge loss is linear on each side of the margin, so samples on one side cost just what their
mean would, times their number. Solve for the bundles' means, split each bundle that the margin
cuts, and repeat: when it cuts none, the answer is that of the whole problem.
"""

import math

import numpy as np

from hyperplane_gui.errors import InputError, Progress
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.design import Design
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.maths.samples import Samples

FEW_SAMPLES = 500
"""Up to here, or to ten samples a feature, bundles save nothing."""
ON_MARGIN = 1e-8
"""A sample with y·s this near 1 may count as on either side."""


def soft_margin(samples: Samples, C: float, bias: bool, progress: Progress) -> Weights:
    """The weights that minimise ½‖w‖² + C Σ max(0, 1 − yᵢ s(xᵢ))."""
    count = len(samples)
    design = Design.of(samples, bias, least_unit=1 / math.sqrt(C) / math.sqrt(count))
    penalty = np.square(design.to_weights[:-1].sum(axis=0) / math.sqrt(C))
    few = count <= max(FEW_SAMPLES, 10 * samples.features)
    bundle = np.arange(count) if few else (samples.y > 0).astype(np.intp)
    rounds = 0
    while True:
        rounds += 1
        sizes = np.bincount(bundle)
        means = np.array([np.bincount(bundle, row) for row in design.z]) / sizes
        u = _solve(means, sizes, penalty, progress, done=rounds / (rounds + 8))
        agreements = u @ design.z
        inside = agreements < 1 - ON_MARGIN
        cut = _holds_any(bundle, inside, len(sizes))
        cut &= _holds_any(bundle, agreements > 1 + ON_MARGIN, len(sizes))
        if not cut.any():
            return _tidied(design, u)
        moved = np.flatnonzero(inside & cut[bundle])
        bundle[moved] = (len(sizes) - 1 + np.cumsum(cut))[bundle[moved]]


def _holds_any(bundle: Ints, marked: Bools, bundles: int) -> Bools:
    return np.bincount(bundle.compress(marked), minlength=bundles) > 0


def _solve(z: Floats, sizes: Ints, penalty: Floats, progress: Progress, done: float) -> Floats:
    """The u (d,) of min ½ Σ penaltyⱼuⱼ² + Σ sizesᵢξᵢ with u·zᵢ + ξᵢ ≥ 1 and ξ ≥ 0; z is (d, k)."""
    import clarabel
    from scipy import sparse

    d, k = z.shape
    slack = -sparse.eye_array(k)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    solver = clarabel.DefaultSolver(
        sparse.diags_array(np.append(penalty, np.zeros(k)), format="csc"),
        np.append(np.zeros(d), sizes),
        sparse.block_array([[sparse.coo_array(-z.T), slack], [None, slack]], format="csc"),
        np.repeat([-1.0, 0.0], k),
        [clarabel.NonnegativeConeT(2 * k)],
        settings,
    )
    progress(done)
    return np.array(solver.solve().x[:d])


def _tidied(design: Design, u: Floats) -> Weights:
    return Weights.from_vector(design.to_weights @ u)
