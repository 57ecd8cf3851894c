"""The averaged perceptron: its answer is the mean of the weights after every visit."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import ClassVar

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Floats
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners import perceptron_captions
from hyperplane_gui.maths.learners.captions import Caption, effort_phrase, mistakes_phrase
from hyperplane_gui.maths.learners.learner import Learner, Online
from hyperplane_gui.maths.learners.perceptron import perceptron_loss
from hyperplane_gui.maths.notation import count
from hyperplane_gui.maths.training import perceptron
from hyperplane_gui.maths.training.online_run import OnlineRun
from hyperplane_gui.maths.training.update_log import UpdateBlock


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AveragedRun(OnlineRun):
    """An update at visit v is missing from v − 1 of the T weights that are averaged.

    So their mean is the last weights less Σ (v − 1)·y·(x, 1) · η/T. That sum is the *lag*.
    """

    stops_at_cycle: ClassVar[bool] = False
    lags: tuple[Floats, ...] = ()
    """The lag of all the updates up to the end of each block of the log."""

    @property
    def averaged_visits(self) -> int:
        """Once it has converged the weights stay put, so the passes that are left need no work."""
        every_pass = int(self.settings.max_passes) * len(self.samples)
        return every_pass if self.outcome == "converged" else self.visits

    def average(self, k: int) -> Weights:
        return self._mean(k, self.visit_of(k))

    @cached_property
    def weights(self) -> Weights:
        return self._mean(self.updates, self.averaged_visits)

    def _mean(self, k: int, visits: int) -> Weights:
        """The mean over that many visits, in which k updates were made."""
        if k == 0:
            return self.start
        index = bisect_left(self.log.blocks, k, key=attrgetter("updates_before")) - 1
        block = self.log.blocks[index]
        lag = self.lags[index]
        if (done := k - block.updates_before) < len(block.entries):
            lag = _lag(self, block.first(done)) + (self.lags[index - 1] if index else 0.0)
        return Weights.from_vector(self.at(k).vector - lag * (1 / visits) * self.rate)


def _lag(run: AveragedRun, block: UpdateBlock) -> Floats:
    rows = block.entries.astype(np.intp)
    signed = (block.visits + (block.visits_before - 1.0)) * run.samples.y.take(rows)
    b = signed.sum() if run.settings.bias else 0.0
    return np.append(signed @ run.samples.x.take(rows, axis=0), b)


def _with_lags(run: AveragedRun) -> AveragedRun:
    lags = list(run.lags)
    for block in run.log.blocks[len(lags) :]:
        lags.append(_lag(run, block) + (lags[-1] if lags else 0.0))
    return replace(run, lags=tuple(lags))


def _extend(run: AveragedRun, updates: float, progress: Progress) -> AveragedRun:
    return perceptron.extend(run, updates, progress, lambda run, before, report: _with_lags(run))


def _pick(run: AveragedRun, at: int, picks: Sequence[int]) -> AveragedRun:
    return _with_lags(replace(perceptron.pick(run, at, picks), lags=()))


def _verdict(run: AveragedRun, separability: object) -> Caption:
    visits = count(run.averaged_visits, "visit")
    headline = f"The mean of the weights over {visits} makes {mistakes_phrase(run, run.weights)}."
    if run.outcome == "converged":
        how = f"The perceptron converged after {effort_phrase(run)}, and then stayed put."
        return Caption(headline, (how,))
    last = f"Its last weights make {mistakes_phrase(run, run.at(run.updates))}."
    return Caption(headline, (f"The perceptron was stopped after {effort_phrase(run)}.", last))


LEARNER = Learner[AveragedRun](
    key="averaged",
    title="Averaged perceptron",
    short_title="Averaged",
    options=frozenset({"start", "rate", "ties", "order", "max_passes"}),
    loss=perceptron_loss,
    begin=AveragedRun.begin,
    extend=_extend,
    is_quick=perceptron.is_quick,
    online=Online(_pick, perceptron_captions.visit_caption),
    rule=lambda settings: "It updates as the perceptron does, and answers with the mean weights.",
    update_caption=perceptron_captions.update_caption,
    verdict=_verdict,
    answer_name=lambda run, title: title,
    colour="averaged",
)
