"""The pocket: of the weights that a perceptron passes through, the first with fewest mistakes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.online_run import Best, OnlineRun

_FEW = 2_000
_SCORES_AT_ONCE = 1 << 17


def stride(samples: Samples) -> int:
    """The pocket tries every stride-th update: each one, unless there are many samples.

    A try scores all the samples, so trying every update would take time in proportion to m².
    """
    return 1 if len(samples) <= _FEW else len(samples) // 100


def pocketed(run: OnlineRun, tried: int, report: Callable[[], None]) -> OnlineRun:
    """`run` with its pocket brought up to date, given that it was so after `tried` updates."""
    if run.settings.learner != "pocket":
        return run
    bests = list(run.bests or [Best(0, run.assess(run.start).mistakes)])
    every = stride(run.samples)
    candidates = np.arange(tried - tried % every + every, run.updates + 1, every)
    if run.outcome:
        candidates = np.append(candidates, run.updates)
    at_once = max(1, _SCORES_AT_ONCE // max(len(run.samples), run.samples.features))
    for first in range(0, len(candidates), at_once):
        report()
        some = candidates[first : first + at_once]
        at_least = _clear_mistakes(run.samples, run.path(some))
        for i in np.flatnonzero(at_least < bests[-1].mistakes):
            if at_least[i] < bests[-1].mistakes:
                best = Best(int(some[i]), run.assess(run.at(int(some[i]))).mistakes)
                if best.mistakes < bests[-1].mistakes:
                    bests.append(best)
    return replace(run, bests=tuple(bests))


def _clear_mistakes(samples: Samples, path: Floats) -> Ints:
    """For each of the weights (k, n + 1), how many samples are wrong beyond doubt of a tie."""
    w, b = path[:, :-1], path[:, -1:]
    doubt = (
        2 * ROUNDING * (samples.largest_value * np.abs(w).sum(axis=1, keepdims=True) + np.abs(b))
    )
    signed_scores = w @ samples.x.T
    signed_scores += b
    signed_scores *= samples.y
    counts: Ints = np.count_nonzero(signed_scores < -doubt, axis=1)
    return counts
