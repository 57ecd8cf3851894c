"""Gestures beside the same gestures in a checkout of the first release, taken in turns."""

import json
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from tests.benchmarks.rows import Row, described

_ROUNDS = 2
_MEASURES = {"median": (0, 50), "p95": (0, 95), "processor": (1, 50)}
"""A clock and a percentile. The GUI thread's processor time is steadier on a busy machine."""
_WINDOW = """
import functools, gc, json, sys, time
from tests.benchmarks import stage
from tests.benchmarks.gestures import timed_gestures

gc.disable()
sys.setswitchinterval(0.0005)
stage.data = functools.partial(stage.data, seed=11)
hand = stage.open_hand(stage.scene(*json.loads(sys.argv[1])))
processor, wall = [], stage.milliseconds

def both(work):
    start = time.thread_time()
    elapsed = wall(work)
    processor.append(1000 * (time.thread_time() - start))
    return elapsed

stage.milliseconds = both
while True:
    for name, times in timed_gestures(hand):
        hand.settle()
        print(json.dumps([name, [times, processor]]), flush=True)
        processor.clear()
        if not sys.stdin.readline():
            sys.exit()
"""
"""Each checkout runs this with its own benchmarks. It waits for a line after each gesture."""


def rows(count, noisy, checkout):
    command = [sys.executable, "-B", "-c", _WINDOW, json.dumps([count, noisy])]
    ours, theirs = defaultdict(list), defaultdict(list)
    with ExitStack() as stack:
        windows = []
        for folder in Path(__file__).parents[2], checkout:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            window = subprocess.Popen(command, cwd=folder, text=True, **pipes)
            windows.append(stack.enter_context(window))
            first, _ = json.loads(window.stdout.readline())  # It only warms up.
        while len(ours[first]) < _ROUNDS:
            for window, found in zip(windows, (ours, theirs), strict=True):
                print(file=window.stdin, flush=True)
                name, times = json.loads(window.stdout.readline())
                found[name].append(times)
    data = described(count, noisy)
    for name in ours:
        for measure, (clock, share) in _MEASURES.items():
            mine, peer = (
                float(np.percentile(np.array(found[name])[:, clock], share))
                for found in (ours, theirs)
            )
            yield Row(f"{name}, {measure}", data, mine, peer=peer, least_ratio=2)
