"""Gestures with the default overlays, beside plain pyqtgraph."""

from tests.benchmarks import stage
from tests.benchmarks.gestures import timed_gestures
from tests.benchmarks.rows import Row, described, peak_megabytes

_PEERS = {
    "drag the weight point": ("w", 10),
    "drag the normal": ("w", 10),
    "drag the line": ("b", 20),
    "drag the b rail": ("b", 20),
}


def rows(count, noisy):
    scene, data = stage.scene(count, noisy), described(count, noisy)
    hand = stage.open_hand(scene)
    limit = 8 if count <= 100_000 else 16
    found = [Row.of(name, data, times, limit=limit) for name, times in timed_gestures(hand)]
    memory = Row("peak memory", data, peak_megabytes(), limit=700, unit="MB")
    hand.window.hide()
    if count <= 100_000:
        from tests.benchmarks.peers import plain_pyqtgraph

        peer = plain_pyqtgraph(
            scene, hand.data.current_viewport.box, hand.weight.current_viewport.box
        )
        for row in found:
            if row.work in _PEERS:
                kind, ratio = _PEERS[row.work]
                row.peer, row.least_ratio = peer[kind], ratio if count == 100_000 else None
    return [*found, memory]
