"""Which sample each visit goes to. Visits count from 1, and m of them make a pass."""

from functools import cached_property, lru_cache, partial

import numpy as np

from hyperplane_gui.maths.arrays import Ints
from hyperplane_gui.maths.training.settings import Order

_VISITS_PER_SHUFFLE = 1 << 14
"""About how many visits are shuffled at once, so that short passes need no call each."""


class VisitOrder:
    """The order of one run. It caches the latest shuffled passes, which can be made again."""

    def __init__(self, kind: Order, m: int, seed: int) -> None:
        self.kind, self.m = kind, m
        passes = max(1, _VISITS_PER_SHUFFLE // max(m, 1))
        self._group_visits = passes * m
        self._shuffled_group = lru_cache(maxsize=2)(partial(_shuffled, m, passes, seed))

    def rows(self, done: int) -> Ints:
        """The orders (p, m) in force after `done` visits. Pass l, from 0, takes row l mod p."""
        if self.kind == "shuffle":
            return self._shuffled_group(done // self._group_visits)
        return self._unshuffled

    def lasts(self, done: int) -> float:
        """For how many more visits those orders hold."""
        return self._group_visits - done % self._group_visits if self.kind == "shuffle" else np.inf

    def position(self, done: int, last_update: int) -> int:
        """The place in the order after `done` visits, with the last update at that visit."""
        return (done - last_update if self.kind == "restart" else done) % self.m

    def sample(self, visit: int, last_update: int) -> int:
        return int(self._row(visit - 1)[self.position(visit - 1, last_update)])

    def samples(self, done: int, until: int, last_update: int) -> Ints:
        """The samples of visits done + 1 to `until`, with no update since visit `last_update`."""
        parts: list[Ints] = [np.zeros(0, np.uint32)]
        while done < until:
            parts.append(self._row(done)[self.position(done, last_update) :][: until - done])
            done += len(parts[-1])
        return np.concatenate(parts)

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

    @cached_property
    def _unshuffled(self) -> Ints:
        return _in_turn(self.m)[None]


def _in_turn(m: int) -> Ints:
    # Unsigned, so that the compiled loop omits its checks for a negative index.
    return np.arange(m, dtype=np.uint32)


def _shuffled(m: int, passes: int, seed: int, group: int) -> Ints:
    """The orders (passes, m) of one group of passes. Each group has a random stream of its own."""
    rows = np.tile(_in_turn(m), (passes, 1))
    return np.random.default_rng([seed, group]).permuted(rows, axis=1, out=rows)
