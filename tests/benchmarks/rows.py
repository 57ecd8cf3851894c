"""One line of the table, and the ways to time one."""

import importlib
import os
import resource
import sys
import time
from dataclasses import asdict, dataclass

import numpy as np

from hyperplane_gui.ui.core.interpreter import tuned_for_drawing

_LINE = "{:<34}{:>21}{:>12}{:>9}{:>9}{:>7}  {:<14}{}"
HEADER = _LINE.format("work", "data", "ours", "p95", "peer", "ratio", "target", "")


@dataclass
class Row:
    work: str
    data: str
    ours: float
    """The median."""
    p95: float | None = None
    peer: float | None = None
    least_ratio: float | None = None
    limit: float | None = None
    """What the 95th percentile, or else the median, must stay under."""
    unit: str = "ms"

    @classmethod
    def of(cls, work, data, times, **rest):
        return cls(work, data, float(np.median(times)), float(np.percentile(times, 95)), **rest)

    @property
    def ratio(self):
        return self.peer and self.peer / self.ours

    @property
    def met(self):
        checks = [self.ratio >= self.least_ratio] if self.least_ratio else []
        checks += [(self.p95 or self.ours) < self.limit] if self.limit else []
        return all(checks) if checks else None

    def as_dict(self):
        return asdict(self) | {"ratio": self.ratio, "met": self.met}

    def __str__(self):
        figures = [f"{value:.1f}" if value else "" for value in (self.p95, self.peer)]
        ratio = f"{self.ratio:.2f}" if self.ratio else ""
        target = [f"{self.least_ratio}×"] * bool(self.least_ratio)
        target += [f"<{self.limit} {self.unit}"] * bool(self.limit)
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        ours = f"{self.ours:.1f} {self.unit}"
        return _LINE.format(self.work, self.data, ours, *figures, ratio, " ".join(target), verdict)


def measure(part, *arguments):
    """The rows of one part, with the interpreter set as the app sets it."""
    with tuned_for_drawing():
        return list(importlib.import_module(f"tests.benchmarks.{part}").rows(*arguments))


def milliseconds(work):
    clock = getattr(time, os.environ.get("BENCHMARK_CLOCK", "perf_counter"))
    start = clock()
    work()
    return 1000 * (clock() - start)


def side_by_side(ours, peer, repeats=9):
    """The median times of two pieces of work, taken in turns after one run each to warm up."""
    times = [(milliseconds(ours), milliseconds(peer)) for _ in range(repeats + 1)]
    return np.median(times[1:], axis=0).tolist()


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def described(count, noisy):
    return f"{count:,} {'noisy' if noisy else 'separable'}"
