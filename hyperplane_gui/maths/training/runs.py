"""Begin a run and take it further, whichever the learner."""

import math
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from hyperplane_gui.errors import InputError, Progress, no_progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training import batch_run, perceptron
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.batch_run import BatchRun
from hyperplane_gui.maths.training.checks import check, check_start
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import Outcome, Run, require_between
from hyperplane_gui.maths.training.settings import BY_SAMPLE, Settings

__all__ = ["begin", "check", "extend", "is_quick", "pick", "replay", "start_weights"]


def start_weights(settings: Settings, on_screen: Weights) -> Weights:
    """The weights that `settings.start` stands for."""
    features = len(on_screen.w)
    check(settings, features)
    if isinstance(settings.start, Weights):
        return settings.start
    if settings.start == "zero":
        return Weights.zero(features)
    start = on_screen
    if settings.start == "random":
        hundredths = np.random.default_rng(settings.seed).integers(-100, 101, features + 1)
        start = Weights.from_vector(hundredths / 100)
    return start if settings.bias else start.replaced({features: 0.0})


def begin(samples: Samples, settings: Settings, start: Weights) -> Run:
    """A run with no updates yet."""
    check(settings, samples.features)
    check_start(start, samples.features, settings.bias)
    outcome: Outcome | None = None if len(samples) else "converged"
    if settings.learner in BY_SAMPLE:
        arithmetic = cache(partial(Arithmetic.of, samples, settings, start))
        return OnlineRun(samples, settings, start, outcome, arithmetic=arithmetic)
    return BatchRun(samples, settings, start, outcome, held=start.vector[None])


def extend(run: Run, updates: int | None = None, progress: Progress = no_progress) -> Run:
    """`run` with at least that many updates in all, unless it ends first. None is to its end."""
    goal = math.inf if updates is None else updates
    if run.outcome or run.updates >= goal:
        return run
    if isinstance(run, BatchRun):
        return batch_run.extend(run, goal, progress)
    return perceptron.extend(_by_sample(run), goal, progress)


def is_quick(run: Run, updates: int | None) -> bool:
    """Whether that `extend` is sure to take under about 10 ms, and to import nothing heavy."""
    goal = math.inf if updates is None else updates
    if run.outcome or run.updates >= goal:
        return True
    if isinstance(run, BatchRun):
        return batch_run.is_quick(run, goal)
    return perceptron.is_quick(_by_sample(run), goal)


def pick(run: Run, at: int, sample: int) -> Run:
    """The first `at` updates of `run`, then one on `sample`, which must be a mistake."""
    require_between(0, run.updates, "update", at)
    return perceptron.pick(_by_sample(run), at, [sample])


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
    if picks:
        run = perceptron.pick(_by_sample(run), 0, picks)
    return extend(run, updates, progress)


def _by_sample(run: Run) -> OnlineRun:
    if not isinstance(run, OnlineRun):
        raise InputError("Only the perceptron and the pocket update on one sample at a time.")
    return run
