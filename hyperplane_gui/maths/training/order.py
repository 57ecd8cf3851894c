"""Which sample each visit goes to. Visits count from 1, and m of them make a pass."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.training.settings import Order

_DEAL = 1 << 14
"""About how many visits are shuffled at once, so that short passes need no call each."""


@dataclass(frozen=True)
class VisitOrder:
    kind: Order
    m: int
    seed: int

    def rows(self, done: int) -> Ints:
        """The orders (p, m) in force after `done` visits. Pass l, from 0, takes row l mod p."""
        if self.kind == "shuffle":
            return _shuffled(self.m, self._passes_a_deal, self.seed, done // self._deal)
        return _in_turn(self.m)

    def lasts(self, done: int) -> float:
        """For how many more visits those orders hold."""
        return self._deal - done % self._deal if self.kind == "shuffle" else np.inf

    def position(self, done: int, last_update: int) -> int:
        """The place in the order after `done` visits, with the last update at that visit."""
        return (done - last_update if self.kind == "restart" else done) % self.m

    def sample(self, visit: int, last_update: int) -> int:
        return int(self._row(visit - 1)[self.position(visit - 1, last_update)])

    def next_visit(self, sample: int, last_update: int) -> int:
        """The first visit to `sample` after the update at visit `last_update`."""
        if self.kind == "restart":
            return last_update + sample + 1
        done = last_update - last_update % self.m
        while (visit := done + self._place(sample, done) + 1) <= last_update:
            done += self.m
        return visit

    def _place(self, sample: int, done: int) -> int:
        return int(np.argmax(self._row(done) == sample)) if self.kind == "shuffle" else sample

    def _row(self, done: int) -> Ints:
        rows = self.rows(done)
        row: Ints = rows[done // self.m % len(rows)]
        return row

    @property
    def _passes_a_deal(self) -> int:
        return max(1, _DEAL // self.m)

    @property
    def _deal(self) -> int:
        return self._passes_a_deal * self.m


@lru_cache(maxsize=1)
def _in_turn(m: int) -> Ints:
    # Unsigned, which spares the compiled loop its checks for an index from the end.
    return np.arange(m, dtype=np.uint32)[None]


@lru_cache(maxsize=2)
def _shuffled(m: int, passes: int, seed: int, deal: int) -> Ints:
    rows = np.tile(_in_turn(m), (passes, 1))
    return np.random.default_rng([seed, deal]).permuted(rows, axis=1, out=rows)
