"""A perceptron's updates at about 8 bytes each, with the weights after any of them on demand."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

import numpy as np

from hyperplane_gui.maths.arrays import Floats, Ints
from hyperplane_gui.maths.training.arithmetic import Arithmetic
from hyperplane_gui.maths.training.loop import SPACING


@dataclass(frozen=True, eq=False)
class UpdateBlock:
    """Consecutive updates, at least one, that follow `updates_before` others."""

    updates_before: int
    visits_before: int
    entries: Ints
    """What is kept of each update: its sample, or more if `Arithmetic.entries` says so."""
    visits: Ints
    """The visit of each update, less `visits_before`."""
    checkpoints: Floats
    """The scaled weights before every SPACING-th update. The rest are summed again from these."""
    end: Floats | None = None
    """The scaled weights after its last update, if known, so that training goes on from there."""

    def first(self, k: int) -> "UpdateBlock":
        """Its first k updates, in arrays that hold on to no more memory than they need."""
        if k == len(self.entries):
            return self
        entries, visits = self.entries[:k], self.visits[:k]
        checkpoints = self.checkpoints[: -(-k // SPACING)]
        before = self.updates_before, self.visits_before
        return UpdateBlock(*before, entries.copy(), visits.copy(), checkpoints.copy())

    @property
    def nbytes(self) -> int:
        return self.entries.nbytes + self.visits.nbytes + self.checkpoints.nbytes


@dataclass(frozen=True, eq=False)
class UpdateLog:
    blocks: tuple[UpdateBlock, ...] = ()
    nbytes: int = 0
    _running_counts: dict[int, Ints] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.blocks[-1].updates_before + len(self.blocks[-1].entries) if self.blocks else 0

    def plus(self, block: UpdateBlock) -> "UpdateLog":
        return UpdateLog(
            (*self.blocks, block), self.nbytes + block.nbytes, dict(self._running_counts)
        )

    def first(self, k: int) -> "UpdateLog":
        """The history of only the first k updates."""
        if k == 0:
            return UpdateLog()
        index = self._index(k)
        last = self.blocks[index]
        blocks = (*self.blocks[:index], last.first(k - last.updates_before))
        return UpdateLog(blocks, sum(block.nbytes for block in blocks))

    def entries(self, done: int, until: int) -> Ints:
        """The entries of updates done + 1 to `until`."""
        if done == until:
            return np.zeros(0, dtype=np.int32)
        blocks = self.blocks[self._index(done + 1) : self._index(until) + 1]
        return np.concatenate(
            [b.entries[max(done - b.updates_before, 0) : until - b.updates_before] for b in blocks]
        )

    def visit_of(self, k: int) -> int:
        if k == 0:
            return 0
        block = self.blocks[self._index(k)]
        return block.visits_before + int(block.visits[k - 1 - block.updates_before])

    def updates_by(self, visit: int) -> int:
        """How many updates were made in the first `visit` visits."""
        index = bisect_right(self.blocks, visit - 1, key=attrgetter("visits_before"))
        if index == 0:
            return 0
        block = self.blocks[index - 1]
        return block.updates_before + bisect_right(block.visits.data, visit - block.visits_before)

    def scaled(self, indices: Ints, arithmetic: Arithmetic) -> Floats:
        """The scaled weights after each of these numbers of updates, all from 1, (k, n + 1)."""
        scaled = np.empty((len(indices), self.blocks[0].checkpoints.shape[1]))
        by_size = np.argsort(indices)
        wanted = indices[by_size].astype(np.int64)
        found = 0
        while found < len(wanted):
            block = self.blocks[self._index(int(wanted[found]))]
            checkpoint = (int(wanted[found]) - 1 - block.updates_before) // SPACING
            entries = block.entries[checkpoint * SPACING : (checkpoint + 1) * SPACING]
            done = block.updates_before + checkpoint * SPACING
            until = int(wanted.searchsorted(done + len(entries), side="right"))
            ahead = wanted[found:until] - done
            walk = arithmetic.walk(block.checkpoints[checkpoint], entries[: ahead[-1]])
            scaled[by_size[found:until]] = walk[ahead]
            found = until
        return scaled

    def stretches(self) -> Iterator[tuple[Floats, Ints, Ints]]:
        """Each checkpoint, with the entries and visits of the updates from it to the next."""
        for block in self.blocks:
            for first in range(0, len(block.entries), SPACING):
                stretch = slice(first, first + SPACING)
                visits = block.visits[stretch] + np.int64(block.visits_before)
                yield block.checkpoints[first // SPACING], block.entries[stretch], visits

    def counts(self, k: int, m: int) -> Ints:
        """How many of the first k updates were on each of the m samples."""
        # Running totals are remembered every so often, so that scrubbing does not recount it all.
        span = max(1 << 16, 4 * m)
        done = k - k % span
        for end in range(span * (len(self._running_counts) + 1), done + 1, span):
            self._running_counts[end] = self._counted(end - span, end, m).astype(np.int32)
        return self._counted(done, k, m)

    def _counted(self, done: int, until: int, m: int) -> Ints:
        earlier = self._running_counts.get(done, 0)
        return np.bincount(self.entries(done, until), minlength=m) + earlier

    def _index(self, k: int) -> int:
        """Which block holds update k."""
        return bisect_right(self.blocks, k - 1, key=attrgetter("updates_before")) - 1
