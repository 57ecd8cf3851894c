"""Logistic regression with no penalty, as a path that descends the mean log loss."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from hyperplane_gui.errors import Progress, unwatched
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.design import Design
from hyperplane_gui.maths.hyperplane import Weights
from hyperplane_gui.maths.newton import LogLoss
from hyperplane_gui.maths.samples import Samples
from hyperplane_gui.maths.separability import widest_margin

ENCORE = 5
"""Steps to take once every sample is right, to show the weights growing."""


@dataclass(frozen=True, eq=False)
class Descent:
    path: Floats
    """The start and the (w, b) after each of k steps, (k + 1, n + 1)."""
    converged: bool
    """Whether the path ends at an optimum. Separable samples have none."""
    separable: bool


def descend(
    samples: Samples, start: Weights, bias: bool, max_steps: int, progress: Progress = unwatched
) -> Descent:
    """Lower the mean of ln(1 + e^(−y·s)) at every step. With no bias, b must start at 0."""
    path = [start.vector]
    if not len(samples):
        return Descent(np.array(path), converged=False, separable=True)

    def pulse() -> None:
        progress(len(path) / (len(path) + 8))

    loss = LogLoss(Design.of(samples, bias), pulse)
    point, steps_right = loss.at(start.vector), 0
    for point in islice(loss.descend(point), max_steps):  # noqa: B020
        path.append(point.weights)
        steps_right = steps_right + 1 if point.all_right else 0
        if steps_right > ENCORE:
            break
    converged = not point.all_right and loss.is_optimum(point)
    separable = not converged and widest_margin(samples, bias, lambda _: pulse()).separable
    return Descent(np.array(path), converged, separable)
