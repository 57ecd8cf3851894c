"""What can be done when a perceptron ends without a solution."""

from dataclasses import replace
from typing import Any, NamedTuple

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.classifier.feature_map import Standardization
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import KERNEL_LEARNERS, learner_of, logistic, svm
from hyperplane_gui.maths.learners.learner import Learner
from hyperplane_gui.maths.learners.pocket import improvements
from hyperplane_gui.maths.learners.runs import begin, curve, extend, start_weights
from hyperplane_gui.maths.training.gradient import DescentRun
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.datasets.opening import first_guess
from hyperplane_gui.model.standardize import badly_scaled

_MOST_PRODUCTS = 6_000_000_000
"""A run whose scores need more multiplications than this is searched at evenly spaced updates."""
_LEAST_FEATURES = 30
"""With fewer features than this, a sample costs about as much as with this many."""
_TRIAL_VALUES = 60_000
_TRIAL_PASSES = 1000
"""The trial on standardised features is kept to this size, so that it takes about a second."""
_CLEARLY_FEWER = 0.8
"""The last weights of two unfinished runs differ by luck, so a small gain does not count."""


class BestSeen(NamedTuple):
    update: int
    mistakes: int
    weights: Weights


class Remedies(NamedTuple):
    best: BestSeen | None
    """The update with the fewest mistakes, if it has fewer than the run's answer."""
    learner: Learner[Any]
    """A learner that has an optimum on these samples."""
    standardizing_helps: bool


def needs_remedies(run: Run) -> bool:
    return run.outcome in ("limit", "cycle") and learner_of(run.settings).mistake_driven


def is_slowed_by_scale(run: Run) -> bool:
    """Whether a descent ran out of passes on features whose scales make every safe step tiny."""
    if not (isinstance(run, DescentRun) and run.outcome == "limit" and run.mistakes):
        return False
    is_raw = not run.samples.is_standardized
    return is_raw and run.rate <= run.safe_rate and badly_scaled(run.samples)


def remedies(run: Run, progress: Progress = no_progress) -> Remedies:
    if run.settings.multiclass:
        softmax = learner_of(replace(run.settings, learner=logistic.LEARNER.key))
        return Remedies(_best_of_curve(run, progress), softmax, standardizing_helps=False)
    return Remedies(
        _best_seen(run, progress),
        _learner_that_finishes(run, progress),
        _standardizing_helps(run, progress),
    )


def _learner_that_finishes(run: Run, progress: Progress) -> Learner[Any]:
    """Logistic regression has an optimum only where the classes overlap. The SVM always has one."""
    if run.settings.kernel:
        return KERNEL_LEARNERS[svm.LEARNER.key]
    settings = replace(run.settings, learner=logistic.LEARNER.key)
    trial = extend(begin(run.samples, settings, run.start), None, progress)
    return logistic.LEARNER if trial.outcome == "converged" else svm.LEARNER


def _cost(samples: Samples) -> int:
    return max(samples.features, _LEAST_FEATURES)


def _best_seen(run: Run, progress: Progress) -> BestSeen | None:
    if run.pocket(run.updates) or run.settings.kernel:
        return None
    every = run.updates * len(run.samples) * _cost(run.samples) // _MOST_PRODUCTS + 1
    best = improvements(run, (), 0, every, lambda: progress(0.0))[-1]
    return BestSeen(*best, run.at(best.update)) if best.mistakes < run.mistakes else None


def _best_of_curve(run: Run, progress: Progress) -> BestSeen | None:
    """The best of the updates that the timeline plots."""
    updates, mistakes = curve(run, "mistakes", progress)
    update, fewest = int(updates[mistakes.argmin()]), int(mistakes.min())
    return BestSeen(update, fewest, run.at(update)) if fewest < run.mistakes else None


def _standardizing_helps(run: Run, progress: Progress) -> bool:
    """Whether the same training, tried on standardised features, ends clearly better."""
    samples = run.samples
    is_raw = not (samples.is_standardized or run.settings.kernel)
    if not (run.outcome == "limit" and is_raw and badly_scaled(samples)):
        return False
    few = samples.thinned(max(_TRIAL_VALUES // _cost(samples), 200))
    few = Standardization.of(few.x, centre=run.settings.bias).mapped_samples(few)
    settings = replace(run.settings, max_passes=min(run.settings.max_passes, _TRIAL_PASSES))
    start = start_weights(settings, first_guess(few))
    try:
        trial = extend(begin(few, settings, start), None, progress)
    except InputError:  # The weights overflowed.
        return False
    return trial.mistakes / len(few) < _CLEARLY_FEWER * run.mistakes / len(samples)
