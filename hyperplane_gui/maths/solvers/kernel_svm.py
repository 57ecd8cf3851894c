"""The SVM with a kernel, solved in its dual: min ½aᵀKa − y·a, with aᵢ = αᵢyᵢ and 0 ≤ αᵢ ≤ C.

In each round SMO works on a few samples, and Newton's step places those on the street's edge.
It starts from any earlier answer, so that a small change takes few steps.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.kernel import KernelSamples
from hyperplane_gui.maths.solvers.smo import optimise_pairs
from hyperplane_gui.maths.solvers.svm import DEFAULT_C, SvmFit
from hyperplane_gui.maths.training.engine import compiled, interpreted

NARROWEST = 1e-5
"""A margin narrower than this share of the longest feature vector is not looked for."""

_TOLERANCE = 1e-7
_WORST_TOLERANCE = 1e-3
"""Where rounding alone blurs the scores by more than this, there is no answer."""
_MOST_INTERPRETED = 16
"""So few samples are solved in less time than numba takes to load."""
_ROUNDS, _HARD_ROUNDS = 20_000, 200
_TRIALS = {4: 140, 10: 500, 30: 140}
"""In these rounds a hard margin is tried on so many neighbours of one sample."""
_VIOLATORS = 48
"""How many samples that should rise join a round, and how many that should fall."""
_MOST_FREE = 1_200
"""With more samples than this on the edge, SMO alone works on them all."""
_NEAR, _NEWTON_EVERY = 0.01, 16
_NEWTON_WORK = 30_000_000
"""About how many multiplications a round spends on Newton's steps."""


def fit_kernel_svm(
    samples: KernelSamples,
    C: float | None = None,
    bias: bool = True,
    start: Weights | None = None,
    progress: Progress = no_progress,
) -> SvmFit:
    """With no `C`: the widest margin if one can be found, else the soft one at C = 1."""
    if not (samples.positives and samples.negatives):
        raise InputError("The SVM needs samples of both classes.")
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
    """None if it does not settle, or if C is infinite and no margin is as wide as NARROWEST."""
    y = samples.y.astype(np.float64)
    return _solve(samples.x, samples.products, y, C, bias, start, progress)


