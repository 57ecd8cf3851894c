"""A pane is a pyqtgraph plot that a script can add to and move."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QColor

MAGENTA = QColor("#ff00ff")


def dot(point):
    return pg.ScatterPlotItem([point[0]], [point[1]], size=9, brush=MAGENTA, pen=None)


@pytest.mark.parametrize("name", ["data_pane", "weight_pane"])
def test_an_added_item_shows_at_its_point_through_pan_and_zoom(hand, name):
    pane = hand.find(name)
    box = pane.current_viewport.box
    point = box.centre + 0.13 * box.size
    item = dot(point)
    pane.addItem(item)
    assert hand.colour(pane, point) == MAGENTA
    empty = box.centre + box.size * (-0.42, 0.45)
    for move in (
        lambda: hand.drag(pane, empty, empty + 0.1 * box.size * (1, -1)),
        lambda: hand.wheel(pane, box.centre, 2),
        lambda: hand.window.resize(1100, 800),
    ):
        before = hand.pixel(pane, point)
        move()
        hand.settle()
        assert hand.pixel(pane, point) != before
        assert hand.colour(pane, point) == MAGENTA
    pane.removeItem(item)
    assert hand.colour(pane, point) != MAGENTA


def test_a_change_of_an_item_repaints_the_pane(hand, qtbot):
    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    item, paints = dot((1, 1)), Paints()
    hand.data.addItem(item)
    hand.settle()
    hand.data.viewport().installEventFilter(paints)
    item.setData([2], [2])
    qtbot.waitUntil(lambda: paints.count > 0)
    assert hand.colour(hand.data, (2, 2)) == MAGENTA


def test_set_range_shows_that_range_with_equal_scales(hand):
    hand.data.setRange(xRange=(0, 2), yRange=(1, 2), padding=0)
    viewport = hand.data.current_viewport
    assert viewport.box[:2] == pytest.approx((0, 2))
    assert viewport.box.centre == pytest.approx((1, 1.5))
    assert viewport.per_pixel[0] == pytest.approx(viewport.per_pixel[1])
    assert np.ravel(hand.data.viewRange()) == pytest.approx(viewport.box)
    scene_point = hand.data.getViewBox().mapViewToScene(QPointF(0.5, 1.25))
    assert scene_point.toTuple() == pytest.approx(viewport.pixels(np.array([0.5, 1.25])), abs=0.6)
    hand.settle()
    hand.assert_freshly_drawn()


def test_setting_one_axis_zooms_both_unless_they_are_stretched(open_window):
    for stretch in (False, True):
        pane = open_window(stretch=stretch).data
        before = pane.current_viewport.box
        pane.setXRange(0, 1, padding=0)
        box = pane.current_viewport.box
        assert box[:2] == pytest.approx((0, 1))
        assert (box[2:] == pytest.approx(before[2:])) == stretch


def test_a_view_with_a_fixed_range_keeps_its_items_in_line(hand):
    hand.do("globe")
    hand.weight.setRange(xRange=(0, 9), yRange=(0, 9))
    assert np.ravel(hand.weight.viewRange()) == pytest.approx(hand.weight.current_viewport.box)
