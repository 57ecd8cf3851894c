"""Logistic regression with no penalty, as a path that descends the mean log loss."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights, scores
from hyperplane_gui.maths.classifier.probability import logistic_loss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import Separability, widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.newton import (
    GROWTH,
    GROWTH_STEPS,
    LAST_STEP,
    Iterate,
    LogLoss,
    progress_by_length,
    warm_start_samples,
)
from hyperplane_gui.maths.solvers.quasi_separation import classes_touch


@dataclass(frozen=True, eq=False)
class Descent:
    path: Floats
    """The start and the (w, b) after each of k steps, (k + 1, n + 1)."""
    converged: bool
    """Whether the path ends at an optimum. Separable samples have none."""
    separable: bool
    touching: bool = False
    """Whether the classes are proved to touch without overlapping, which leaves no optimum too."""


def descend(
    samples: Samples, start: Weights, bias: bool, max_steps: int, progress: Progress = no_progress
) -> Descent:
    """Lower the mean of ln(1 + e^(−y·s)) at every step. With no bias, b must start at 0."""
    path = [start.vector]
    if not len(samples):
        return Descent(np.array(path), converged=False, separable=True)
    report = progress_by_length(path, progress)
    try:
        verdict = widest_margin(samples, bias, lambda _: report())
    except Unsettled:  # Any gap is far too narrow for the descent to find.
        verdict = Separability(separable=False)
    point = LogLoss(Design.of(samples, bias), report).at(start.vector)
    steps = point.descent(_warm_start(samples, start, bias, report))
    if verdict.separable:
        steps = _separating_steps(steps, point, verdict.widest)
    for point in islice(steps, max_steps):
        path.append(point.weights)
    if verdict.separable:
        return Descent(np.array(path), converged=False, separable=True)
    # Rounding can make classes that touch overlap, and so give the rounded loss a minimum.
    may_touch = not point.proves_minimum or point.is_nearly_flat
    if may_touch and classes_touch(point.objective.design, bias, report):
        return Descent(np.array(path), converged=False, separable=False, touching=True)
    converged = point.is_optimum and _survives_rounding(samples, point)
    if converged and len(path) > 1 and np.abs(point.u).sum() < LAST_STEP**2:
        # The optimum is 0, as for XOR. What is left is error, and would draw an arbitrary line.
        path[-1] = np.zeros_like(start.vector)
    return Descent(np.array(path), converged, separable=False)


def _survives_rounding(samples: Samples, point: Iterate) -> bool:
    """Whether the weights, as floats on the samples' own values, have the loss that was found."""
    weights = Weights.from_vector(point.weights)
    largest = samples.largest_value + samples.centring_error_scale
    size = largest @ np.abs(weights.w) + abs(weights.b)
    if ROUNDING * size < 1e-6:
        return True
    loss = logistic_loss(scores(samples, weights) * samples.y).mean()
    return bool(abs(loss - point.loss) < 1e-5)


def _warm_start(
    samples: Samples, start: Weights, bias: bool, report: Callable[[], None]
) -> Floats | None:
    """Where the descent ends on a few of a great many samples, which saves most of its steps."""
    if (few := warm_start_samples(samples)) is None:
        return None
    loss = LogLoss(Design.of(few, bias), report)
    end = None
    for point in loss.at(start.vector).descent():
        end = point.weights
        if point.all_right:
            break
    return end


def _separating_steps(
    steps: Iterator[Iterate], point: Iterate, widest: Weights | None
) -> Iterator[Iterate]:
    """Steps on separable samples: until all are right, then a few that only grow the weights."""
    while not point.all_right and (lower := next(steps, None)):
        yield (point := lower)
    if not point.all_right and widest:
        # The gap is too narrow for Newton's method to see. Each sample now costs below the mean.
        point = point.objective.at(widest.vector * (1 - math.log(point.loss)))
        yield point
    for _ in range(GROWTH_STEPS):
        grown = point.objective.at(point.weights * GROWTH)
        if not grown.loss < point.loss:
            return
        yield (point := grown)
