"""Logistic regression with no penalty, as a path that descends the mean log loss."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import Separability, widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.solvers.design import Design
from hyperplane_gui.maths.solvers.newton import STILL, LogLoss, Point, pulse_along

ENCORE = 5
"""Steps to take once every sample is right, to show the weights growing."""
GROWTH = 1.3
REHEARSAL = 1500
"""Samples for each weight in a trial descent."""


@dataclass(frozen=True, eq=False)
class Descent:
    path: Floats
    """The start and the (w, b) after each of k steps, (k + 1, n + 1)."""
    converged: bool
    """Whether the path ends at an optimum. Separable samples have none."""
    separable: bool


def descend(
    samples: Samples, start: Weights, bias: bool, max_steps: int, progress: Progress = no_progress
) -> Descent:
    """Lower the mean of ln(1 + e^(−y·s)) at every step. With no bias, b must start at 0."""
    path = [start.vector]
    if not len(samples):
        return Descent(np.array(path), converged=False, separable=True)
    pulse = pulse_along(path, progress)
    try:
        verdict = widest_margin(samples, bias, lambda _: pulse())
    except Unsettled:  # Any gap is far too narrow for the descent to find.
        verdict = Separability(separable=False)
    point = LogLoss(Design.of(samples, bias), pulse).at(start.vector)
    steps = point.descent(_rehearsed(samples, start, bias, pulse))
    if verdict.separable:
        steps = _without_end(steps, point, verdict.widest)
    for point in islice(steps, max_steps):
        path.append(point.weights)
    converged = not verdict.separable and point.is_optimum
    if converged and len(path) > 1 and np.abs(point.u).sum() < STILL**2:
        # The optimum is 0, as for XOR. What is left is error, and would draw an arbitrary line.
        path[-1] = np.zeros_like(start.vector)
    return Descent(np.array(path), converged, verdict.separable)


def _rehearsed(
    samples: Samples, start: Weights, bias: bool, pulse: Callable[[], None]
) -> Floats | None:
    """Where the descent ends on a few of a great many samples, which saves most of its steps."""
    few = REHEARSAL * (samples.features + 1)
    if len(samples) < 10 * few:
        return None
    loss = LogLoss(Design.of(samples.thinned(few), bias), pulse)
    end = None
    for point in loss.at(start.vector).descent():
        end = point.weights
        if point.all_right:
            break
    return end


def _without_end(steps: Iterator[Point], point: Point, widest: Weights | None) -> Iterator[Point]:
    """Steps on separable samples: until all are right, then a few that only grow the weights."""
    while not point.all_right and (lower := next(steps, None)):
        yield (point := lower)
    if not point.all_right and widest:
        # The gap is too narrow for Newton's method to see. Each sample now costs below the mean.
        point = point.objective.at(widest.vector * (1 - math.log(point.loss)))
        yield point
    for _ in range(ENCORE):
        grown = point.objective.at(point.weights * GROWTH)
        if not grown.loss < point.loss:
            return
        yield (point := grown)
