"""The soft margin beside scikit-learn, a drag of C, and a run under the proof's plot."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from sklearn.svm import SVC

from hyperplane_gui import train
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, side_by_side

_FRAME_MS = 16.7
_MOST_FOR_THE_PEER = 10_000
"""Its time grows as the square of the number of samples."""


def rows(count):
    scene, data = stage.scene(count, True), described(count, True)
    if count <= _MOST_FOR_THE_PEER:
        x, y = scene.problem.x, scene.problem.y
        fit, peer = (
            partial(train, x, y, learner="svm", C=1),
            partial(SVC(kernel="linear").fit, x, y),
        )
        ours, theirs = side_by_side(fit, peer, repeats=3)
        yield Row("soft margin", data, ours, peer=theirs, least_ratio=2)

    settings = replace(scene.settings, learner="svm", C=1.0)
    hand = stage.open_hand(replace(scene, settings=settings), weight_shading="hinge_loss")
    hand.do("train_settings", "to_end")
    hand.settle()
    slider, panes = hand.find("C_slider"), (hand.data, hand.weight)
    start = QPoint(slider.width() // 3, slider.height() // 2)
    yield Row.of("drag C", data, stage.drag(slider, start, panes), limit=_FRAME_MS)
    hand.settle()
    start = hand.pixel(hand.weight, hand.scene.weights.w)
    yield Row.of("drag w, SVM", data, stage.drag(hand.weight, start, panes), limit=_FRAME_MS)
    hand.window.file_menu.abandon()

    scene = stage.scene(count, False)
    hand = stage.open_hand(scene.with_weights(scene.weights.scaled(0)), third_view="proof")
    hand.do("to_end")
    hand.settle()
    updates = hand.state.playhead.run.updates
    steps = [partial(hand.context.playback.go_to, k % updates) for k in range(stage.FRAMES)]
    times = stage.frames(steps, hand.find("third_pane"))
    yield Row.of("step, with the proof", described(count, False), times, limit=_FRAME_MS)
    hand.window.file_menu.abandon()
