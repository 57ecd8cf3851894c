"""Someone's own steps, opened in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.model.datasets.arrays import from_arrays
from hyperplane_gui.model.datasets.opening import opening_scene
from hyperplane_gui.model.standardize import standardized
from hyperplane_gui.model.view.fitting import state_of
from tests.test_check import A_LABELS, A, student

SCENE = opening_scene(*from_arrays(A, A_LABELS))


@pytest.fixture
def drop_steps(tmp_path):
    def drop(hand, rows, header="w1,w2,b"):
        np.savetxt(tmp_path / "steps.csv", rows, "%g", ",", header=header, comments="")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(tmp_path / "steps.csv")])
        hand.drop(data)
        hand.settle()

    return drop


def test_dropped_steps_open_at_the_first_difference_and_play(open_window, drop_steps):
    hand, rows = open_window(SCENE), student(A, A_LABELS, "ties", visits=True)
    rows[-3:, 0] += 5
    drop_steps(hand, rows)
    assert hand.scene.dataset is SCENE.dataset
    assert hand.text("headline").startswith("Update 8 is one too many")
    assert "No one known slip" in hand.text("arithmetic_3")
    hand.key("Home")
    hand.key(".")
    hand.settle()
    assert hand.scene.weights.values == (-1, -1, -1)
    assert "on sample 3" in hand.text("headline")
    hand.assert_consistent()
    hand.key("End")
    hand.do("first_difference")
    assert hand.scene.weights.values == tuple(rows[-1])


def test_their_rule_can_be_adopted_and_undone(open_window, drop_steps):
    hand = open_window(SCENE)
    drop_steps(hand, student(A, A_LABELS))
    assert "a score of 0 is a mistake" in hand.text("arithmetic_3")
    hand.do("adopt_rule")
    hand.settle()
    assert hand.text("headline") == "The path is the textbook's: 7 updates from zero."
    hand.do("undo", "undo", "check_steps")
    hand.settle()
    assert hand.text("headline").startswith("Update 1 differs")
    hand.do("leave_steps", "to_end")
    hand.settle()
    assert hand.text("headline").startswith("Converged")


def test_the_steps_and_the_place_are_saved(open_window, drop_steps, tmp_path):
    hand = open_window(SCENE)
    drop_steps(hand, student(A, A_LABELS, "no bias", passes=3))
    save_scene(tmp_path / "a.hyperplane", hand.state.slide)
    before, after = hand.state.playhead, state_of(load_scene(tmp_path / "a.hyperplane")).playhead
    assert (after.update, after.run.given_rows) == (before.update, before.run.given_rows)
    assert after.run.finding == before.run.finding


def test_steps_in_the_original_units_undo_the_standardising(open_window, drop_steps):
    hand = open_window(standardized(SCENE))
    drop_steps(hand, student(A, A_LABELS, "ties"))
    assert hand.state.playhead.run.finding.ok
    assert hand.scene.standardization is None


def test_steps_of_another_width_change_nothing(open_window, drop_steps):
    hand = open_window(SCENE)
    drop_steps(hand, np.eye(4), "w1,w2,w3,b")
    assert (hand.scene, hand.state.playhead) == (SCENE, None)
    assert "need 3" in hand.notices


def test_several_classes_have_a_path_too(open_window, drop_steps):
    hand = open_window(opening_scene(*from_arrays(A, ["a", "b", "c"])))
    rows = np.random.default_rng(0).integers(-3, 4, (4, 9))
    names = [f"{name} {weight}" for name in "abc" for weight in ("w1", "w2", "b")]
    drop_steps(hand, np.pad(rows, [(0, 0), (4, 0)]), ",".join(["update,pass,sample,score", *names]))
    hand.key(",")
    hand.key(",")
    hand.settle()
    assert hand.scene.all_weights.values == tuple(rows[hand.state.playhead.update])
    hand.assert_consistent()


def test_the_dialog_says_what_the_table_holds(hand, monkeypatch):
    titles = []
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda _, title, *rest: titles.append(title) or ("", "")
    )
    hand.do("open_steps")
    assert "w₁, …, wₙ, b" in titles[0]


def test_the_whole_of_the_step_that_differs_is_in_view(open_window, drop_steps):
    hand = open_window(SCENE)
    drop_steps(hand, [[40, -30, 0], [1, 1, 0], [2, 2, 0]])
    for _ in range(2):
        step = hand.state.playhead.step
        assert step.before.w.tolist() == [40, -30]
        assert hand.state.display.weight_range.holds(np.array([step.before.w, step.after.w])).all()
        hand.do("fit")


def test_steps_with_a_b_are_not_drawn_through_the_origin(open_window, drop_steps):
    hand = open_window(SCENE)
    hand.do("no_bias")
    drop_steps(hand, student(A, A_LABELS))
    assert "with no bias b stays 0" in hand.notices
    assert hand.state.playhead is None


def test_the_svm_does_not_take_someones_steps_for_its_own_fit(open_window, drop_steps):
    hand = open_window(SCENE)
    hand.do("learner_svm")
    drop_steps(hand, student(A, A_LABELS))
    theirs = hand.scene.weights
    hand.do("next_sample", "flip")
    hand.settle()
    assert hand.scene.weights == theirs
