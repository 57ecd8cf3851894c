"""From a change of b until the exact map of each measure is on screen."""

from functools import partial
from typing import get_args

import numpy as np

from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.ui.core.jobs import Job
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, milliseconds


def rows(count):
    hand = stage.open_hand(stage.scene(count, True))

    def move(b):
        weights = hand.scene.weights.replaced({2: b})
        hand.store.edit(hand.scene.with_weights(weights), "set b")
        hand.weight.viewport().repaint()
        jobs = hand.weight.findChildren(Job)
        assert any(job.busy for job in jobs), "no exact map was asked for"
        hand.qtbot.waitUntil(lambda: not any(job.busy for job in jobs))
        hand.weight.viewport().repaint()

    for measure in get_args(Measure):
        hand.store.show(weight_shading=measure)
        hand.settle()
        times = [milliseconds(partial(move, b)) for b in (-0.3, -0.7, -1.1)]
        yield Row(
            f"exact map: {measure}", described(count, True), float(np.median(times)), limit=300
        )
    hand.window.file_menu.abandon()
