"""The losses of one sample as functions of z = y·s, and the penalties on w."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.assessment import Assessment
from hyperplane_gui.maths.classifier.probability import logistic_loss, sigmoid

LossName = Literal["log", "hinge", "squared", "perceptron"]
PlottedLoss = Literal["zero_one", LossName]
"""The 0–1 loss counts the mistakes. It is flat, so nothing can descend it."""


@dataclass(frozen=True)
class SampleLoss:
    name: LossName
    formula: str
    value: Callable[[Floats], Floats]
    pull: Callable[[Floats], Floats]
    """Minus the slope. A step down one sample's loss adds η · pull · y · (x, 1) to (w, b)."""
    curvature: float | None
    """The greatest second derivative. None where the loss has a corner."""

    def mean(self, assessment: Assessment) -> float:
        """0 with no samples."""
        z = assessment.signed_scores
        return float(self.value(z).mean()) if len(z) else 0.0


LOSSES: dict[LossName, SampleLoss] = {
    loss.name: loss
    for loss in (
        SampleLoss("log", "ln(1 + exp(−z))", logistic_loss, lambda z: sigmoid(-z), 0.25),
        SampleLoss(
            "hinge",
            "max(0, 1 − z)",
            lambda z: np.maximum(1 - z, 0.0),
            lambda z: np.where(z <= 1, 1.0, 0.0),
            None,
        ),
        SampleLoss("squared", "½(1 − z)²", lambda z: 0.5 * (1 - z) ** 2, lambda z: 1 - z, 1.0),
        # At z = 0 a learner follows its tie rule instead.
        SampleLoss(
            "perceptron",
            "max(0, −z)",
            lambda z: np.maximum(-z, 0.0),
            lambda z: np.where(z <= 0, 1.0, 0.0),
            None,
        ),
    )
}


@dataclass(frozen=True)
class Penalty:
    """½·l2·‖w‖² + l1·‖w‖₁. The bias is never penalised."""

    l2: float = 0.0
    l1: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.l2 or self.l1)

    def of(self, w: Floats) -> Floats:
        """The penalty on each of the weights (…, n)."""
        with np.errstate(over="ignore"):
            total: Floats = (np.abs(w) * (0.5 * self.l2 * np.abs(w) + self.l1)).sum(axis=-1)
        return total


def objective(assessment: Assessment, loss: LossName, penalty: Penalty) -> float:
    """The mean loss plus the penalty."""
    with np.errstate(over="ignore"):
        return LOSSES[loss].mean(assessment) + float(penalty.of(assessment.weights.w))


def soft_threshold(w: Floats, by: float | Floats) -> Floats:
    """Each weight moved `by` towards 0, and no further: the step of an L1 penalty."""
    return w - np.clip(w, -by, by)
