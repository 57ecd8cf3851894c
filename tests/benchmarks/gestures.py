"""Each gesture of the window, as frame times."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QTimer

from hyperplane_gui.model import edits
from hyperplane_gui.ui.plots.engine.pane import Pane
from hyperplane_gui.ui.plots.weights.slice.rail import rail_pixel
from tests.benchmarks import stage


def timed_gestures(hand, names=()):
    """Yields each gesture's name and frame times. Every one begins from the same state."""
    start, panes = hand.state, (hand.data, hand.weight)
    history = hand.store.history
    x, weights = start.scene.problem.x, start.scene.weights

    def drag(pane, point, **how):
        return stage.drag(pane, hand.pixel(pane, point), panes, **how)

    def rail():
        pixel = rail_pixel(
            hand.weight.current_viewport, hand.store.theme.sizes, weights.b / start.limits.b
        )
        return drag(hand.weight, hand.weight.current_viewport.points(pixel), reach=(0, 60))

    def hover():
        pixels = [hand.pixel(hand.data, x[i % len(x)]) for i in range(stage.FRAMES)]
        return stage.frames([partial(stage.move, hand.data, p) for p in pixels], *panes)

    def pan(pane):
        # Where no handle is: the row of ticks.
        below = QPoint(pane.width() // 2, round(pane.current_viewport.rect.bottom()) + 8)
        return stage.drag(pane, below, panes)

    def zoom(pane):
        notches = [1 if step // 4 % 2 else -1 for step in range(stage.FRAMES)]
        return stage.frames(
            [partial(hand.wheel, pane, pane.current_viewport.box.centre, n) for n in notches],
            *panes,
        )

    def train():
        # A small rate gives a long run on separable data too.
        hand.store.edit(edits.set_settings(hand.scene, rate=1e-4), "settings")
        hand.do("step")
        hand.settle()

    def play():
        train()
        hand.store.set(speed=8.0)
        hand.do("play")
        # The frames are ticked from here, so the timer must not tick them too.
        hand.context.playback.findChild(QTimer).blockSignals(True)
        return stage.frames([partial(hand.context.playback.tick, 1 / 60)] * stage.FRAMES, *panes)

    def scrub():
        train()
        timeline = hand.window.training_bar.findChild(Pane)
        return stage.drag(timeline, timeline.rect().center(), panes, reach=(100, 0))

    def turn():
        hand.store.show(weight_view="globe")
        hand.settle()
        corner = hand.weight.current_viewport.rect.bottomRight().toPoint() - QPoint(20, 20)
        return stage.drag(hand.weight, corner, panes)

    foot, _, tip, _ = hand.normal
    gestures = {
        "drag the weight point": lambda: drag(hand.weight, weights.w),
        "drag the normal": lambda: drag(hand.data, tip),
        "drag the line": lambda: drag(hand.data, foot),
        "drag the b rail": rail,
        "drag a sample": lambda: drag(hand.data, x[np.argmin(x @ weights.w)]),
        "hover": hover,
        "pan data space": lambda: pan(hand.data),
        "pan weight space": lambda: pan(hand.weight),
        "zoom data space": lambda: zoom(hand.data),
        "zoom weight space": lambda: zoom(hand.weight),
        "play": play,
        "scrub": scrub,
        "turn the globe": turn,
    }
    for name in names or gestures:
        yield name, gestures[name]()
        hand.store.open(start, history)
        hand.settle()
