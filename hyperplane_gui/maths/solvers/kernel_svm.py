"""The SVM with a kernel, solved in its dual: min ½aᵀKa − y·a, with aᵢ = αᵢyᵢ and 0 ≤ αᵢ ≤ C.

Of many samples each round takes only some, so that the whole Gram matrix is seldom needed.
It starts from any earlier answer, so that a small change takes few steps.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier import rbf_loop
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.kernel import KernelSamples
from hyperplane_gui.maths.solvers.dual import MOST_FREE, MOST_INTERPRETED, Dual
from hyperplane_gui.maths.solvers.svm import DEFAULT_C, SvmFit, require_both_classes

NARROWEST = 1e-5
"""A margin narrower than this share of the longest feature vector is not looked for."""

_TOLERANCE = 1e-7
_WORST_TOLERANCE = 1e-3
"""Where rounding alone blurs the scores by more than this, there is no answer."""
_ROUNDS, _HARD_ROUNDS = 5_000, 200
_HARD_WORK = 30_000_000
"""The search for a hard margin ends when the squared numbers of free samples add up to this."""
_TRIALS = {1: 140, 4: 500, 12: 140}
"""In these rounds a hard margin is tried on so many neighbours of one sample."""
_TRIAL_ROUNDS = 10
_NEEDIEST, _OTHERS = 64, 256
"""How many samples of these two kinds `_working_set` takes."""
_FAR, _EXACT_EVERY = 0.03, 16
"""While some score is this far from its condition, only one round in so many is exact."""


def fit_kernel_svm(
    samples: KernelSamples,
    C: float | None = None,
    bias: bool = True,
    start: Weights | None = None,
    progress: Progress = no_progress,
) -> SvmFit:
    """With no `C`: the widest margin if one can be found, else the soft one at C = 1."""
    require_both_classes(samples)
    weights = None if C else solve_dual(samples, math.inf, bias, start, progress)
    if weights is None:
        C = C or DEFAULT_C
        weights = solve_dual(samples, C, bias, start, progress)
    if weights is None:
        raise InputError(
            "The soft margin could not be found. Standardise the features, or try a smaller C."
        )
    return SvmFit(weights, np.abs(weights.w), C)


def solve_dual(
    samples: KernelSamples, C: float, bias: bool, start: Weights | None, progress: Progress
) -> Weights | None:
    """None if it does not settle, or if C is infinite and no margin is as wide as NARROWEST.

    So None does not show that the samples are inseparable.
    """
    y, longest, hard = samples.y.astype(np.float64), samples.largest_value or 1.0, math.inf == C
    dual = Dual.at_zero(samples.kernel.diagonal(samples.points.x), y, C)
    if len(y) > MOST_INTERPRETED:
        rbf_loop.load()
    gram = samples.x if samples.is_worth_a_matrix else None
    if start and start.w.any():
        warm = _feasible(start.w, y, C, bias)
        residual = y - samples.products(warm)
        if warm @ (y + residual) > 0:  # Otherwise zero is a better start.
            dual = dual._replace(a=warm, residual=residual)
    a, work, tolerance = dual.a, 0, _TOLERANCE
    for done in range(_HARD_ROUNDS if hard else _ROUNDS):
        report = partial(progress, done / (done + 20))
        report()
        is_trial = hard and len(y) > 2 * _TRIALS.get(done, len(y))
        if is_trial and _has_narrow_part(samples, dual, _TRIALS[done], bias, report):
            return None
        free = int(np.count_nonzero(dual.free))
        work += min(free, MOST_FREE) ** 2
        if hard and work > _HARD_WORK:
            return None
        if gram is None and free > MOST_FREE:
            gram = samples.x
        if gram is None:
            _improve_some(samples, dual, bias, tolerance, (done + 1) % _EXACT_EVERY == 0, report)
        else:
            dual.improve(gram, bias, tolerance, report)
        tolerance = _tolerance(dual, longest)
        is_lost = tolerance > _WORST_TOLERANCE or not np.isfinite(a).all()
        if is_lost or (hard and _is_too_narrow(dual, y, longest)):
            return None
        if dual.is_optimal(bias, tolerance):
            a[np.abs(a) <= ROUNDING * np.abs(a).max()] = 0.0
            # Among huge kernel values, rounding can wipe y out of the running residual.
            dual.residual[:] = y - samples.products(a)
            if not dual.is_optimal(bias, _WORST_TOLERANCE):
                return None
            b = _offset(dual) if bias else 0.0
            return Weights.of(a, b if abs(b) > tolerance else 0.0)
    return None


def _tolerance(dual: Dual, longest: float) -> float:
    return max(_TOLERANCE, ROUNDING * longest * float(np.abs(dual.a).sum()))


def _is_too_narrow(dual: Dual, y: Floats, longest: float) -> bool:
    """The dual objective of any a is a lower bound on the hard margin's ½‖w‖²."""
    return float(dual.a @ (y + dual.residual)) * longest * NARROWEST**2 > 1


