"""Playback for a very long time, in which memory must not grow."""

import gc

from PySide6.QtCore import QTimer

from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, peak_megabytes

_COUNT = 30
_WARM_UP = 0.1
"""The share of the frames in which caches fill."""


def rows(frames=100_000):
    hand = stage.open_hand(stage.scene(_COUNT, noisy=True))
    hand.window.resize(640, 400)
    hand.store.set(speed=60.0)
    playback, app = hand.context.playback, stage.application()
    playback.findChild(QTimer).blockSignals(True)

    def play(count):
        for _ in range(count):
            if not hand.state.playing:
                playback.toggle()
            playback.tick(1 / 60)
            app.processEvents()
        gc.collect()
        return peak_megabytes()

    paints, warm_up = stage.Paints(hand.weight), round(_WARM_UP * frames)
    before = play(warm_up)
    growth = play(frames - warm_up) - before
    assert paints.count >= frames / 2, "playback painted nothing"
    work = f"memory growth, {frames:,} frames"
    return [Row(work, described(_COUNT, True), growth, limit=20, unit="MB")]
