"""Gestures with every overlay on, beside a matplotlib redraw."""

from hyperplane_gui.model.view.overlays import OVERLAYS
from tests.benchmarks import stage
from tests.benchmarks.gestures import timed_gestures
from tests.benchmarks.peers import matplotlib_redraw
from tests.benchmarks.rows import Row, described


def rows(count, noisy):
    scene = stage.scene(count, noisy)
    hand = stage.open_hand(scene, overlays=frozenset(OVERLAYS), data_shading="probability")
    peer = matplotlib_redraw(
        scene, hand.data.current_viewport.box, hand.weight.current_viewport.box
    )
    for name, times in timed_gestures(hand):
        data = described(count, noisy)
        yield Row.of(f"{name}, all on", data, times, peer=peer, least_ratio=5, limit=16)