def _has_narrow_part(
    samples: KernelSamples, dual: Dual, count: int, bias: bool, report: Callable[[], None]
) -> bool:
    """Whether the samples round the largest α are shown to have too narrow a margin.

    More samples only narrow a margin, and a few neighbours show an overlap far sooner than all.
    """
    to_largest = samples.rows(np.abs(dual.a).argmax(axis=0, keepdims=True))[0]
    near = np.argsort(dual.diagonal - 2 * to_largest)[:count]
    y, gram, longest = samples.y[near].astype(np.float64), samples.block(near), dual.diagonal.max()
    part = Dual.at_zero(dual.diagonal[near], y, math.inf)
    for _ in range(_TRIAL_ROUNDS):
        if part.is_optimal(bias, tolerance := _tolerance(part, longest)):
            break
        part.improve(gram, bias, tolerance, report)
        if _is_too_narrow(part, y, longest):
            return True
    return False


def _improve_some(
    samples: KernelSamples,
    dual: Dual,
    bias: bool,
    tolerance: float,
    exactly: bool,
    report: Callable[[], None],
) -> None:
    rows = _working_set(dual, bias)
    part, block = dual.at(rows), samples.block(rows)
    if exactly or dual.is_optimal(bias, _FAR):
        part.improve(block, bias, tolerance, report)
    else:  # While samples are still finding their bounds, an exact answer for some is wasted.
        part.approach(block, bias, _FAR / 3)
    change = np.zeros(len(samples))
    change[rows], dual.a[rows] = part.a - dual.a[rows], part.a
    dual.residual[:] -= samples.products(change)


def _working_set(dual: Dual, bias: bool) -> Ints:
    """A round's samples: those on the edge, those that most need to move, and others that do.

    The neediest lie close together, so without the others a round would mend only one place.
    """
    chosen, excess = dual.free, dual.residual - (_offset(dual) if bias else 0.0)
    rise = np.where((dual.a < dual.high) & ~chosen, excess, -np.inf)
    fall = np.where((dual.a > dual.low) & ~chosen, -excess, -np.inf)
    need = np.maximum(rise, fall)
    for each in rise, fall:
        chosen[np.argpartition(each, -_NEEDIEST)[-_NEEDIEST:]] = True
    if len(wanting := np.flatnonzero(need > 0)) > _OTHERS:
        chosen[wanting[np.arange(_OTHERS) * len(wanting) // _OTHERS]] = True
    else:
        chosen[np.argpartition(need, -_OTHERS)[-_OTHERS:]] = True
    return np.flatnonzero(chosen)


def _feasible(a: Floats, y: Floats, C: float, bias: bool) -> Floats:
    """`a` with each α from 0 to C and, with a bias, as much α in one class as in the other."""
    alpha = np.clip(a * y, 0.0, C)
    if bias and abs(excess := float(alpha @ y)) > 1e-12 * alpha.sum():
        heavier = y * excess > 0
        alpha[heavier] *= alpha[~heavier].sum() / alpha[heavier].sum()
    return alpha * y


def _offset(dual: Dual) -> float:
    """The b that puts the free samples on the edge, or else the middle of those that will do."""
    _, low, high, a, residual = dual
    if (free := dual.free).any():
        return float(residual[free].mean())
    return float(residual[a < high].max() + residual[a > low].min()) / 2
