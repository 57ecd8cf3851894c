"""Among many samples, the map and the cloud keep their picture while one sample is dragged."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model import edits
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.ui.plots.engine.marks import Raster
from tests.hand import LEFT, PLAIN


def holding_a_sample(hand, count):
    """Opens noisy data and presses on a sample. Returns its pixel."""
    rng = np.random.default_rng(count)
    x = rng.normal(size=(count, 2))
    y = np.where(x.sum(axis=1) + rng.normal(size=count) > 0, 1, -1)
    scene = opening_scene(Samples.of(x, y), Names.plain(2), Weights.of([1.2, 0.4], -0.5))
    hand.store.edit(scene, "other data")
    hand.settle()
    start = hand.pixel(hand.data, x[np.argmin(x @ scene.weights.w)])
    QTest.mousePress(hand.data.viewport(), LEFT, PLAIN, start)
    hand.settle()
    return start


def pictures(hand):
    layers = (hand.weight, "shading"), (hand.data, "cloud"), (hand.data, "cloud_mistakes")
    return [mark for pane, name in layers for mark in hand.drawn(pane, name, Raster)]


@pytest.mark.parametrize(("count", "waiting"), [(100, 0), (600, 1), (2500, 3)])
def test_they_wait_for_it_to_rest_and_are_then_exact(hand, count, waiting):
    start = holding_a_sample(hand, count)
    for step in (150, 160):
        before, scene = pictures(hand), hand.scene
        for part in (step - 5, step):
            QTest.mouseMove(hand.data.viewport(), start + QPoint(part, 0))
            assert len(set(before) & set(pictures(hand))) == waiting
        assert hand.scene != scene
        if step == 160:
            QTest.mouseRelease(hand.data.viewport(), LEFT, PLAIN, start + QPoint(step, 0))
        hand.settle()
        assert not set(before) & set(pictures(hand))
        hand.assert_freshly_drawn()


def test_they_do_not_wait_if_the_boundary_moves_too(hand):
    start = holding_a_sample(hand, 2500)
    QTest.mouseMove(hand.data.viewport(), start + QPoint(30, 0))
    before = pictures(hand)
    hand.store.drag(edits.set_weight(hand.scene, 2, 0.7), "refit")
    _, cloud, _ = before
    assert set(before) & set(pictures(hand)) == {cloud}
    QTest.mouseRelease(hand.data.viewport(), LEFT, PLAIN, start + QPoint(30, 0))
