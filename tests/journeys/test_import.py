"""Tables that need more than one file, transposing, or a column of words, in the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog

FAULTS = Path(__file__).parents[1] / "data" / "faults"
AND_GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def drop(hand, *names):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(FAULTS / name) for name in names])
    hand.drop(data)


def paste(hand, text):
    QApplication.clipboard().setText(text)
    hand.key("Ctrl+V")
    hand.settle()


def click_transpose(hand, qtbot):
    box = hand.find("import_transpose")
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))
    qtbot.waitUntil(hand.find("import_open").isEnabled)


def accept(hand):
    hand.push("import_open")
    hand.settle()


@pytest.mark.parametrize("names", [("pair_x.txt", "pair_y.txt"), ("pair_y.txt", "pair_x.txt")])
def test_features_and_labels_are_dropped_together(hand, names):
    drop(hand, *names)
    samples = hand.scene.problem
    assert (len(samples), samples.positives, samples.features) == (7, 3, 2)
    assert hand.window.windowTitle().startswith("pair_x.txt")
    assert "The labels are from pair_y.txt." in hand.notices
    hand.do("choose_columns")
    hand.settle()
    assert "7 samples, 2 features" in hand.text("import_outcome")
    hand.push("import_cancel")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["pair_x.txt"], "drop both on the window"),
        (["table.npy", "records.json"], "labels need just one"),
        (["pair_x.txt", "pair_y.txt", "gbk.csv"], "one file at a time"),
    ],
)
def test_a_drop_that_cannot_be_opened_changes_nothing(hand, names, message):
    before = hand.scene
    drop(hand, *names)
    assert message in hand.notices
    assert hand.scene is before


def test_samples_as_columns_are_offered_transposed(hand, qtbot):
    drop(hand, "samples-as-columns.csv")
    assert hand.find("import_transpose").isChecked()
    click_transpose(hand, qtbot)
    assert "3 samples" in hand.text("import_outcome")
    click_transpose(hand, qtbot)
    accept(hand)
    assert (hand.scene.problem.x.tolist(), hand.scene.names.features) == (AND_GATE, ("x1", "x2"))
    hand.do("choose_columns")
    hand.settle()
    assert hand.find("import_transpose").isChecked()
    hand.push("import_cancel")


def test_a_table_that_has_a_label_only_when_transposed(hand):
    paste(hand, ".1 .2 .3 .4\n.5 .6 .7 .8\n-1 -1 1 1")
    accept(hand)
    assert hand.scene.problem.y.tolist() == [-1, -1, 1, 1]


def test_a_table_that_cannot_be_transposed_stays(hand, qtbot):
    paste(hand, "a b label\n1.5 2 0\n2.5 1\n3.5 7 1\n4.5 3 1")
    hand.do("choose_columns")
    hand.settle()
    click_transpose(hand, qtbot)
    assert "Rows 1 and 3 differ in length" in hand.text("import_heading")
    assert not hand.find("import_transpose").isChecked()
    assert "3 samples" in hand.text("import_outcome")
    hand.push("import_cancel")


def test_records_have_no_box_to_transpose_them(hand):
    drop(hand, "records.json")
    hand.do("choose_columns")
    hand.settle()
    assert not hand.window.findChild(QCheckBox, "import_transpose").isVisible()
    hand.push("import_cancel")


def test_a_column_of_two_words_can_be_ticked(hand):
    drop(hand, "two-word-feature.csv")
    hand.do("choose_columns")
    hand.settle()
    features = hand.find("import_features")
    assert not features.item(1).isHidden()
    features.setCurrentRow(1)
    QTest.keyClick(features, Qt.Key.Key_Space)
    accept(hand)
    assert hand.scene.problem.x[:, 1].tolist() == [1, 1, 0, 0, 0, 1]
    assert "yes is read as 1" in hand.notices


def test_the_open_dialog_lists_the_formats(hand, monkeypatch):
    filters = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *a: (filters.append(a[3]), ""))
    hand.do("open")
    for suffix in "hyperplane", "csv", "mat", "npy", "npz", "json", "jsonl", "gz", "zip":
        assert f"*.{suffix} " in filters[0].replace(")", " ")
