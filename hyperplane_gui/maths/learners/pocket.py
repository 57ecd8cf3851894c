"""The pocket: of the weights that a perceptron passes through, the first with fewest mistakes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import ROUNDING, Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.learners import perceptron_captions
from hyperplane_gui.maths.learners.captions import Caption, mistakes_phrase
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.learners.perceptron import perceptron_loss
from hyperplane_gui.maths.training import perceptron
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.run import Run, Step

if TYPE_CHECKING:
    from hyperplane_gui.maths.separability.decision import Separability

_FEW_SAMPLES = 2_000
_SCORES_AT_ONCE = 1 << 17
_QUICK_TRIES = 500


class Best(NamedTuple):
    """An update whose weights went into the pocket."""

    update: int
    mistakes: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PocketRun(OnlineRun):
    bests: tuple[Best, ...] = ()

    def pocket(self, k: int) -> Weights:
        index = bisect_right(self.bests, k, key=attrgetter("update"))
        return self.at(self.bests[index - 1].update) if index else self.start


def _extend(run: PocketRun, updates: float, progress: Progress) -> PocketRun:
    return perceptron.extend(run, updates, progress, _with_bests)


def _is_quick(run: PocketRun, updates: float) -> bool:
    tries = min(updates - run.updates, perceptron.most_visits(run, updates))
    return tries <= _QUICK_TRIES and perceptron.is_quick(run, updates, tries * len(run.samples))


def _pick(run: PocketRun, at: int, picks: Sequence[int]) -> PocketRun:
    kept = replace(run, bests=tuple(best for best in run.bests if best.update <= at))
    return _with_bests(perceptron.pick(kept, at, picks), at, lambda: None)


def _stride(samples: Samples) -> int:
    """The pocket tries every stride-th update: each one, unless there are many samples.

    A try scores all the samples, so trying every update would take time in proportion to m².
    """
    return 1 if len(samples) <= _FEW_SAMPLES else len(samples) // 100


def _with_bests(run: PocketRun, tried: int, report: Callable[[], None]) -> PocketRun:
    """`run` with its pocket brought up to date, given that it was so after `tried` updates."""
    bests = improvements(run, run.bests, tried, _stride(run.samples), report)
    return replace(run, bests=bests)


def improvements(
    run: Run, known: Sequence[Best], tried: int, every: int, report: Callable[[], None]
) -> tuple[Best, ...]:
    """The updates that make fewer mistakes than any before them, trying one in `every`.

    Those among the first `tried` updates are `known`.
    """
    bests = list(known or [Best(0, run.assess(run.start).mistakes)])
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
    return tuple(bests)


def _clear_mistakes(samples: Samples, path: Floats) -> Ints:
    """For each of the weights (k, n + 1), how many samples are wrong by more than any tie."""
    w, b = path[:, :-1], path[:, -1:]
    largest = samples.largest_value + samples.centring_error_scale
    tolerance = 2 * ROUNDING * (np.abs(w) @ largest[:, None] + np.abs(b))
    signed_scores = w @ samples.x.T
    signed_scores += b
    signed_scores *= samples.y.astype(np.float64)
    # Counting bits is several times as quick as count_nonzero along an axis.
    counts: Ints = np.bitwise_count(np.packbits(signed_scores < -tolerance, axis=1)).sum(axis=1)
    return counts


def _update_caption(run: PocketRun, step: Step) -> Caption:
    caption = perceptron_captions.update_caption(run, step)
    if run.pocket(step.number) == run.pocket(step.number - 1):
        return caption
    return caption._replace(headline=f"{caption.headline} The result goes in the pocket.")


def _verdict(run: PocketRun, separability: "Separability | None") -> Caption:
    every = _stride(run.samples)
    tried = "" if every == 1 else f" (one update in {every:,} is tried)"
    answer = f"The pocket's best weights make {mistakes_phrase(run, run.weights)}{tried}."
    return perceptron_captions.verdict(run, separability, answer)


LEARNER = Learner[PocketRun](
    key="pocket",
    title="Pocket perceptron",
    short_title="Pocket",
    options=frozenset({"start", "rate", "ties", "order", "max_passes"}),
    loss=perceptron_loss,
    begin=PocketRun.begin,
    extend=_extend,
    is_quick=_is_quick,
    online=Online(_pick, perceptron_captions.visit_caption),
    mistake_driven=True,
    rule=lambda settings: "It updates as the perceptron does, and keeps the best weights so far.",
    update_caption=_update_caption,
    verdict=_verdict,
    verdict_quotes=perceptron_captions.verdict_quotes,
    colour="pocket",
)
