"""The learners that descend a loss or have a formula, beside scikit-learn, and a drag of λ."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge, SGDClassifier

from hyperplane_gui import train
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, described, side_by_side

_FRAME_MS = 16.7
_COUNT = 100_000
_PASSES = {"start": "zero", "ties": "mistake", "max_passes": 10}
_SMALL_STEPS = _PASSES | {"rate": 1e-6}
"""So that no pass repeats the one before, which would end the run early."""


def _sgd(loss, eta0=1e-6, **more):
    return SGDClassifier(
        loss, learning_rate="constant", eta0=eta0, shuffle=False, tol=None, max_iter=10, **more
    )


def rows():
    yield from _learners()
    for count in (30, 1_000, 100_000):
        yield from _gestures(count)


def _gestures(count):
    scene = stage.scene(count, True)
    scene = replace(scene, settings=replace(scene.settings, learner="logistic", l1=0.03))
    hand = stage.open_hand(scene, weight_shading="log_loss", third_view="losses")
    hand.do("train_settings", "to_end")
    hand.settle()
    slider, panes = hand.find("l1_slider"), (hand.data, hand.find("third_pane"), hand.weight)
    times = stage.drag(slider, QPoint(slider.width() // 3, slider.height() // 2), panes)
    yield Row.of("drag λ, with the losses", described(count, True), times, limit=_FRAME_MS)
    hand.settle()
    times = stage.drag(hand.weight, hand.pixel(hand.weight, hand.scene.weights.w), panes)
    yield Row.of("drag w, with λ and the losses", described(count, True), times, limit=_FRAME_MS)
    hand.window.file_menu.abandon()


def _learners():
    x, y = stage.data(_COUNT, True, 2)
    C = 1 / (_COUNT * 0.01)
    cases = [
        ("sgd", "log", _SMALL_STEPS, _sgd("log_loss", penalty=None)),
        ("sgd", "log, L2", _SMALL_STEPS | {"l2": 1e-4}, _sgd("log_loss")),
        ("sgd", "hinge, L2", _SMALL_STEPS | {"loss": "hinge", "l2": 1e-4}, _sgd("hinge")),
        ("sgd", "squared", _SMALL_STEPS | {"loss": "squared"}, _sgd("squared_error", penalty=None)),
        ("gd", "log", _PASSES, _sgd("log_loss", penalty=None)),
        ("averaged", "", _PASSES, _sgd("perceptron", 1, penalty=None, average=True)),
        ("logistic", "L2", {"l2": 0.01}, LogisticRegression(C=C)),
        ("logistic", "L1", {"l1": 0.01}, LogisticRegression(C=C, l1_ratio=1, solver="liblinear")),
        ("least-squares", "", {}, LinearRegression()),
        ("least-squares", "L2", {"l2": 0.01}, Ridge(1 / C)),
        ("least-squares", "L1", {"l1": 0.01}, Lasso(0.01)),
        ("lda", "", {}, LinearDiscriminantAnalysis()),
    ]
    for learner, kind, settings, model in cases:
        ours = partial(train, x, y, learner=learner, **settings)
        assert "max_passes" not in settings or ours().passes == 10
        ours, peer = side_by_side(ours, partial(model.fit, x, y))
        work = ", ".join(filter(None, (learner, kind)))
        yield Row(work, described(_COUNT, True), ours, peer=peer, least_ratio=2)
