"""Gestures at 200 % scaling, as on most laptops. It needs a display of 2880×1800."""

import os

from tests.benchmarks import stage
from tests.benchmarks.gestures import timed_gestures
from tests.benchmarks.rows import Row, described


def rows(count, noisy):
    os.environ["QT_SCALE_FACTOR"] = "2"
    for name, times in timed_gestures(stage.open_hand(stage.scene(count, noisy))):
        yield Row.of(f"{name}, 200 %", described(count, noisy), times, limit=16)
