"""What a training run is told to do."""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights

Learner = Literal["perceptron", "pocket", "batch", "logistic", "svm"]
Order = Literal["cyclic", "restart", "shuffle"]
Start = Literal["zero", "random", "screen"] | Weights
"""Where a run begins. `screen` is the scene's own weights."""

BY_SAMPLE: tuple[Learner, ...] = ("perceptron", "pocket")
"""The learners that update on one sample at a time."""
PERCEPTRONS: tuple[Learner, ...] = (*BY_SAMPLE, "batch")
"""The learners that have a rate and a tie rule."""


@dataclass(frozen=True)
class Settings:
    learner: Learner = "perceptron"
    start: Start = "random"
    seed: int = 0
    rate: float = 1.0
    ties: Ties = "positive"
    order: Order = "cyclic"
    bias: bool = True
    max_passes: int = 1000
    C: float | None = None
    """The SVM's price of slack. None is the widest margin, or C = 1 where there is none."""
