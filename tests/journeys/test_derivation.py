"""The Measure tool's derivation of a distance."""

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.ui.widgets.formula import Formula

STEPS = ("score", "condition", "alpha", "foot", "distance")


def scene_of(x, w, b):
    return Scene.of(Samples.of([x, np.negative(x)], [1, -1]), Names.plain(len(x)), Weights.of(w, b))


def sums(hand):
    lines = (f"{hand.text(f'{step}_working')} {hand.text(f'{step}_result')}" for step in STEPS)
    return [line.strip() for line in lines]


def is_visible(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_the_worked_example_step_by_step(open_window):
    hand = open_window(scene_of([3, 4], [3, 4], -5))
    hand.key("M")
    assert sums(hand) == [""] * 5
    hand.hover(hand.data, (3, 4))
    assert sums(hand) == [
        "3·3 + 4·4 − 5 = 20",
        "20 − α·25 = 0",
        "20 / 25 = 0.8",
        "(3, 4) − 0.8·(3, 4) = (0.6, 0.8)",
        "20 / 5 = 4",
    ]
    hand.hover(hand.data, (-3, -4))
    assert sums(hand)[0] == "3·(−3) + 4·(−4) − 5 = −30"
    assert sums(hand)[3] == "(−3, −4) + 1.2·(3, 4) = (0.6, 0.8)"


def test_measure_brings_up_the_typeset_steps_and_gives_the_figures_back(hand):
    tabs = hand.window.side.tabs
    tabs.setCurrentIndex(1)
    hand.do("measure")
    hand.click(hand.data, (-3, 3))
    hand.settle()
    assert hand.text("derivation_title").startswith("Probe")
    assert all(map(is_visible, map(hand.find, ("equation", "derivation_title", "distance_result"))))
    formulas = tabs.currentWidget().findChildren(Formula)
    assert len(formulas) == len(STEPS)
    for image in (formula.grab().toImage() for formula in formulas):
        assert len({image.pixel(x, image.height() // 2) for x in range(60)}) > 3

    tabs.setCurrentIndex(1)
    hand.click(hand.data, (-3, 2))
    assert tabs.currentIndex() == 1
    tabs.setCurrentIndex(0)
    hand.key("Esc")
    assert hand.find("mistakes").isVisible()
    assert not hand.find("derivation_title").isVisible()


def test_measure_leaves_a_lesson_on_show(hand):
    hand.do("lesson_1")
    hand.window.side.tabs.setCurrentIndex(1)
    hand.do("measure")
    assert hand.window.side.tabs.currentIndex() == 1


def test_many_features_and_then_no_boundary(open_window):
    hand = open_window(scene_of([1, 2, 3, 4], [1, 1, 1, 1], 0))
    hand.do("measure", "next_sample")
    hand.settle()
    assert sums(hand)[0] == "1·1 + 1·2 + … + 0 = 10"
    assert sums(hand)[4] == "10 / 2 = 5"
    assert is_visible(hand.find("distance_result"))
    hand.store.edit(scene_of([1], [0], 2), "replace")
    hand.do("next_sample")
    assert sums(hand) == ["0·1 + 2 = 2", "With w = 0 there is no boundary.", *["undefined"] * 3]
