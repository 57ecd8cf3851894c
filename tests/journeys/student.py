"""How a student with only a mouse does each task of the built-in lessons."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hyperplane_gui.maths.geometry.lines import nearest_points
from hyperplane_gui.model.view.box import projection_of
from hyperplane_gui.model.view.globe import camera_of
from hyperplane_gui.ui.plots.charts.sigmoid import knob_positions
from hyperplane_gui.ui.plots.weights.slice.rail import rail_pixel
from tests.hand import LEFT, PLAIN


def slide(*through):
    def act(hand):
        foot, line = hand.normal.foot, hand.state.plane.line(hand.state.weights)
        offset = through - nearest_points(line[:, None], np.array(through, float))[0]
        hand.drag(hand.data, foot, foot + offset)

    return act


def turn(*towards):
    def act(hand):
        foot, _, tip, _ = hand.normal
        reach = np.hypot(*(tip - foot)) / np.hypot(*towards)
        hand.drag(hand.data, tip, foot + reach * np.array(towards))

    return act


def sample(number, *to):
    return lambda hand: hand.drag(hand.data, hand.scene.problem.x[number - 1], to)


def probe(*to):
    return lambda hand: hand.drag(hand.data, hand.scene.probe, to)


def point(*to):
    return lambda hand: hand.drag(
        hand.weight, hand.state.slice.project(hand.state.weights.vector), to
    )


def class_weights(pane, k, *to):
    """Drag the arrow or the point of class k."""
    return lambda hand: hand.drag(hand.find(pane), hand.scene.classifier.class_weights[k].w, to)


def rail(b):
    def act(hand):
        frame, share = hand.weight.current_viewport, b / hand.state.limits.b
        hand.click(hand.weight, frame.points(rail_pixel(frame, hand.store.theme.sizes, share)))

    return act


def beta(value):
    def act(hand):
        slider, knob = hand.find("lesson_beta_slider"), hand.store.theme.sizes.handle
        along = knob / 2 + (value + 4) / 8 * (slider.width() - knob)
        QTest.mouseClick(slider, LEFT, PLAIN, QPoint(round(along), slider.height() // 2))

    return act


def weight(name, share):
    """Click a weight's slider this share of the way from its middle to its right end."""

    def act(hand):
        slider = hand.find(f"lesson_{name}_slider")
        along = round((1 + share) / 2 * slider.width())
        QTest.mouseClick(slider, LEFT, PLAIN, QPoint(along, slider.height() // 2))

    return act


def pull(pane, start, end):
    return lambda hand: hand.drag(hand.find(pane), start, end)


def price(exponent):
    def act(hand):
        slider = hand.find("lesson_C_slider")
        along = round((exponent + 3) / 6 * slider.width())
        QTest.mouseClick(slider, LEFT, PLAIN, QPoint(along, slider.height() // 2))

    return act


def strength(name, exponent):
    def act(hand):
        slider = hand.find(name)
        along = round((exponent + 3) / 4 * slider.width())
        QTest.mouseClick(slider, LEFT, PLAIN, QPoint(along, slider.height() // 2))

    return act


def typed(name, text):
    return lambda hand: hand.type(f"lesson_{name}", text)


def platt(name, *to):
    def act(hand):
        pane = hand.find("lesson_sigmoid_pane")
        hand.drag(pane, knob_positions(pane.current_viewport.box, hand.scene.platt)[name], to)

    return act


def pick(*numbers):
    def act(hand):
        for number in numbers:
            hand.click(hand.data, hand.scene.problem.x[number - 1])

    return act


def adopt(*at):
    return lambda hand: hand.click(hand.weight, at)


def push(name, times=1):
    def act(hand):
        for _ in range(times):
            hand.push(name)
            hand.settle()

    return act


def on_globe(*weights):
    def act(hand):
        start, end = camera_of(hand.state).to_view(np.array([hand.state.weights.vector, weights]))
        hand.drag(hand.weight, start[:2], end[:2])

    return act


def in_box(start, shift, modifier=PLAIN):
    """Drag the point `start` of the 3-D box by this vector."""

    def act(hand):
        ends = projection_of(hand.state).locate(start + np.array([(0, 0, 0), shift]))
        hand.drag(hand.data, *ends, modifier=modifier)

    return act


END = [push("to_end_button")]

WAYS = {
    1: [
        [slide(1, 3)],
        [turn(1, 0)],
        [turn(1, 2), slide(2, 1)],
        [turn(1, 1), slide(1, 1)],
    ],
    2: [[turn(1, 1)], [sample(1, 1, -2)], [beta(-1)], [slide(-1, -1)]],
    3: [[sample(1, -1, 4.5)], [sample(1, 4, 2)], [beta(2.2)], [sample(1, 1, 3)]],
    4: [[probe(2, 6)], [probe(-2.2, 0.4)], [probe(4.5, 1)], [slide(1, 3)]],
    5: [[beta(3.2)], [turn(1, 1), slide(2, 2)], [slide(-1, -1)], [beta(0.5)]],
    6: [
        [sample(1, 1.2, 1)],
        [beta(3.7)],
        [platt("A", 11, 0.85), platt("B", 0, 0.68)],
        [probe(2, -2.8)],
    ],
    7: [
        [point(3, -1)],
        [point(0, 2)],
        [point(1, 2.5)],
        [rail(-4), point(1, 1)],
        [on_globe(1, 1, -4)],
    ],
    8: [[point(2, 0)], [point(-1, 1)], [push("step_button", 3)], [pick(1)]],
    9: [[pick(1, 3, 3, 3, 1, 3, 3)], END, [point(0.5, 2)], [beta(0.3)]],
    10: [
        [point(1.3, 1.3)],
        [point(2, 1.3)],
        [adopt(0.5, 2)],
        [slide(2.5, 2.5)],
        [sample(5, 2, 2)],
    ],
    11: [[point(1, 4)], [push("step_button", 4)], END, [sample(1, -4, 0.9)], END],
    12: [[turn(1, -1), slide(0.5, -0.5)], [sample(4, -0.2, -0.8)], END, END],
    13: [END, [push("step_button", 5)], [sample(5, 0.5, 0.5)]],
    14: [[point(0.43, 0.43)], END, [price(-1)], [point(0.54, 0.25)]],
    15: [
        [lambda hand: hand.drag(hand.data, hand.normal[2], (1.2, 0.1))],
        [push("step_button", 7)],
        [typed("rate", "0.6"), *END],
        [push("step_button", 12)],
        [strength("lesson_l2_slider", 0)],
        [strength("lesson_l1_slider", -0.6)],
    ],
    16: [
        [in_box((1, 0, -1.5), (0, 0, 2.5))],
        [in_box((0, 0, 2), (1.4, 0, -0.6))],
        [in_box((1, 1, 0), (0, 0, 1.5), Qt.KeyboardModifier.ShiftModifier)],
        END,
    ],
    17: [
        [pull("third_pane", (-2.3, 3.2), (-2.3, 1.4))],
        [weight("w3", -0.8)],
        [pull("data_pane", (-2, 0.8), (-2, 0.2))],
        END,
        [weight("w1", 0.7)],
    ],
    18: [[push("step_button", 7)], END, [*END, typed("gamma", "0.3")], [typed("gamma", "20")]],
    19: [END, [typed("degree", "2")], [typed("degree", "4")], [typed("gamma", "0.1")]],
    20: [
        [class_weights("data_pane", 2, -1, -1.7)],
        [class_weights("weight_pane", 2, 0, -1)],
        [class_weights("weight_pane", 0, 2, 0)],
        [push("step_button")],
        END,
        END,
        END,
    ],
}
"""By lesson and step."""
