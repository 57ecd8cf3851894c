"""Drags under a map of degree 6, with all three panes on show."""

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.datasets.examples import Recipe, generate
from hyperplane_gui.model.mapping import with_terms
from tests.benchmarks import stage
from tests.benchmarks.rows import Row


def rows(count):
    w = np.random.default_rng(0).normal(0, 0.001, 27)
    w[[2, 4]] = -1.0
    scene = with_terms(generate(Recipe("Rings", count, noise=0.3)), "poly6")
    hand = stage.open_hand(scene.with_weights(Weights.of(w, 4.0)), third_view="feature_edge_on")
    start, history, third = hand.state, hand.store.history, hand.find("third_pane")
    x = scene.dataset.x
    gestures = {
        "drag the curve": (hand.data, start.score_field.level(0.0, start.display.data_range)[0][0]),
        "drag the plane": (third, (third.current_viewport.box.centre[0], 0.0)),
        "drag the weight point": (hand.weight, w[:2]),
        "drag a sample": (hand.data, x[np.hypot(*x.T).argmax()]),
    }
    found = []
    for name, (pane, point) in gestures.items():
        times = stage.drag(pane, hand.pixel(pane, point), (hand.data, third, hand.weight))
        assert hand.scene is not start.scene, name
        found.append(Row.of(name, f"{count:,} samples, poly6", times, limit=16))
        hand.store.open(start, history)
        hand.settle()
    return found
