"""From a score to a probability, without overflow at any score."""

import math
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.maths.arrays import Floats

CERTAIN = math.log(999)
"""The log-odds of 0.999."""


def sigmoid(s: Floats) -> Floats:
    """1/(1 + e^(−s))."""
    small: Floats = np.exp(-np.abs(s))
    return np.maximum(small, s >= 0) / (1.0 + small)


def logistic_loss(s: Floats) -> Floats:
    """−ln sigmoid(s) = ln(1 + e^(−s)): the log loss of a sample with y·score = s."""
    loss: Floats = np.log1p(np.exp(-np.abs(s))) - np.minimum(s, 0.0)
    return loss


@dataclass(frozen=True)
class Platt:
    """P(+1) = 1/(1 + e^(A·s + B)). The default is the plain logistic function."""

    A: float = -1.0
    B: float = 0.0

    def log_odds(self, s: Floats) -> Floats:
        return -(self.A * s + self.B)

    def probability(self, s: Floats) -> Floats:
        return sigmoid(self.log_odds(s))

    def score_at(self, log_odds: float) -> float | None:
        """The score that has these log-odds. None where the curve is flat."""
        return -(log_odds + self.B) / self.A if self.A else None
