"""The weights of all the classes as one `Weights`: the rows (wₖ, bₖ), one after another.

Runs, bookmarks and playback then carry them as they carry one hyperplane. Only `values` and
`vector` mean anything for such stacked weights.
"""

from collections.abc import Iterable
from itertools import chain

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights


def stacked(each: Iterable[Weights]) -> Weights:
    return Weights(tuple(chain.from_iterable(weights.values for weights in each)))


def unstacked(weights: Weights, classes: int) -> tuple[Weights, ...]:
    values, width = weights.values, len(weights.values) // classes
    return tuple(Weights(values[k * width : (k + 1) * width]) for k in range(classes))


def rows_of(weights: Weights, classes: int) -> Floats:
    """(K, n + 1), read-only."""
    return weights.vector.reshape(classes, -1)


def without_bias(weights: Weights, features: int) -> Weights:
    """One row or several, with every b set to 0."""
    return weights.replaced(dict.fromkeys(range(features, len(weights.values), features + 1), 0.0))
