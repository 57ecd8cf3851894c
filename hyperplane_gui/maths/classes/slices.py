"""A slice of one class's weights, with the other classes held. Each sample is a half-plane."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.assessment import ClassAssessment
from hyperplane_gui.maths.classes.samples import ClassSamples, signs
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.weight_space.slices import Slice


@dataclass(frozen=True, eq=False)
class ClassSlice:
    """The class must beat the best of the others on its own samples, and lose to it on the rest.

    That is a problem of two classes with one more feature, the score to beat, whose weight is −1.
    """

    samples: ClassSamples
    chosen: int
    rows: Ints
    """The samples whose fate depends on the point in the slice, in the order of `binary`'s."""
    binary: Slice
    lost: int
    """How many samples are wrong at every point."""
    others: Floats
    """The scores of the other classes, (K − 1, m)."""

    @cached_property
    def log_loss(self) -> tuple[Slice, float]:
        """A slice whose mean log loss, plus the number, is the mean softmax loss.

        The other classes act as one, whose score is ln Σ exp s.
        """
        samples, pooled = self.samples, np.logaddexp.reduce(self.others)
        is_own = samples.labels == self.chosen
        rest = np.flatnonzero(~is_own)
        own = self.others[samples.labels[rest] - (samples.labels[rest] > self.chosen), rest]
        pooled_samples = Samples(np.column_stack([samples.x, pooled]), signs(is_own))
        among_rest = float((pooled[rest] - own).sum()) / max(len(samples), 1)
        return replace(self.binary, samples=pooled_samples), among_rest

    def places(self, samples: Ints) -> Ints:
        """Where those of `samples` that have a line are in `binary`."""
        return np.searchsorted(self.rows, samples[np.isin(samples, self.rows)])

    def lines(self, places: Ints) -> Floats:
        return self.binary.lines(places)


def class_slice(
    samples: ClassSamples, held: Weights, chosen: int, axes: tuple[int, int], ties: Ties
) -> ClassSlice:
    """`held` are the stacked weights, with 0 for the two of the `chosen` class that vary."""
    n, weights = samples.features, rows_of(held, len(samples.classes))
    others = np.delete(np.arange(len(weights)), chosen)
    is_own = samples.labels == chosen
    # Among the other classes alone, a sample of the chosen class stands in for any of them.
    labels = np.minimum(np.searchsorted(others, samples.labels), len(others) - 1)
    rest = ClassSamples.over(samples.first, labels.astype(np.int8), samples.classes[1:])
    among_rest = ClassAssessment(rest, Weights.from_vector(weights[others].ravel()), ties)
    lost = among_rest.wrong & ~is_own
    has_line = ~lost
    if n not in axes and (flat := ~samples.columns[list(axes)].any(axis=0)).any():
        lost |= flat & ClassAssessment(samples, held, ties).wrong
        has_line &= ~flat
    rows = np.flatnonzero(has_line)
    x = np.column_stack([samples.x, among_rest.class_scores.max(axis=0)]).take(rows, axis=0)
    fixed = Weights.of([*weights[chosen, :-1], -1.0], weights[chosen, -1])
    across, up = (axis + (axis == n) for axis in axes)
    binary = Slice(Samples(x, signs(is_own[rows])), (across, up), fixed, "mistake")
    return ClassSlice(
        samples, chosen, rows, binary, int(np.count_nonzero(lost)), among_rest.class_scores
    )
