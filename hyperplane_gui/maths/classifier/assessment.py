"""How well one hyperplane does on the samples: mistakes, margins and losses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier import hyperplane, probability
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights
from hyperplane_gui.maths.classifier.samples import Samples

ON_EDGE = 1e-6
"""A sample with y·s this near 1 is on the edge of the SVM's street: a solver gets no nearer."""


@dataclass(frozen=True, eq=False)
class Assessment:
    """Each figure is computed when first read. One that is undefined is None."""

    samples: Samples
    weights: Weights
    ties: Ties

    @cached_property
    def scores(self) -> Floats:
        return hyperplane.scores(self.samples, self.weights)

    @cached_property
    def norm(self) -> float:
        """‖w‖, in the space in which the samples' distances are measured."""
        return self.samples.norm(self.weights.w)

    @cached_property
    def largest_score(self) -> float:
        """max |s(xᵢ)|, or 0 with no samples."""
        return float(max(self.scores.max(initial=0.0), -self.scores.min(initial=0.0)))

    @cached_property
    def signed_scores(self) -> Floats:
        """yᵢ s(xᵢ): positive on the right side, (m,)."""
        return self.scores * self.samples.y

    @cached_property
    def wrong(self) -> Bools:
        return hyperplane.is_mistake(self.scores, self.samples.y, self.ties)

    @cached_property
    def mistakes(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @cached_property
    def wrong_rows(self) -> Ints:
        return self.wrong.nonzero()[0]

    @cached_property
    def _shortfalls(self) -> Floats:
        """−yᵢ s(xᵢ) of each mistake. There are usually far fewer of them than of samples."""
        return np.abs(self.scores.take(self.wrong_rows))

    @cached_property
    def functional_margin(self) -> float | None:
        """min yᵢ s(xᵢ)."""
        if not self._has_margins:
            return None
        return float(-self._shortfalls.max() if self.mistakes else self.signed_scores.min()) + 0.0

    @property
    def geometric_margin(self) -> float | None:
        """min yᵢ s(xᵢ)/‖w‖: negative where a sample is on the wrong side."""
        margin = self.functional_margin
        return None if margin is None else margin / self.norm

    @cached_property
    def unsigned_margin(self) -> float | None:
        """min |s(xᵢ)|/‖w‖: it ignores the labels."""
        return float(np.abs(self.scores).min()) / self.norm if self._has_margins else None

    @cached_property
    def margin_setters(self) -> Ints:
        """The samples at which the functional and geometric margins are reached."""
        margin = self.functional_margin
        if margin is None:
            return np.zeros(0, dtype=np.intp)
        return np.flatnonzero(self.signed_scores <= margin + 1e-6 * abs(margin))

    @cached_property
    def perceptron_loss(self) -> float:
        """−Σ yᵢ s(xᵢ) over the mistakes."""
        return float(self._shortfalls.sum())

    @property
    def street_width(self) -> float | None:
        """2/‖w‖, from s = −1 to s = +1."""
        return 2 / self.norm if self.norm else None

    @cached_property
    def slack(self) -> Floats:
        """The SVM's ξᵢ = max(0, 1 − yᵢ s(xᵢ)), (m,)."""
        short = 1 - self.signed_scores
        return np.where(short > ON_EDGE, short, 0.0)

    @property
    def mistake_distance_sum(self) -> float | None:
        """−Σ yᵢ s(xᵢ)/‖w‖ over the mistakes."""
        return self.perceptron_loss / self.norm if self.norm else None

    @cached_property
    def log_loss(self) -> float | None:
        """The mean of −ln P(yᵢ | xᵢ)."""
        return (
            float(probability.logistic_loss(self.signed_scores).mean())
            if len(self.samples)
            else None
        )

    @property
    def _has_margins(self) -> bool:
        return len(self.samples) > 0 and self.norm > 0
