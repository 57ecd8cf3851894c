"""The RBF SVM, fitted again and drawn in each frame of a drag, beside scikit-learn's."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from sklearn.svm import SVC

from hyperplane_gui.model.datasets.examples import Recipe, generate
from hyperplane_gui.model.mapping import with_kernel
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, milliseconds


def _peer(scene):
    """A fit, and its scores on a grid of 300 × 300."""
    x, y, ticks = scene.inputs.x, scene.inputs.y, np.linspace(-4, 4, 300)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    svc = SVC(C=scene.settings.C, gamma=scene.settings.gamma)
    times = [milliseconds(lambda: svc.fit(x, y).decision_function(grid)) for _ in range(3)]
    return float(np.median(times))


def rows():
    scene = generate(Recipe("Moons", count=1_000, noise=0.5))
    scene = replace(scene, settings=replace(scene.settings, learner="svm"))
    hand = stage.open_hand(with_kernel(scene, "rbf", C=1.0))
    hand.do("to_end")
    hand.settle()
    # A support vector, so that each move changes the answer.
    scores = np.abs(hand.state.assessment.scores)
    start = hand.pixel(hand.data, hand.state.positions[np.abs(scores - 0.9).argmin()])
    fitted = []
    hand.store.changed.connect(lambda: fitted.append(hand.state.playhead))
    times = stage.drag(hand.data.viewport(), start, [hand.data, hand.weight])
    assert len({head.run for head in fitted if head}) > 0.9 * len(times), "it was not refitted"
    peer = _peer(hand.scene)
    yield Row.of(
        "RBF SVM, drag a sample", "1,000 noisy", times, peer=peer, least_ratio=30, limit=16
    )
    hand.context.open_tab("train")
    hand.settle()
    slider = hand.find("gamma_slider")
    middle = QPoint(slider.width() // 2, slider.height() // 2)
    times = stage.drag(slider, middle, [hand.data, hand.weight], count=40, reach=(25, 0))
    yield Row.of("RBF SVM, drag γ", "1,000 noisy", times, limit=16.7)
