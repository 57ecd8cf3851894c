"""Five classes: the learners beside scikit-learn, and drags in both panes."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Perceptron

from hyperplane_gui import train
from hyperplane_gui.maths.classes.samples import ClassSamples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.view.classes import class_points
from hyperplane_gui.ui.plots.classes.arrows import Arrows
from tests.benchmarks import stage
from tests.benchmarks.rows import Row, side_by_side

_CLASSES = 5


def data(count):
    """Overlapping clouds on a circle."""
    rng = np.random.default_rng(7)
    y = rng.integers(_CLASSES, size=count)
    angles = 2 * np.pi * y / _CLASSES
    return 3 * np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(size=(count, 2)), y


def rows():
    yield from _learners(*data(100_000))
    yield from _drags(*data(10_000))


def _learners(x, y):
    described = f"{len(y):,} samples, {_CLASSES} classes"
    ours, peer = side_by_side(
        partial(train, x, y, start="zero", ties="mistake", max_passes=10),
        partial(Perceptron(tol=None, shuffle=False, max_iter=10).fit, x, y),
    )
    yield Row("multiclass perceptron", described, ours, peer=peer, least_ratio=4)
    softmax = partial(train, x, y, learner="logistic")
    # Each solver stops at its default tolerance, at a loss a little above the one found here.
    solvers = ("lbfgs", "newton-cholesky", "newton-cg")
    models = [LogisticRegression(C=np.inf, solver=solver) for solver in solvers]
    timed = [side_by_side(softmax, partial(model.fit, x, y)) for model in models]
    ours, peer = min(timed, key=lambda pair: pair[1])
    yield Row("softmax", described, ours, peer=peer, least_ratio=2)


def _drags(x, y):
    samples = ClassSamples.labelled(x, y, tuple("abcde"))
    hand = stage.open_hand(opening_scene(samples, Names.plain(2)))
    start, history = hand.state, hand.store.history
    arrows = Arrows.of(start)
    tail, scale = arrows.frame(hand.data.current_viewport, hand.store.theme.sizes)
    handles = {
        "drag a class's point": (hand.weight, class_points(start)[1]),
        "drag a class's arrow": (hand.data, tail + scale * arrows.vectors(start.all_weights)[2]),
        "drag a sample": (hand.data, x[x[:, 0].argmax()]),
    }
    for name, (pane, point) in handles.items():
        hand.store.open(start, history)
        hand.settle()
        times = stage.drag(pane, hand.pixel(pane, point), (hand.data, hand.weight))
        assert hand.scene != start.scene, name
        yield Row.of(name, f"{len(y):,} samples, {_CLASSES} classes", times, limit=16)
