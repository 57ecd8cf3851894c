"""Follow a written path with a perceptron, right or faulty, for as long as the two agree."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.arrays import Bools, Floats, Ints
from hyperplane_gui.maths.classifier.hyperplane import Ties, Weights, is_mistake
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.training.order import VisitOrder
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Order

_NOISE = 1e-12
"""Below this share of its terms' size, a sum of many updates is 0 by hand."""
_MOST_UNSEEN = 50
"""How many updates in a row may be too small to show in the path."""
_FIRST_BLOCK = 64

Gains = tuple[tuple[int, int], tuple[int, int]]
"""The multiple of η·x that a sample adds: for −1 and for +1, when it is right and when wrong."""


@dataclass(frozen=True)
class Rule:
    """A perceptron. With the defaults it is the textbook's."""

    rate: float
    bias_rate: float
    ties: Ties | Literal["never"]
    order: Order | Literal["backwards", "any"]
    max_passes: int
    seed: int
    gains: Gains = ((0, -1), (0, 1))
    exact: bool = True
    """Whether a score that is 0 by hand is a tie, whatever floating point makes of it."""


class WrittenPath(NamedTuple):
    rows: Floats
    """The start, then (w, b) after each change, (k + 1, n + 1)."""
    allowances: Floats


@dataclass
class Agreement:
    """How far a rule makes the path."""

    samples: list[int] = field(default_factory=list)
    """The sample behind each change that agrees."""
    updates: int = 0
    """How many updates that took. One that is lost in the rounding makes no change."""
    passes: int = 0
    following: Step | None = None
    """The rule's next update, which the path lacks. None if it makes no more."""


def follow(samples: Samples, path: WrittenPath, rule: Rule, progress: Progress) -> Agreement:
    """How far `rule` makes `path`.

    By hand one may round only what one writes down, or go on from the rounded weights. Both are
    tried, and the one that agrees further is taken.
    """
    found = _Follower(samples, path, rule, carries=False).follow(progress)
    if len(found.samples) == len(path.rows) - 1 and not found.following:
        return found
    carried = _Follower(samples, path, rule, carries=True).follow(progress)
    return max(found, carried, key=lambda one: (len(one.samples), not one.following))


class _Follower:
    def __init__(self, samples: Samples, path: WrittenPath, rule: Rule, carries: bool) -> None:
        self._samples, self._path, self._rule, self._carries = samples, path, rule, carries
        kind: Order = "cyclic" if rule.order in ("backwards", "any") else rule.order
        self._order = VisitOrder(kind, len(samples), rule.seed)
        self._gains = np.array(rule.gains).ravel()
        self._rates = np.append(np.full(samples.features, rule.rate), rule.bias_rate)
        self._weights, self._largest = path.rows[0], np.abs(path.rows[0])
        self._visit = 0

    def follow(self, progress: Progress) -> Agreement:
        found, rows, unseen = Agreement(), self._path.rows, 0
        while update := self._next_update(row := len(found.samples) + 1):
            sample, score, after = update
            pass_number = -(-self._visit // len(self._samples))
            if row < len(rows) and self._fits(after, row):
                found.samples.append(sample)
                unseen = 0
            elif unseen < _MOST_UNSEEN and self._fits(after, row - 1):
                unseen += 1
            else:
                ends = map(Weights.from_vector, (self._weights, after))
                found.following = Step(found.updates + 1, pass_number, sample, score, *ends)
                break
            found.updates, found.passes = found.updates + 1, pass_number
            self._weights = rows[len(found.samples)] if self._carries else after
            self._largest = np.maximum(self._largest, np.abs(after))
            if found.updates % 256 == 0:
                progress(row / len(rows))
        return found

    def _fits(self, weights: Floats, row: int) -> Bools:
        """Whether `weights` (…, n + 1) may have been written as that row."""
        gap = np.abs(weights - self._path.rows[row]) - _NOISE * self._largest
        fits: Bools = (gap <= self._path.allowances[row]).all(axis=-1)
        return fits

    def _next_update(self, row: int) -> tuple[int, float, Floats] | None:
        """Its sample, that sample's score and the new weights. In any order, it aims at `row`."""
        rule, m, last = self._rule, len(self._samples), self._visit
        if rule.order == "any":
            return self._update_towards(row) if row < len(self._path.rows) else None
        # What is left of this pass and one more hold every sample.
        done, end, block = last, min(last + 2 * m, rule.max_passes * m), _FIRST_BLOCK
        while done < end:
            until = min(done + block, end)
            visited = self._order.samples(done, until, last)
            visited = m - 1 - visited if rule.order == "backwards" else visited
            scores, gains = self._scores_and_gains(visited)
            if len(first := np.flatnonzero(gains)[:1]):
                self._visit = done + int(first[0]) + 1
                after = self._after(visited[first], gains[first])[0]
                return int(visited[first[0]]), float(scores[first[0]]), after
            done, block = until, 4 * block
        return None

    def _update_towards(self, row: int) -> tuple[int, float, Floats] | None:
        """One on any mistake that gives that row. The change of w₁ tells which samples to try."""
        samples, changes = self._by_first_change
        wanted = self._path.rows[row, 0] - self._weights[0]
        allowed = self._path.allowances[row, 0] + 2 * _NOISE * self._largest[0]
        low, high = np.searchsorted(
            changes, np.nextafter([wanted - allowed, wanted + allowed], [-np.inf, np.inf])
        )
        scores, gains = self._scores_and_gains(tried := samples[low:high])
        after = self._after(tried, gains)
        fits = np.flatnonzero(self._fits(after, row) & (gains != 0))
        if not len(fits):
            return None
        best = fits[np.abs(after[fits] - self._path.rows[row]).sum(axis=1).argmin()]
        return int(tried[best]), float(scores[best]), after[best]

    @cached_property
    def _by_first_change(self) -> tuple[Ints, Floats]:
        changes = self._rule.rate * self._samples.y * self._samples.x[:, 0]
        order = np.argsort(changes, kind="stable")
        return order, changes[order]

    def _scores_and_gains(self, visited: Ints) -> tuple[Floats, Ints]:
        x, y, rule = self._samples.x[visited], self._samples.y[visited], self._rule
        if rule.exact:
            scores = x @ self._weights[:-1] + self._weights[-1]
            size = np.abs(x) @ self._largest[:-1] + self._largest[-1]
            scores[np.abs(scores) <= _NOISE * size] = 0.0
        else:
            scores = (x * self._weights[:-1]).sum(axis=1) + self._weights[-1]
        wrong = scores * y < 0 if rule.ties == "never" else is_mistake(scores, y, rule.ties)
        return scores, self._gains[y + 1 + wrong]

    def _after(self, visited: Ints, gains: Ints) -> Floats:
        steps = np.ones((len(visited), len(self._weights)))
        steps[:, :-1] = self._samples.x[visited]
        after: Floats = self._weights + gains[:, None] * self._rates * steps
        if self._rule.exact:
            after[np.abs(after) <= _NOISE * self._largest] = 0.0
        return after
