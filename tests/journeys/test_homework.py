"""Comparing a run with a hand calculation: ties that were passed over, and every visit."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui import InputError, train
from hyperplane_gui.files.export.step_table import step_text
from tests.journeys.trainee import EXAMPLE_A, SLOW, open_train_tab, preset, press, weights
from tests.scenes import run_of


def rows(hand):
    model = hand.find("step_table").model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def list_every_visit(hand):
    hand.find("unit").setCurrentText("sample visited")


@pytest.mark.parametrize("order", ["cyclic", "restart", "shuffle"])
@pytest.mark.parametrize("ties", ["positive", "negative", "mistake"])
def test_the_first_tie_is_the_one_that_a_look_at_every_visit_finds(order, ties):
    rng, found = np.random.default_rng(1), 0
    for _ in range(12):
        x, y = rng.integers(-2, 3, (5, 2)), [1, -1, *rng.choice([1, -1], 3)]
        run = run_of(x, y, start="zero", ties=ties, order=order, max_passes=6)
        visits = [run.visit(v) for v in range(1, run.visits + 1)]
        for done, until in np.sort(rng.integers(0, run.visits + 1, (8, 2))).tolist():
            passed = (v for v in visits[done:until] if v.score == 0 and not v.updated)
            wanted = next(passed, None)
            assert run.first_passed_tie(done, until) == wanted
            found += wanted is not None
    assert (found > 0) == (ties != "mistake")


@pytest.mark.parametrize(
    ("unit", "key", "said"),
    [
        ("update", ".", "Sample 1 scored 0 in pass 1: no update."),
        ("pass", ".", "Sample 1 scored 0 in pass 1: no update."),
        ("update", "End", "Sample 1 scored 0 in pass 1: no update."),
        ("sample", ".", "Many books update on a score of 0."),
    ],
)
def test_a_tie_that_is_passed_over_offers_the_books_rule(open_window, unit, key, said):
    hand = open_window(preset(EXAMPLE_A, ties="positive"))
    hand.do(f"step_by_{unit}")
    press(hand, key)
    assert hand.text("arithmetic_3") == said
    hand.push("caption_offer_0")
    assert (hand.scene.settings.ties, weights(hand)) == ("mistake", (0, 0, 0))
    press(hand, "End")
    assert (hand.state.playhead.update, weights(hand)) == (7, (1, 1, -3))
    assert not hand.find("caption_offer_0").isVisible()


def test_a_step_with_no_tie_offers_nothing(open_window):
    hand = open_window(preset(EXAMPLE_A, ties="positive"))
    press(hand, ".", ".")
    assert hand.text("arithmetic_3") == ""
    assert not hand.find("caption_offer_0").isVisible()


def test_the_table_ends_at_the_playhead(open_window):
    hand = open_train_tab(open_window(preset(EXAMPLE_A)))
    for key, updates in [(".", 1), (".", 2), ("End", 7), (",", 6), ("Home", 0)]:
        press(hand, key)
        assert [row[0] for row in rows(hand)] == [str(k) for k in range(updates + 1)]
    hand.find("step_table").setFocus()
    press(hand, "Down", "Down", "Up")
    assert (hand.state.playhead.update, len(rows(hand))) == (1, 2)


def test_every_visit_is_listed_jumped_to_and_copied(open_window):
    hand = open_train_tab(open_window(preset(EXAMPLE_A)))
    list_every_visit(hand)
    press(hand, ".", ".", ".")
    assert rows(hand)[1:] == [
        ["1", "1", "1", "0", "3", "3", "1"],
        ["", "1", "2", "22", "3", "3", "1"],
        ["2", "1", "3", "7", "2", "2", "0"],
    ]
    press(hand, "End")
    assert len(rows(hand)) == 1 + 6 * 3
    table = hand.find("step_table")
    at = table.visualRect(table.model().index(17, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert hand.text("headline") == "Sample 2 is +1 and scores 4: right."
    hand.do("copy_steps_csv")
    hand.settle()
    lines = QApplication.clipboard().text().splitlines()
    assert (len(lines), lines[3]) == (20, ",1,2,22,3,3,1")
    hand.find("unit").setCurrentText("update")
    assert len(rows(hand)) == 8


def test_only_the_latest_of_very_many_visits_are_listed(open_window, monkeypatch):
    monkeypatch.setattr("hyperplane_gui.ui.panels.train.steps._KEPT_VISITS", 100)
    hand = open_train_tab(open_window(preset(SLOW)))
    list_every_visit(hand)
    press(hand, "End")
    visits = hand.state.playhead.run.visits
    assert len(rows(hand)) == 101 + visits % 100
    hand.find("step_table").setFocus()
    press(hand, "Up")
    assert hand.state.playhead.visits_done == visits - 1


def test_too_many_visits_to_write_are_refused(monkeypatch):
    monkeypatch.setattr("hyperplane_gui.files.export.step_table._MOST_VISITS", 10)
    with pytest.raises(InputError, match="a table can list 10"):
        step_text(train([10, 11], [-1, 1]), "csv", every_visit=True)
