"""Drags with the losses plot, a penalty, the score surface and held-out samples on show."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from hyperplane_gui.model import edits
from hyperplane_gui.model.held_out import without_share
from tests.benchmarks import stage
from tests.benchmarks.gestures import timed_gestures
from tests.benchmarks.rows import Row, described

_FRAME_MS = 16.7
_MOST_REFITTED = 1_000
"""With many more samples, the fit is left to a worker."""


def _drags(name, scene, **display):
    hand = stage.open_hand(scene, **display)
    gestures = timed_gestures(hand, ["drag the line", "drag a sample"])
    for verb, times in zip(("line", "sample"), gestures, strict=True):
        yield f"drag a {verb}, {name}", times[1]
    hand.window.file_menu.abandon()


def _penalties(scene):
    for name in ("l2", "l1"):
        scene = edits.set_settings(scene, learner="logistic", **{"l2": 0.0, name: 0.1})
        hand = stage.open_hand(scene, third_view="losses", weight_shading="log_loss")
        hand.do("train_settings", "to_end")
        hand.settle()
        slider = hand.find(f"{name}_slider")
        middle = QPoint(slider.width() // 2, slider.height() // 2)
        times = stage.drag(slider, middle, (hand.data, hand.weight), reach=(25, 0))
        yield f"drag the {name.upper()} λ, three panes", times
        hand.window.file_menu.abandon()


def rows(count):
    scene = stage.scene(count, True)
    split = replace(scene, dataset=without_share(scene.dataset, 0.25, seed=0))
    timed = [
        *_drags("losses plot", scene, third_view="losses"),
        *_drags("score surface", scene, third_view="surface"),
        *_drags("held out", split),
        *(_penalties(scene) if count <= _MOST_REFITTED else ()),
    ]
    return [Row.of(name, described(count, True), times, limit=_FRAME_MS) for name, times in timed]
