"""Columns are added, named and removed in the Data tab."""

from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.files.scenes.scene_file import load_scene, save_scene
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model import columns, edits
from hyperplane_gui.model.standardize import standardized
from tests.journeys.test_data_tab import SCENE, cells, click, hand, press, write

__all__ = ["hand"]


def rename(hand, column, name):
    hand.find("samples").horizontalHeader().sectionDoubleClicked.emit(column)
    dialog = hand.find("column_name")
    dialog.setTextValue(name)
    dialog.accept()
    hand.qtbot.wait(1)


def test_a_three_feature_exercise_is_typed_trained_and_undone(hand):
    hand.do("example_blank_canvas")
    hand.choose("columns_menu", "Add a column")
    write(hand, "1\t2\t3\t+1\t0\t1\t-2\t-1\t")
    assert hand.scene.dataset.x.tolist() == [[1, 2, 3], [0, 1, -2]]
    assert hand.scene.names.features == ("x₁", "x₂", "x₃")
    hand.do("to_end")
    hand.settle()
    assert hand.state.scene_assessment.mistakes == 0
    while hand.store.history.past:
        hand.do("undo")
        hand.settle()
    assert hand.scene is SCENE
    assert cells(hand, 0) == ["3", "4", "+1", "20", "4", "1.000"]


def test_the_column_of_the_cursor_is_removed_with_its_weight_but_not_the_last(hand):
    click(hand, 0, 0)
    hand.choose("columns_menu", "Remove “x<y”")
    assert cells(hand, 0)[:3] == ["4", "+1", "11"]
    hand.choose("columns_menu", "Remove “b”")
    hand.settle()
    assert hand.scene.names.features == ("b",)
    assert hand.context.documents.current.unsaved


def test_a_new_column_is_standardised_as_it_is_typed(hand, tmp_path):
    hand.do("standardise")
    hand.choose("columns_menu", "Add a column")
    for value in ("1000", "2000", "6000"):
        write(hand, value + "\n")
        press(hand, "Down", "Left")
    z = hand.scene.problem.x[:, 2]
    assert hand.scene.dataset.x[:, 2].tolist() == [1000, 2000, 6000]
    assert (z.mean(), z.std()) == pytest.approx((0, 1))
    assert hand.state.scene_assessment.scores == pytest.approx([20, -2, 0])
    save_scene(tmp_path / "three.hyperplane", hand.state.slide)
    assert np.array_equal(load_scene(tmp_path / "three.hyperplane").scene.problem.x[:, 2], z)


def test_a_name_stays_text_keeps_the_run_and_must_be_new(hand):
    hand.do("step")
    hand.settle()
    head = hand.state.playhead
    rename(hand, 1, " <b>R&D</b> ")
    assert hand.scene.names.features == ("x<y", "<b>R&D</b>")
    assert head is not None
    assert hand.state.playhead is head
    for name, complaint in (("x<y", "already named"), (" ", "1 to 60")):
        rename(hand, 1, name)
        assert complaint in hand.notices
    hand.choose("columns_menu", "Remove “<b>R&&D</b>”")
    assert hand.scene.features == 1


def test_a_lesson_keeps_its_features(hand):
    hand.do("lesson_1")
    hand.choose("columns_menu", "Add a column")
    assert hand.scene.features == 2


def test_all_that_has_a_value_for_each_feature_follows_the_columns():
    scene = edits.set_settings(SCENE, start=Weights.of([1, 2], 3))
    scene = edits.set_beta(edits.pin(replace(scene, probe=(5.0, 6.0)), "A", SCENE.weights), 2)
    other = columns.remove_column(columns.add_column(scene), 0)
    assert other.weights.values == (4, 0, 6)
    assert other.settings.start.values == other.scale.base.values == (2, 0, 3)
    assert (other.ghosts[0].weights.values, other.probe) == ((4, 0, -5), (6, 0))
    scaled = standardized(scene)
    assert np.array_equal(columns.remove_column(scaled, 0).problem.x, scaled.problem.x[:, 1:])
