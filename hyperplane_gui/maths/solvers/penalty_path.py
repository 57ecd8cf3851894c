"""Where the optimum of a penalised loss lies, and how it moves as the penalty grows."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.losses import LossName, Penalty
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.solvers.closed_form import least_squares
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.penalised import minimise

Varied = Literal["l2", "l1"]

_STRENGTHS = 10.0 ** np.linspace(3, -4, 57)
_BISECTIONS = 6
_MOST_HINGE_ROWS, _MOST_HINGE_VALUES, _MOST_PRODUCTS = 3_000, 20_000, 10_000_000


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    varied: Varied
    strengths: Floats
    """Rising, (k,)."""
    weights: Floats
    """The optimum at each, (k, n + 1)."""


def has_path(samples: Samples, loss: LossName) -> bool:
    """Whether there is a path that is quick to find. The perceptron loss is always least at 0."""
    return samples.has_both_classes and loss != "perceptron" and not is_too_large(samples, loss)


def is_too_large(samples: Samples, loss: LossName) -> bool:
    """Whether the path would take more than a few seconds."""
    if loss == "hinge" and (len(samples) > _MOST_HINGE_ROWS or samples.x.size > _MOST_HINGE_VALUES):
        return True
    return samples.features > 100 or samples.x.size * samples.features > _MOST_PRODUCTS


def optimum(
    samples: Samples,
    loss: LossName,
    penalty: Penalty,
    bias: bool,
    progress: Progress = no_progress,
    near: Weights | None = None,
) -> Weights | None:
    """The weights with the least objective, or None if they cannot be found."""
    if loss == "hinge":
        progress(0.0)
        return _hinge_optimum(samples, penalty, bias)
    if loss == "squared":
        return least_squares(samples, penalty, bias, progress)
    start = near or Weights.zero(samples.features)
    found = minimise(samples, penalty, start, bias, progress=progress)
    return Weights.from_vector(found.path[-1]) if found.converged else None


def penalty_path(
    samples: Samples, loss: LossName, varied: Varied, rest: Penalty, bias: bool, progress: Progress
) -> PenaltyPath:
    """The optimum at many strengths of one penalty, while the other stays as in `rest`."""
    found: dict[float, Weights] = {}

    def solve(strength: float, near: Weights | None) -> Weights | None:
        penalty = replace(rest, **{varied: strength})
        if best := optimum(samples, loss, penalty, bias, progress, near):
            found[strength] = best
        return best

    last, stronger = None, 0.0
    for strength in _STRENGTHS.tolist():
        best = solve(strength, last)
        # The path has a corner where a weight leaves 0, and a chord would cut it off.
        if best and last and _zeros(best) != _zeros(last) and samples.features <= 10:
            low, high = strength, stronger
            for _ in range(_BISECTIONS):
                middle = (low * high) ** 0.5
                same = _zeros(solve(middle, last) or last) == _zeros(last)
                low, high = (low, middle) if same else (middle, high)
        last, stronger = best, strength
    strengths = sorted(found)
    vectors = np.reshape([found[one].values for one in strengths], (-1, samples.features + 1))
    return PenaltyPath(varied, np.array(strengths), vectors)


def _zeros(weights: Weights) -> list[bool]:
    return [value == 0 for value in weights.values[:-1]]


def _hinge_optimum(samples: Samples, penalty: Penalty, bias: bool) -> Weights | None:
    """min ½·l2·‖w‖² + l1·Σ t + mean ξ, with y·s ≥ 1 − ξ, ξ ≥ 0 and −t ≤ w ≤ t."""
    import clarabel
    from scipy import sparse

    design = Design.of(samples, bias, max(penalty.l2**0.5, penalty.l1))
    (d, m), per_unit = design.z.shape, design.penalised_units
    slack, one = -sparse.eye_array(m), sparse.eye_array(d)
    scores = sparse.coo_array(-design.z.T)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    solution = clarabel.DefaultSolver(
        sparse.diags_array(np.append(penalty.l2 * per_unit**2, np.zeros(m + d)), format="csc"),
        np.concatenate([np.zeros(d), np.full(m, 1 / m), penalty.l1 * per_unit]),
        sparse.block_array(
            [[scores, slack, None], [None, slack, None], [one, None, -one], [-one, None, -one]],
            format="csc",
        ),
        np.repeat([-1.0, 0.0], [m, m + 2 * d]),
        [clarabel.NonnegativeConeT(2 * (m + d))],
        settings,
    ).solve()
    if str(solution.status) != "Solved":
        return None
    u = np.array(solution.x[:d])
    return Weights.from_vector(design.to_weights @ np.where(np.abs(u) < 1e-6, 0.0, u))