def _solve(
    gram: Floats,
    products: Callable[[Floats], Floats],
    y: Floats,
    C: float,
    bias: bool,
    start: Weights | None,
    progress: Progress,
) -> Weights | None:
    m, diagonal = len(y), gram.diagonal().copy()
    longest = float(diagonal.max(initial=0.0)) or 1.0
    low, high = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
    a = _feasible(start.w, y, C, bias) if start else np.zeros(m)
    residual = y - products(a)
    if a @ (y + residual) < 0:  # Zero is a better start.
        a, residual = np.zeros(m), y.copy()
    loop = interpreted(optimise_pairs) if m <= _MOST_INTERPRETED else _compiled()
    for done in range(_HARD_ROUNDS if math.inf == C else _ROUNDS):
        progress(done / (done + 20))
        tolerance = max(_TOLERANCE, ROUNDING * longest * float(np.abs(a).sum()))
        # The dual objective is a lower bound on ½‖w‖².
        too_narrow = math.inf == C and float(a @ (y + residual)) * longest * NARROWEST**2 > 1
        if too_narrow or tolerance > _WORST_TOLERANCE:
            return None
        if math.inf == C and m > 2 * _TRIALS.get(done, m):
            # More samples only narrow the margin, and a few neighbours show an overlap far sooner.
            near = np.argsort(diagonal - 2 * gram[np.abs(a).argmax()])[: _TRIALS[done]]
            few = _block(gram, near)
            if np.ptp(y[near]) and not _solve(few, few.dot, y[near], C, bias, None, progress):
                return None
        rows = _working_set(low, high, a, residual)
        block = gram if len(rows) == m else _block(gram, rows)
        part = low[rows], high[rows], a[rows], residual[rows]
        # While samples are still finding their bounds, Newton's step would seldom get far.
        is_near = loop(gram, diagonal, low, high, a.copy(), residual.copy(), bias, _NEAR, 1)
        # Gathering a large block takes long, so it gets more steps.
        steps = 20 + len(rows) * (2 + (len(rows) < m) * len(rows) // 100)
        is_rough = not is_near and done % _NEWTON_EVERY and len(rows) > 3 * _VIOLATORS
        loop(block, diagonal[rows], *part, bias, _NEAR / 3 if is_rough else tolerance, steps)
        if not is_rough:
            _newton(block, *part, bias)
        change = part[2] - a[rows]
        residual -= change[change != 0] @ gram[rows[change != 0]]
        a[rows] = part[2]
        if loop(gram, diagonal, low, high, a, residual, bias, tolerance, 1):
            a[np.abs(a) <= ROUNDING * np.abs(a).max()] = 0.0
            b = _offset(a, y - products(a), low, high) if bias else 0.0
            return Weights.of(a, b if abs(b) > tolerance else 0.0)
    return None


@cache
def _compiled() -> Callable[..., Any]:
    return compiled(optimise_pairs, _signature).loop


def _signature(nb: Any) -> tuple[object, ...]:
    gram, vectors = nb.types.Array(nb.f8, 2, "C", readonly=True), [nb.f8[::1]] * 5
    return (gram, *vectors, nb.b1, nb.f8, nb.i8)


def _working_set(low: Floats, high: Floats, a: Floats, residual: Floats) -> Ints:
    """The samples that a round works on: those on the edge, and those that most need to move."""
    may_rise, may_fall = a < high, a > low
    chosen = may_rise & may_fall
    if len(a) <= 3 * _VIOLATORS or chosen.sum() > _MOST_FREE:
        return np.arange(len(a))
    for need in (np.where(may_rise, residual, -np.inf), np.where(may_fall, -residual, -np.inf)):
        chosen[np.argpartition(np.where(chosen, -np.inf, need), -_VIOLATORS)[-_VIOLATORS:]] = True
    return np.flatnonzero(chosen)


def _block(gram: Floats, rows: Ints) -> Floats:
    """`gram[np.ix_(rows, rows)]`, in the way that is quicker for so many rows."""
    if 4 * len(rows) > len(gram):
        return gram.take(rows, axis=0).take(rows, axis=1)
    return gram.take(rows[:, None] * len(gram) + rows)


def _feasible(a: Floats, y: Floats, C: float, bias: bool) -> Floats:
    """`a` with each α from 0 to C and, with a bias, as much α in one class as in the other."""
    alpha = np.clip(a * y, 0.0, C)
    if bias and abs(excess := float(alpha @ y)) > 1e-12 * alpha.sum():
        heavier = y * excess > 0
        alpha[heavier] *= alpha[~heavier].sum() / alpha[heavier].sum()
    return alpha * y


def _newton(
    gram: Floats, low: Floats, high: Floats, a: Floats, residual: Floats, bias: bool
) -> None:
    """Move the aᵢ that are inside their bounds to their best values, in place.

    One that meets a bound on the way stays there, and the others go on.
    """
    rows = np.flatnonzero((low < a) & (a < high))
    if not bias < len(rows) <= _MOST_FREE:
        return
    block, values, slopes = _block(gram, rows), a[rows], residual[rows]
    least, most, free = low[rows], high[rows], np.ones(len(rows), dtype=bool)
    # The ridge lets a flat direction be followed to the first bound.
    ridge = 1e-13 * (block.trace() or 1.0)
    for _ in range(1 + _NEWTON_WORK // (len(rows) ** 3 + 200_000)):
        if free.sum() <= bias:
            break
        sides = np.column_stack([slopes[free], np.ones(free.sum())])
        ridged = block.copy() if free.all() else _block(block, np.flatnonzero(free))
        ridged.flat[:: len(ridged) + 1] += ridge
        # It is symmetric, and LAPACK reads by columns.
        toward, shift = np.linalg.solve(ridged.T, sides).T
        if bias:
            toward = toward - shift * (toward.sum() / shift.sum())
            toward -= toward.mean()
        direction = np.zeros(len(rows))
        direction[free] = toward
        change = block @ direction
        slope, curvature = float(slopes @ direction), float(direction @ change)
        if slope <= 0:
            break
        bounds = np.where(direction > 0, most, least)
        room = np.full(len(rows), np.inf)
        np.divide(bounds - values, direction, out=room, where=direction != 0)
        first = int(room.argmin())
        step = min(room[first], slope / max(curvature, 1e-6 * slope))
        values = np.clip(values + step * direction, least, most)
        slopes = slopes - step * change
        if step < room[first]:
            break
        values[first], free[first] = bounds[first], False
    residual -= (values - a[rows]) @ gram[rows]
    a[rows] = values


def _offset(a: Floats, residual: Floats, low: Floats, high: Floats) -> float:
    """The b that puts the free samples on the edge, or else the middle of those that will do."""
    free = (low < a) & (a < high)
    if free.any():
        return float(residual[free].mean())
    return float(residual[a < high].max() + residual[a > low].min()) / 2
