"""Making slides, giving a talk from them, and annotating the panes."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.errors import InputError, no_progress
from hyperplane_gui.files.scenes.scene_file import load_slides
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.export.figure import figure
from hyperplane_gui.ui.export.svg import svg
from hyperplane_gui.ui.plots.engine.marks import Curves, Segments, Text, Typeset
from tests.command_line import RESOURCES
from tests.hand import LEFT, PLAIN, RIGHT

TALK = RESOURCES / "slides" / "linear-classifiers.hyperplane"


@pytest.fixture(autouse=True)
def questions(monkeypatch):
    """The questions that were asked. Each is cancelled."""
    asked = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: asked.append(box.text()))
    return asked


@pytest.fixture
def path(monkeypatch, tmp_path):
    path = tmp_path / "talk.hyperplane"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    return path


def write(hand, title, text=""):
    hand.key("Ctrl+T")
    QTest.keyClicks(hand.find("slide_title_field"), title)
    QTest.keyClicks(hand.find("slide_text_field"), text)
    hand.key("Esc")


def titles(hand):
    return "".join(one.title for one in hand.context.documents.deck().slides)


@pytest.fixture
def three(hand):
    """Slides A, B and C, with b = 1, 2 and 3, turned to the last."""
    for b, title in enumerate("ABC", 1):
        if b > 1:
            hand.key("I")
        hand.context.open_tab("inspect")
        hand.type("b", str(b))
        write(hand, title)
    return hand


def save(hand):
    hand.key("Ctrl+S")
    hand.settle()


def test_the_strip_comes_with_the_second_slide(hand):
    strip = hand.find("slide_strip")
    write(hand, "One")
    assert not strip.isVisible()
    hand.key("I")
    assert strip.isVisible()
    assert strip.count() == 2
    assert strip.currentRow() == 1
    hand.qtbot.waitUntil(lambda: strip.item(1).data(Qt.ItemDataRole.UserRole) is not None)
    hand.key("Ctrl+Z")
    assert not strip.isVisible()
    assert titles(hand) == "One"


def test_reordering_duplicating_and_deleting_are_undone(three):
    hand, strip = three, three.find("slide_strip")
    top = QPointF(strip.visualItemRect(strip.item(0)).topLeft()) + QPointF(20, 5)
    data = QMimeData()
    strip.dropEvent(QDropEvent(top, Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    assert titles(hand) == "CAB"
    hand.key("Ctrl+D")
    hand.key("Ctrl+Down")
    assert titles(hand) == "CACB"
    QTest.mouseClick(strip.viewport(), LEFT, PLAIN, strip.visualItemRect(strip.item(1)).center())
    assert hand.scene.weights.b == 1
    hand.key("Del")
    seen = [titles(hand)]
    for _ in range(4):
        hand.key("Ctrl+Z")
        seen.append(titles(hand))
    assert seen == ["CCB", "CACB", "CCAB", "CAB", "ABC"]


def test_undo_turns_to_the_slide_and_leaves_later_overlays(three):
    hand = three
    hand.key("PgUp")
    hand.do("next_sample", "flip")
    hand.key("PgUp")
    hand.key("L")
    hand.key("Ctrl+Z")
    assert hand.scene.weights.b == 2
    assert not hand.state.shows("levels")
    hand.key("Ctrl+Shift+Z")
    assert hand.scene.weights.b == 2
    hand.key("PgUp")
    assert hand.scene.weights.b == 1
    assert hand.state.shows("levels")


def test_a_slide_keeps_its_run_overlays_words_and_controls(three, path, open_window):
    hand = three
    hand.do("example_xor", "restart", "step", "step", "show_hulls")
    write(hand, "XOR", "Is $w$ stuck?")
    hand.find("control_steps").trigger()
    weights = hand.scene.weights
    save(hand)
    assert not hand.window.isWindowModified()
    other = open_window()
    other.window.file_menu.opening.open(path)
    other.settle()
    for _ in range(4):
        other.key("PgDown")
    other.key("F5")
    other.settle()
    assert (other.scene.weights, other.state.playhead.update) == (weights, 2)
    assert other.state.shows("hulls")
    assert other.find("slide_step_table").isVisible()
    assert (other.text("slide_title"), other.text("slide_text")) == ("XOR", "Is $w$ stuck?")


def test_an_example_does_not_take_the_place_of_a_slides_own_samples(three):
    hand = three
    hand.do("next_sample", "flip")
    mine = hand.scene.dataset
    hand.do("example_xor", "example_two_clouds")
    assert hand.find("slide_strip").count() == 4
    hand.key("PgUp")
    assert hand.scene.dataset is mine


def test_a_talk_alters_no_slide_and_asks_nothing(three, path, questions):
    hand = three
    save(hand)
    prepared = path.read_bytes()
    hand.key("F5")
    hand.do("next_sample", "flip", "show_levels", "pen")
    hand.drag(hand.data, (0, 0), (1, 1))
    hand.key("PgUp")
    assert hand.state.glide.b == 3
    assert hand.scene.weights.b == 2
    hand.key("PgDown")
    assert not hand.scene.annotations
    assert not hand.state.shows("levels")
    hand.do("next_sample", "flip")
    save(hand)
    assert path.read_bytes() == prepared
    assert ".hyperplane. It holds the slides as prepared" in hand.notices
    assert hand.window.close()
    assert not questions


def test_save_in_a_talk_offers_to_update_the_slide(three, path):
    hand = three
    hand.key("F5")
    hand.do("next_sample", "flip")
    labels = hand.scene.dataset.labels
    save(hand)
    hand.window.notices.currentWidget().findChild(type(hand.find("dismiss")), "offer_0").click()
    hand.settle()
    saved = [np.array_equal(one.scene.dataset.labels, labels) for one in load_slides(path).slides]
    assert saved == [False, False, True]


def test_save_says_what_it_holds_after_an_update_whose_save_failed(three, path, monkeypatch):
    def fail(*_):
        raise InputError("The disk is full.")

    hand = three
    hand.key("F5")
    hand.do("next_sample", "flip")
    save(hand)
    with monkeypatch.context() as patch:
        patch.setattr("hyperplane_gui.ui.documents.saving.save_slides", fail)
        hand.push("offer_0")
        hand.settle()
    assert "The disk is full." in hand.notices
    hand.do("next_sample", "flip")
    save(hand)
    assert "It holds the slides as prepared" in hand.notices


def test_leaving_a_talk_offers_its_changes(three):
    hand = three
    hand.key("F5")
    hand.do("example_xor")
    hand.key("F5")
    assert hand.scene.weights.b == 3
    hand.push("offer_0")
    assert "XOR" in hand.scene.names.title
    assert titles(hand) == "ABC"


def test_changed_words_or_overlays_are_asked_about(three, path, questions):
    hand = three
    for change in (lambda: write(hand, "New"), lambda: hand.key("H")):
        save(hand)
        change()
        assert not hand.window.close()
    assert len(questions) == 2


def test_the_training_bar_comes_with_a_run_and_stays_for_the_slide(three):
    hand, bar = three, three.window.training_bar
    hand.key("F5")
    assert not bar.isVisible()
    hand.do("step")
    hand.do("next_sample", "flip")
    assert bar.isVisible()
    hand.key("PgUp")
    assert not bar.isVisible()


def test_a_table_joins_the_slides(three, monkeypatch, questions):
    table = RESOURCES / "tables" / "homework.csv"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(table), ""))
    three.do("insert_slides")
    three.settle()
    assert three.find("slide_strip").count() == 4
    assert not questions
    assert "homework" in three.scene.names.title


def annotate(hand):
    hand.key("W")
    hand.drag(hand.data, (0, 0), (1, 1))
    hand.key("Shift+A")
    centre = hand.weight.current_viewport.box.centre
    hand.drag(hand.weight, centre, centre + hand.weight.current_viewport.box.size / 4)
    hand.key("Shift+L")
    hand.click(hand.data, (1, -1))
    QTest.keyClicks(hand.find("label_text"), r"<b> is $\frac{1}{2}$")
    hand.key("Return")
    hand.settle()


def test_annotations_stay_at_their_coordinates_and_are_saved_and_exported(hand, path):
    annotate(hand)
    hand.wheel(hand.data, (-1, 0), 2)
    hand.settle()
    (stroke,) = hand.drawn(hand.data, "annotations", Curves)
    ends = hand.data.current_viewport.points(stroke.points[0, [0, -1]])
    assert ends == pytest.approx(np.array([(0, 0), (1, 1)]), abs=0.05)
    assert [mark.text for mark in hand.drawn(hand.data, "annotations", Text)] == ["<b> is "]
    assert len(hand.drawn(hand.data, "annotations", Typeset)) == 1
    assert len(hand.drawn(hand.weight, "annotations", Segments)) == 1
    assert hand.window.isWindowModified()
    save(hand)
    assert load_slides(path).slides[0].scene.annotations == hand.scene.annotations
    picture = figure(hand.state, Options(format="svg"), no_progress)
    assert b"&lt;b&gt; is" in svg(picture, picture.size)


def test_annotations_are_erased_and_undone_one_at_a_time(hand):
    samples = len(hand.scene.dataset)
    annotate(hand)
    hand.click(hand.data, (1, -1), RIGHT)
    hand.key("E")
    hand.click(hand.data, (0.5, 0.5))
    assert [one.kind for one in hand.scene.annotations] == ["arrow"]
    assert len(hand.scene.dataset) == samples
    counts = []
    for _ in range(5):
        hand.key("Ctrl+Z")
        counts.append(len(hand.scene.annotations))
    assert counts == [2, 3, 2, 1, 0]


def test_an_annotation_is_hidden_in_other_coordinates(hand):
    annotate(hand)
    hand.key("G")
    hand.settle()
    assert not hand.drawn(hand.weight, "annotations", Segments)
    assert hand.drawn(hand.data, "annotations", Curves)


@pytest.mark.parametrize("view", ["globe", "box"])
def test_an_annotation_in_3d_shows_only_from_where_it_was_drawn(hand, path, view):
    if view == "globe":
        hand.key("G")
    else:
        hand.do("example_three_features")
    hand.settle()
    pane = hand.weight if view == "globe" else hand.data
    hand.key("Shift+A")
    hand.drag(pane, (0, 0), (0.4, 0.4))
    hand.key("Shift+A")
    assert hand.drawn(pane, "annotations", Segments)
    hand.drag(pane, (-0.85, 0.6), (-0.5, 0.6))
    hand.settle()
    assert not hand.drawn(pane, "annotations", Segments)
    assert "Turning hides annotations" in hand.notices
    save(hand)
    assert load_slides(path).slides[0].scene.annotations == hand.scene.annotations
    hand.do("turn_back")
    for _ in range(200):
        if not hand.find("turn_back").isEnabled():
            break
        QTest.qWait(20)
    hand.settle()
    assert hand.drawn(pane, "annotations", Segments)


def test_a_caption_has_its_maths_in_ordinary_characters(three):
    write(three, r"$\mathbf{w} \cdot x_1 \le \frac{1}{2}\|\alpha\|^{2}$ for $5")
    three.settle()
    assert three.find("slide_strip").item(2).text() == "3  w · x₁ ≤ 1/2‖α‖² for $5"


def test_maths_that_cannot_be_typeset_stays_as_written(hand):
    hand.key("Shift+L")
    hand.click(hand.data, (1, -1))
    QTest.keyClicks(hand.find("label_text"), r"$\nosuch{$")
    hand.settle()
    assert [mark.text for mark in hand.drawn(hand.data, "annotations", Text)] == [r"$\nosuch{$"]


def test_an_opened_lesson_is_in_the_next_windows_list(open_window, tmp_path):
    hand = open_window()
    hand.window.file_menu.opening.open(RESOURCES / "lessons" / "and-gate.toml")
    hand.settle()
    title = hand.context.documents.lesson.document.title
    later = open_window()
    later.context.open_tab("lesson")
    entry = later.find(f"lesson_{len(later.window.lessons.lessons)}_button")
    assert title in entry.text()
    entry.click()
    later.settle()
    assert later.context.documents.lesson.document.title == title


def test_the_shipped_talk_can_be_given(hand, tmp_path, questions):
    path = tmp_path / TALK.name
    shutil.copy(TALK, path)
    hand.window.file_menu.opening.open(path)
    hand.settle()
    hand.key("F5")
    seen = []
    for _ in range(12):
        hand.settle()
        seen.append(hand.text("slide_title"))
        hand.key("PgDown")
    assert seen == [one.title for one in load_slides(TALK).slides]
    assert len(set(seen)) == 12
    assert hand.window.close()
    assert not questions


def test_lecture_mode_shows_every_term_or_counts_the_rest(hand):
    hand.key("F5")
    for degree, hidden in (("4: 14", False), ("6: 27", True)):
        hand.choose("feature_map_menu", f"Polynomial of degree {degree} terms")
        hand.settle()
        weights = Weights.of(range(2, hand.scene.features + 2), 0.5)
        hand.store.edit(hand.scene.with_weights(weights), "set the weights")
        text = " ".join(hand.text(f"lecture_equation_{n}") for n in (1, 2))
        assert text.endswith("+ 0.5 = 0")
        assert ("(14 more terms)" in text) == hidden
        assert text.count("+") == 14
