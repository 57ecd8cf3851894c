"""The other learners, Compare, ghosts and the dual view in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea, QWidget

from hyperplane_gui.maths.learners import LEARNERS
from hyperplane_gui.model import comparison
from hyperplane_gui.model.datasets.examples import RECIPES, generate
from hyperplane_gui.model.state import ThemeChoice
from hyperplane_gui.model.view.references import reference_classifiers
from hyperplane_gui.ui.core import refit
from hyperplane_gui.ui.core.theme import theme_for
from hyperplane_gui.ui.plots.engine.marks import Dots, Segments, Text
from tests.journeys.trainee import (
    EXAMPLE_A,
    SLOW,
    XOR,
    open_train_tab,
    preset,
    press,
    select,
    strip_words,
    weights,
)

WIDEST = pytest.approx((0.5, 0.5, -2))


@pytest.fixture
def a(open_window):
    return open_train_tab(open_window(preset(EXAMPLE_A)))


@pytest.fixture
def svm(open_window):
    hand = open_train_tab(open_window(preset(EXAMPLE_A, learner="svm")))
    press(hand, "End")
    return hand


def test_each_learner_shows_only_the_settings_it_uses(a):
    controls = ["rate", "ties", "order", "bias", "start", "max_passes", "unit", "margin", "C"]
    for learner, used in {
        "Pocket perceptron": "rate ties order bias start max_passes unit",
        "Batch perceptron": "rate ties bias start max_passes",
        "Logistic regression": "bias start max_passes",
        "Linear SVM": "bias margin C",
    }.items():
        select(a, "learner", learner)
        assert [name for name in controls if a.find(name).isVisible()] == used.split()


def test_the_tab_fits_the_smallest_window(a):
    select(a, "start", "random")
    press(a, "End")
    a.settle()
    area = a.window.side.tabs.currentWidget()
    assert isinstance(area, QScrollArea)
    assert area.widget().size() == area.viewport().size()
    assert a.find("step_table").horizontalScrollBar().maximum() == 0


def test_logistic_regression_descends_over_its_own_map(open_window):
    hand = open_train_tab(open_window(generate(RECIPES["Overlap"])))
    press(hand, "P")
    select(hand, "learner", "Logistic regression")
    assert (hand.state.display.weight_shading, hand.state.tool) == ("log_loss", "move")
    press(hand, "End")
    hand.settle()
    assert "at the least log loss" in strip_words(hand)
    assert (np.diff(hand.state.results.timeline.values) <= 1e-12).all()
    select(hand, "learner", "Perceptron")
    assert hand.state.display.weight_shading == "mistakes"


def test_the_pocket_is_drawn_beside_the_weights_and_is_the_answer(open_window):
    hand = open_window(preset(XOR, learner="pocket", ties="positive", order="shuffle"))
    press(hand, ".", ".", ".")
    assert [other.kind for other in reference_classifiers(hand.state)] == ["pocket"]
    press(hand, "End")
    assert "The pocket's best weights make 1 mistake" in strip_words(hand)
    assert hand.scene.assess().mistakes == 1
    best = hand.scene.weights
    press(hand, "P")
    hand.click(hand.data, hand.scene.problem.x[hand.scene.assess().wrong][0])
    assert hand.state.playhead.step.before == best


def test_the_svm_finds_the_widest_margin_and_rings_its_support(svm):
    assert weights(svm) == WIDEST
    assert "The widest margin is 1.414" in strip_words(svm)
    assert svm.places(svm.data, "alpha_halos", Dots) == pytest.approx(np.array([(3, 3), (1, 1)]))


def test_the_svm_refits_under_a_drag_and_still_does_after_undo(svm):
    def refitted():
        assert svm.scene.assess().functional_margin == pytest.approx(1)
        assert svm.scene.assess().geometric_margin < 1.3

    for _ in range(2):
        svm.drag(svm.data, (1, 1), (1.5, 1.5), before_release=refitted)
        press(svm, "Ctrl+Z")
        assert (weights(svm), svm.scene.problem.x[2].tolist()) == (WIDEST, [1, 1])
    press(svm, "Ctrl+Shift+Z")
    refitted()
    assert svm.state.playhead.at_verdict
    press(svm, "R")
    assert weights(svm) == (0, 0, 0)


def test_a_large_svm_refits_in_the_background(svm, monkeypatch):
    monkeypatch.setattr(refit, "_AT_ONCE_VALUES", 0)
    svm.drag(svm.data, (1, 1), (2, 2))
    svm.settle()
    assert svm.scene.assess().functional_margin == pytest.approx(1)
    press(svm, "Ctrl+Z")
    assert weights(svm) == WIDEST


def test_the_c_slider_fits_as_it_moves(open_window):
    hand = open_train_tab(open_window(preset(EXAMPLE_A, learner="svm")))
    slider, left = hand.find("C_slider"), Qt.MouseButton.LeftButton
    QTest.mousePress(slider, left, pos=slider.rect().center() + QPoint(10, 0))
    hand.settle()
    assert weights(hand) == WIDEST
    QTest.mouseMove(slider, QPoint(0, 5))
    assert "A soft margin with C = 0.001" in strip_words(hand)
    assert hand.scene.weights.norm < 0.1
    QTest.mouseRelease(slider, left, pos=QPoint(0, 5))
    select(hand, "margin", "widest, if there is one")
    assert weights(hand) == WIDEST
    hand.type("C", "-1")
    assert "C must be a finite number above 0" in hand.notices
    press(hand, "Ctrl+Z", "Ctrl+Z")
    assert (weights(hand), hand.scene.settings.C) == ((0, 0, 0), None)


def test_compare_shows_three_answers_and_pins_one(a):
    a.key("C")
    a.settle()
    assert a.find("pin_svm").isVisible()
    assert len(a.drawn(a.data, "other_boundaries", Segments)) == 3
    assert [a.text(f"{one}_margin_compared") for one in ("perceptron", "svm")] == ["0.707", "1.41"]
    assert a.text("logistic_mistakes_compared") == "0"
    a.push("pin_svm")
    QTest.keyClick(a.find("compare_switch"), Qt.Key.Key_Select)
    assert [(ghost.name, ghost.weights.values) for ghost in a.scene.ghosts] == [("SVM", WIDEST)]
    assert [mark.text for mark in a.drawn(a.data, "other_boundaries", Text)] == ["SVM"]


def test_compare_says_when_the_perceptron_is_unfinished(open_window):
    hand = open_window(preset(XOR))
    hand.key("C")
    hand.settle()
    assert "The perceptron is unfinished" in hand.text("compare_notes")
    assert "soft, with C = 1" in hand.text("compare_notes")


def test_compare_shows_the_run_on_screen_and_otherwise_says_where_it_starts(hand):
    hand.key("C")
    hand.settle()
    assert "starts from zero, not from the weights on screen" in hand.text("compare_notes")
    assert hand.text("compare_mistakes_heading") == "training mistakes"
    from_zero = hand.state.results.compared_runs[0].weights
    press(hand, "End")
    hand.settle()
    assert hand.state.results.compared_runs[0].weights == hand.scene.weights != from_zero
    assert "The perceptron is the run on screen" in hand.text("compare_notes")


def test_compare_keeps_the_picks_of_the_run_on_screen(a):
    a.key("C")
    press(a, "P")
    a.click(a.data, (4, 3))
    press(a, "End")
    a.settle()
    compared = a.state.results.compared_runs[0]
    assert compared.step(1).sample == 1
    assert list(compared.steps()) == list(a.state.playhead.run.steps())


def test_compare_says_when_it_gives_the_perceptron_fewer_passes(open_window, monkeypatch):
    monkeypatch.setattr(comparison, "_MOST_VALUES_READ", 0)
    hand = open_window(preset(SLOW))
    press(hand, "C", "End")
    hand.settle()
    assert "Compare gives it 10 of the 1,000 passes" in hand.text("compare_notes")
    assert "is the run on screen" not in hand.text("compare_notes")


def test_the_svm_promises_the_widest_margin_only_without_a_price(open_window):
    hand = open_window(preset(EXAMPLE_A, learner="svm", C=0.01))
    assert "It finds a soft margin" in strip_words(hand)


def test_ghosts_are_pinned_without_losing_the_run_and_removed(a):
    press(a, ".", "Shift+P", "Shift+P", "End")
    a.context.open_tab("compare")
    a.push("pin_link")
    assert [ghost.name for ghost in a.scene.ghosts] == ["update 1", "Perceptron"]
    a.push("unpin_1")
    assert ([ghost.name for ghost in a.scene.ghosts], a.state.playhead.update) == (
        ["Perceptron"],
        7,
    )
    a.do("unpin_all")
    assert (a.scene.ghosts, a.window.findChild(QWidget, "unpin_1")) == ((), None)


def test_the_dual_view_writes_the_weights_as_a_sum(a):
    a.find("dual_heading").setFocus()
    a.key("Return")
    press(a, "End")
    assert a.text("dual_sum") == "w = (0, 0) + 2·(+1)·(3, 3) + 5·(−1)·(1, 1) = (1, 1)"
    assert {mark.text for mark in a.drawn(a.data, "dual", Text)} == {"α₁ = 2", "α₃ = 5"}


@pytest.mark.parametrize("dark", [False, True])
def test_each_learner_has_a_colour_of_its_own(dark):
    colours = theme_for(ThemeChoice(dark)).colours
    assert len({colours.named(one.colour).name() for one in LEARNERS.values()}) == len(LEARNERS)


def test_the_data_menu_is_well_short_of_a_small_screen(hand):
    assert hand.find("data_menu").sizeHint().height() < 560
