"""Begin a run, take it further and measure it, whichever the learner."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.maths.classes.weights import without_bias
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import learner_of, loss_of
from hyperplane_gui.maths.training.run import Run, require_between
from hyperplane_gui.maths.training.settings import (
    DEFAULT_RATE,
    Settings,
    check_choice,
    check_options,
    check_start,
)

_MOST_POINTS, _FEWEST_POINTS = 600, 50
_HIGHEST = 1e300
"""A loss that overflows is plotted at this height."""
_MOST_TERMS = 100_000_000
"""Each point of a curve scores every sample, so large data get fewer points."""
_STARTS_AT_ZERO = "The kernel perceptron starts at zero, since each α counts a sample's updates."


def check(settings: Settings, features: int) -> None:
    """Raise InputError unless `settings` can train on samples of that many features."""
    check_options(settings, features)
    if online := learner_of(settings).online:
        check_choice(f"The order of {settings.learner}", settings.order, online.orders)
    if learner_of(settings).starts_at_zero and settings.start not in ("zero", "screen"):
        raise InputError(_STARTS_AT_ZERO)


def for_samples(settings: Settings, several: bool) -> Settings:
    """`settings` with a multiclass method if the samples have `several` classes, or else none."""
    method = (settings.multiclass or "joint") if several else None
    return settings if method == settings.multiclass else replace(settings, multiclass=method)


def start_weights(settings: Settings, on_screen: Weights) -> Weights:
    """The weights that `settings.start` stands for."""
    features = len(on_screen.w)
    check(settings, features)
    if settings.start == "zero" or settings.kernel:
        return Weights.zero(features)
    if isinstance(settings.start, Weights):
        return settings.start
    start = on_screen
    if settings.start == "random":
        hundredths = np.random.default_rng(settings.seed).integers(-100, 101, features + 1)
        start = Weights.from_vector(hundredths / 100)
    return start if settings.bias else start.replaced({features: 0.0})


def alpha_unit(settings: Settings) -> float:
    """A kernel's weights are αᵢyᵢ times this, which is η where α counts updates."""
    return (settings.rate or DEFAULT_RATE) if learner_of(settings).online else 1.0


def alpha_of(weights: Weights, samples: Samples, settings: Settings) -> Floats:
    """Each sample's α in a kernel's `weights`, (m,). A count is a whole number again."""
    alpha = weights.w * samples.y / alpha_unit(settings) + 0.0
    return np.where(
        np.abs(alpha - np.rint(alpha)) <= ROUNDING * np.abs(alpha), np.rint(alpha), alpha
    )


def begin(samples: Samples, settings: Settings, start: Weights) -> Run:
    """A run with no updates yet. With no samples it has already ended."""
    classes = len(samples.classes) if isinstance(samples, ClassSamples) else 1
    features = classes * (samples.features + 1) - 1
    check(settings, features)
    check_start(start, features, settings.bias)
    if not settings.bias:
        start = without_bias(start, samples.features)
    settings = for_samples(settings, classes > 1)
    if learner_of(settings).starts_at_zero and start.vector.any():
        raise InputError(_STARTS_AT_ZERO)
    run: Run = learner_of(settings).begin(samples, settings, start)
    return run if len(samples) else replace(run, outcome="converged")


def extend(run: Run, updates: int | None = None, progress: Progress = no_progress) -> Run:
    """`run` with at least that many updates in all, unless it ends first. None is to its end."""
    goal = math.inf if updates is None else updates
    if _has_reached(run, goal):
        return run
    learner = learner_of(run.settings)
    longer: Run = learner.extend(run, goal, progress)
    if not _has_reached(longer, goal):  # Play would otherwise ask for more for ever.
        raise RuntimeError(f"The learner {learner.key!r} stopped early without an outcome.")
    return longer


def is_quick(run: Run, updates: int | None) -> bool:
    """Whether that `extend` is sure to take under about 10 ms, and to import nothing heavy."""
    goal = math.inf if updates is None else updates
    return _has_reached(run, goal) or learner_of(run.settings).is_quick(run, goal)


def pick(run: Run, at: int, sample: int) -> Run:
    """The first `at` updates of `run`, then one on `sample`, which must be a mistake."""
    require_between(0, run.updates, "update", at)
    return _picked(run, at, [sample])


def replay(
    samples: Samples,
    settings: Settings,
    start: Weights,
    picks: Sequence[int],
    updates: int | None,
    progress: Progress = no_progress,
) -> Run:
    """A saved run again: its picks, then its own updates up to that many in all."""
    run = begin(samples, settings, start)
    return extend(_picked(run, 0, picks) if picks else run, updates, progress)


def curve(
    run: Run, measure: Literal["mistakes", "loss"], progress: Progress = no_progress
) -> tuple[Ints, Floats]:
    """Update numbers from 0 to the last, evenly spread, and the exact measure after each."""
    if not len(run.samples):  # A mean loss would be undefined.
        return np.zeros(1, dtype=np.int64), np.zeros(1)
    points = np.clip(
        _MOST_TERMS // (len(run.samples) * len(run.start.w) + 1), _FEWEST_POINTS, _MOST_POINTS
    )
    indices = np.linspace(0, run.updates, min(points, run.updates + 1)).round().astype(np.int64)
    values, loss = np.empty(len(indices)), loss_of(run.settings)
    for i, vector in enumerate(run.path(indices)):
        progress(i / len(indices))
        assessment = run.assess(Weights.from_vector(vector))
        values[i] = assessment.mistakes if measure == "mistakes" else loss.of(assessment)
    return indices, np.minimum(values, _HIGHEST)


def _has_reached(run: Run, updates: float) -> bool:
    return run.outcome is not None or run.updates >= updates


def _picked(run: Run, at: int, picks: Sequence[int]) -> Run:
    online = learner_of(run.settings).online
    if online is None or online.pick is None:
        raise InputError("Only the perceptrons that visit one sample at a time let you pick it.")
    picked: Run = online.pick(run, at, picks)
    return picked
