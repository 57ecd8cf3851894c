"""How well a row of weights for each class does on the samples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import rows_of
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Ties, Weights
from hyperplane_gui.maths.classifier.samples import Samples

TIE = 2 * ROUNDING
"""The share of their terms' size below which two scores are taken to be equal."""


def assessment_of(samples: Samples, weights: Weights, ties: Ties) -> Assessment:
    """For samples of two classes or of several."""
    if isinstance(samples, ClassSamples):
        return ClassAssessment(samples, weights, ties)
    return Assessment(samples, weights, ties)


def softmax(scores: Floats) -> Floats:
    """The probabilities (K, …) of the classes that have these scores (K, …)."""
    p: Floats = np.exp(scores - scores.max(axis=0))
    p /= p.sum(axis=0)
    return p


def first_within(scores: Floats, least: Floats) -> Ints:
    """For each column of `scores` (K, m), the first row that reaches `least` (m,)."""
    first, short = np.zeros(scores.shape[1], dtype=np.int8), np.ones(scores.shape[1], dtype=bool)
    for row in scores[:-1]:
        short &= row < least
        first += short
    return first


@dataclass(frozen=True, eq=False)
class ClassAssessment(Assessment):
    """A sample's *lead* is its own class's score less the best of the others.

    The lead takes the place of y·s: it is `scores` and `signed_scores` alike. Of equal scores the
    first class wins, unless `ties` makes every tie a mistake.
    """

    samples: ClassSamples

    @cached_property
    def rows(self) -> Floats:
        return rows_of(self.weights, len(self.samples.classes))

    @cached_property
    def class_scores(self) -> Floats:
        """(K, m). A score that is 0 by hand is exactly 0 here."""
        scores: Floats = self.rows @ self.samples.columns
        scores[np.abs(scores) <= self._noise / 2] = 0.0
        return scores

    @cached_property
    def _noise(self) -> Floats:
        """Scores of a sample that differ by no more than this are equal by hand, (m,)."""
        size = np.abs(self.rows).max(axis=0)
        centring = self.samples.centring_error_scale @ size[:-1]
        noise: Floats = TIE * (size @ np.abs(self.samples.columns) + centring)
        return noise

    @cached_property
    def _others(self) -> Floats:
        """`class_scores` with −∞ for each sample's own class."""
        others = self.class_scores.copy()
        others.put(self.samples.own, -np.inf)
        return others

    @cached_property
    def rivals(self) -> Ints:
        """The best class other than each sample's own, (m,)."""
        return first_within(self._others, self._others.max(axis=0) - self._noise)

    @cached_property
    def scores(self) -> Floats:
        lead: Floats = self.class_scores.take(self.samples.own) - self._others.max(axis=0)
        lead[np.abs(lead) <= self._noise] = 0.0
        return lead

    @cached_property
    def signed_scores(self) -> Floats:
        return self.scores

    @cached_property
    def predicted(self) -> Ints:
        """The class that wins each sample, (m,)."""
        return first_within(self.class_scores, self.class_scores.max(axis=0) - self._noise)

    @cached_property
    def wrong(self) -> Bools:
        if self.ties == "mistake":
            return self.scores <= 0
        return np.not_equal(self.predicted, self.samples.labels)

    @cached_property
    def confusion(self) -> Ints:
        """How many samples of each class (a row) each class wins (a column), (K, K)."""
        count = len(self.rows)
        cells = self.samples.labels.astype(np.intp) * count + self.predicted
        return np.bincount(cells, minlength=count**2).reshape(count, count)

    @cached_property
    def log_loss(self) -> float | None:
        """The mean of −ln P(yᵢ | xᵢ) under softmax."""
        if not len(self.samples):
            return None
        scores = self.class_scores - self.class_scores.max(axis=0)
        return float((np.log(np.exp(scores).sum(axis=0)) - scores.take(self.samples.own)).mean())

    @cached_property
    def functional_margin(self) -> float | None:
        """The least lead."""
        return float(self.scores.min()) + 0.0 if len(self.samples) else None

    @property
    def geometric_margin(self) -> None:
        return None

    @property
    def mistake_distance_sum(self) -> None:
        return None

    @property
    def _has_margins(self) -> bool:
        return False
