"""The timeline's curve: how well the weights do as a run goes on."""

from typing import Literal

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.training.run import Run

_MOST_POINTS, _FEWEST_POINTS = 600, 50
_MOST_TERMS = 100_000_000
"""Each point scores every sample, so large data get fewer points."""


def curve(
    run: Run, measure: Literal["mistakes", "loss"], progress: Progress = no_progress
) -> tuple[Ints, Floats]:
    """Update numbers from 0 to the last, evenly spread, and the exact measure after each."""
    points = np.clip(_MOST_TERMS // (run.samples.x.size + 1), _FEWEST_POINTS, _MOST_POINTS)
    indices = np.linspace(0, run.updates, min(points, run.updates + 1)).round().astype(np.int64)
    values = np.empty(len(indices))
    for i, vector in enumerate(run.path(indices)):
        progress(i / len(indices))
        weights = Weights.from_vector(vector)
        values[i] = run.assess(weights).mistakes if measure == "mistakes" else loss(run, weights)
    return indices, values


def loss(run: Run, weights: Weights) -> float:
    """The run's own loss: mean log loss, the SVM's Σ max(0, 1 − yᵢ s(xᵢ)), or perceptron loss."""
    assessment = run.assess(weights)
    if run.settings.learner == "logistic":
        return assessment.log_loss or 0.0
    if run.settings.learner == "svm":
        return float(np.maximum(1 - assessment.signed_scores, 0.0).sum())
    return assessment.perceptron_loss
