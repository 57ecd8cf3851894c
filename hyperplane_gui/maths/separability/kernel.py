"""Whether some boundary of a kernel separates the samples.

The Gram matrix cannot tell: rounding gives it full rank. So this is decided from the points.
"""

import math
from itertools import combinations_with_replacement

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.kernel import KernelSamples, Polynomial, Rbf
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.separability.decision import Separability, widest_margin
from hyperplane_gui.maths.separability.rational import Unsettled
from hyperplane_gui.maths.solvers.kernel_svm import solve_dual
from hyperplane_gui.maths.training.arithmetic import decimal_places

_MOST_MONOMIALS = 500


def decide_with_kernel(samples: KernelSamples, bias: bool, progress: Progress) -> Separability:
    """The widest margin is left out where it is too narrow for the SVM to find."""
    separable = _from_the_points(samples, bias, progress)
    if separable is False:
        return Separability(separable=False)
    widest = solve_dual(samples, math.inf, bias, None, progress)
    if widest:
        return Separability(True, widest, 1 / samples.norm(widest.w), np.flatnonzero(widest.w))
    if separable is None:
        raise Unsettled("This kernel has too many features to tell whether it separates the data.")
    return Separability(separable=True)


def _from_the_points(samples: KernelSamples, bias: bool, progress: Progress) -> bool | None:
    """None where the kernel's features are too many to write out."""
    given, kernel = samples.points.as_given, samples.kernel
    point = np.unique(given.x + 0.0, axis=0, return_inverse=True)[1].ravel()
    if len(np.intersect1d(point[given.y > 0], point[given.y < 0])):
        return False
    if isinstance(kernel, Rbf):
        return True  # Its Gram matrix on distinct points is invertible, so it fits any labels.
    # With coef0 the features include 1, and span the same polynomials in any units.
    features = _monomials(given if kernel.coef0 else samples.points, kernel)
    if features is None:
        return None
    return widest_margin(features, bias or kernel.coef0 > 0, progress).separable


def _monomials(points: Samples, kernel: Polynomial) -> Samples | None:
    """The polynomial kernel's features, apart from their factors and the constant."""
    n, degrees = points.features, range(1 if kernel.coef0 else kernel.degree, kernel.degree + 1)
    if sum(math.comb(n + d - 1, d) for d in degrees) > _MOST_MONOMIALS:
        return None
    # Short decimals become whole numbers, whose products are exact.
    places = decimal_places(points.x)
    x = points.x if places is None else np.rint(points.x * 10.0**places)
    columns = [
        x[:, factors].prod(axis=1)
        for d in degrees
        for factors in combinations_with_replacement(range(n), d)
    ]
    return Samples(np.column_stack(columns), points.y)
