"""What an audience sees on a 1280 × 720 projector."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.model import edits
from hyperplane_gui.ui.plots.engine.marks import Text
from tests.painted import painted


def project(hand):
    hand.key("F5")
    hand.settle()
    hand.window.showNormal()
    hand.window.resize(1280, 720)
    hand.settle()
    assert hand.window.size().toTuple() == (1280, 720)


def prepare(hand, title, *controls):
    hand.key("Ctrl+T")
    QTest.keyClicks(hand.find("slide_title_field"), title)
    QTest.keyClicks(hand.find("slide_text_field"), "A short text.")
    hand.key("Esc")
    for name in controls:
        hand.find(f"control_{name}").trigger()


def is_whole(line):
    return line.fontMetrics().horizontalAdvance(line.text()) <= line.width()


@pytest.mark.parametrize(
    ("commands", "control", "at_the_side"),
    [
        (["show_weight_pane"], "scale", True),
        ([], "scale", False),
        ([], "boundary", True),
        (["show_losses_pane"], "boundary", False),
        (["show_losses_pane"], "steps", True),
    ],
)
def test_controls_go_where_they_leave_the_panes_larger(hand, commands, control, at_the_side):
    hand.do(*commands)
    prepare(hand, "A title", control)
    project(hand)
    assert hand.window.side.isVisible() == at_the_side
    assert hand.find("slide_short_text").isVisible() != at_the_side


def test_a_control_under_the_title_works_and_goes_with_its_slide(hand):
    prepare(hand, "Scale", "scale")
    hand.key("I")
    hand.key("PgUp")
    project(hand)
    w = hand.scene.weights.w
    hand.type("heading_beta", "2")
    assert hand.scene.weights.w == pytest.approx(2 * w)
    hand.do("next_slide")
    assert not hand.find("heading_beta").isVisible()


def test_fitting_a_slide_again_does_not_bring_the_training_bar(hand):
    hand.do("example_overlap", "learner_gd")
    hand.store.edit(edits.set_settings(hand.scene, l1=0.1), "set the penalty")
    hand.do("to_end")
    hand.settle()
    prepare(hand, "L1", "descent")
    hand.key("I")
    project(hand)
    hand.do("last_slide")
    before = hand.scene.weights.norm
    hand.type("heading_l1", "0.2")
    hand.settle()
    assert hand.state.playhead.at_verdict
    assert hand.scene.weights.norm < before
    assert not hand.find("headline").isVisible()
    hand.do("back")
    assert hand.find("headline").isVisible()


def test_three_panes_have_whole_legends(hand):
    hand.do("example_overlap", "show_losses_pane", "to_end")
    hand.key("I")
    project(hand)
    texts = [mark.text for mark in painted(hand.weight) if isinstance(mark, Text)]
    assert {"right side", "mistake", "weights", "trail (projected)"} <= {*texts}
    assert not [text for text in texts if text.endswith(" more")]


def test_a_hinge_loss_of_zero_is_written_as_0(hand):
    hand.do("example_two_clouds", "learner_svm", "to_end")
    project(hand)
    texts = [mark.text for mark in painted(hand.weight) if isinstance(mark, Text)]
    assert [text for text in texts if text.endswith("loss  0")]


def test_the_arithmetic_keeps_its_size_beside_the_step_table(hand):
    prepare(hand, "Steps", "steps")
    project(hand)
    hand.push("talk_step")
    hand.push("talk_step")
    hand.settle()
    assert hand.state.playhead.update == 2
    assert all(is_whole(hand.find(name)) for name in ("headline", "arithmetic_1", "arithmetic_2"))
    assert not hand.find("slide_step_table").horizontalScrollBar().maximum()
    assert not hand.find("step_button").isVisible()


def test_a_short_title_leaves_its_row_to_the_equation(hand):
    hand.do("example_iris_all_three_species")
    prepare(hand, "Iris")
    project(hand)
    line = hand.find("lecture_equation_1")
    assert line.text().startswith("The score of setosa: s = ")
    assert is_whole(line)
    assert not hand.find("lecture_equation_2").isVisible()


def test_held_out_mistakes_are_on_show(hand):
    hand.do("example_overlap")
    project(hand)
    assert not hand.find("lecture_held_out").isVisible()
    hand.do("hold_out_20")
    hand.settle()
    mistakes = hand.state.held_out.scene_assessment.mistakes
    assert hand.find("lecture_held_out").isVisible()
    assert hand.text("lecture_held_out").startswith(f"Held-out mistakes: {mistakes} of 10")


def test_a_table_of_three_classes_can_follow_a_kernels_slide(hand, monkeypatch, tmp_path):
    table = tmp_path / "three.csv"
    table.write_text("a,b,kind\n0,1,x\n1,2,x\n4,1,y\n5,2,y\n2,6,z\n3,7,z\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(table), ""))
    hand.choose("feature_map_menu", "RBF kernel")
    hand.do("insert_slides")
    hand.settle()
    assert hand.scene.names.titles == ("x", "y", "z")
    assert hand.context.documents.slide_count == 2
