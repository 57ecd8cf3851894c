"""Save writes what is on screen, and nothing made by hand leaves without a question or a copy."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from hyperplane_gui.cli import main
from tests.hand import RIGHT

TABLE = "u,v,label\n1,2,1\n3,4,1\n-1,0,-1\n-2,1,-1\n"
FLIPPED = [[1, 2, -1], [3, 4, 1], [-1, 0, -1], [-2, 1, -1]]
XOR = [[0, 0, -1], [0, 1, 1], [1, 0, 1], [1, 1, -1]]
FLIPPED_XOR = [[0, 0, -1], [0, 1, 1], [1, 0, 1], [1, 1, 1]]
RELEASED = Path(__file__).parents[1] / "data" / "released"


class User(QObject):
    """Clicks its `answers` in the real message boxes, and names its `files` in the file dialogs."""

    def __init__(self):
        super().__init__()
        self.files, self.answers, self.asked = [], [], []

    def choose_file(self, *_):
        return str(self.files.pop(0)) if self.files else "", ""

    def eventFilter(self, box, event):
        if event.type() == QEvent.Type.Show and isinstance(box, QMessageBox):
            self.asked.append(box.text())
            name = f"prompt_{self.answers.pop(0) if self.answers else 'cancel'}"
            button = box.findChild(QObject, name)
            QTimer.singleShot(0, button.click if button else box.reject)
        return False

    def press(self, hand, keys, *files, answers=()):
        self.files, self.answers = list(files), list(answers)
        activate(hand)
        hand.key(keys)
        hand.settle()


@pytest.fixture
def user(qapp, monkeypatch):
    user = User()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", user.choose_file)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", user.choose_file)
    qapp.installEventFilter(user)
    yield user
    qapp.removeEventFilter(user)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "mine.csv").write_text(TABLE)
    return tmp_path / "mine.csv"


@pytest.fixture
def copies_become(qtbot, tmp_path):
    """Waits until the recovery copies hold exactly these samples."""

    def found():
        try:
            return sorted(map(rows, tmp_path.glob("state/*/recovery/*/unsaved.hyperplane")))
        except FileNotFoundError:
            return None

    return lambda *wanted: qtbot.waitUntil(lambda: found() == sorted(wanted), timeout=10_000)


def activate(hand):
    hand.window.activateWindow()
    hand.qtbot.waitUntil(hand.window.isActiveWindow)


def saved(path):
    return json.loads(path.read_text("utf-8"))["scene"]


def rows(path):
    return saved(path)["samples"]["rows"]


def flip(hand, *point):
    hand.settle()
    hand.click(hand.data, point, RIGHT)


def type_text(text):
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)


def question(title):
    return f"Save your changes to “{title}”?"


def test_saving_an_example_does_not_lose_the_edits_under_it(
    hand, user, table, tmp_path, copies_become
):
    user.press(hand, "Ctrl+O", table)
    flip(hand, 1, 2)
    hand.do("example_xor")
    assert not user.asked
    user.press(hand, "Ctrl+S", tmp_path / "xor.hyperplane")
    assert rows(tmp_path / "xor.hyperplane") == XOR
    assert hand.window.isWindowModified()
    copies_become(FLIPPED)
    user.press(hand, "Ctrl+Q", tmp_path / "mine.hyperplane", answers=["save"])
    assert user.asked == [question("mine.csv")]
    assert rows(tmp_path / "mine.hyperplane") == FLIPPED
    assert not hand.window.isVisible()
    copies_become()


def test_each_edited_data_set_has_its_own_copy_and_question(
    hand, user, table, tmp_path, copies_become
):
    user.press(hand, "Ctrl+O", table)
    flip(hand, 1, 2)
    hand.do("example_xor")
    flip(hand, 1, 1)
    hand.do("example_and")
    copies_become(FLIPPED, FLIPPED_XOR)

    user.press(hand, "Ctrl+Q", answers=["discard", "cancel"])
    assert hand.window.isVisible()
    copies_become(FLIPPED, FLIPPED_XOR)
    user.press(hand, "Ctrl+Q", tmp_path / "a.hyperplane", answers=["discard", "save"])
    assert user.asked == [question("XOR"), question("mine.csv")] * 2
    assert rows(tmp_path / "a.hyperplane") == FLIPPED
    assert not hand.window.isVisible()


def test_undo_takes_work_back_and_redo_restores_it(hand, user, table, copies_become):
    user.press(hand, "Ctrl+O", table)
    flip(hand, 1, 2)
    hand.do("example_xor")
    flip(hand, 1, 1)
    for _ in range(2):
        user.press(hand, "Ctrl+Z")
    copies_become(FLIPPED)
    for _ in range(2):
        user.press(hand, "Ctrl+Shift+Z")
    copies_become(FLIPPED, FLIPPED_XOR)
    for _ in range(3):
        user.press(hand, "Ctrl+Z")
    user.press(hand, "Ctrl+Q")
    assert not user.asked


def test_work_outlives_the_undo_entries_that_held_it(hand, user, table, tmp_path, monkeypatch):
    monkeypatch.setattr("hyperplane_gui.model.undo._MOST_BYTES", 1)
    user.press(hand, "Ctrl+O", table)
    flip(hand, 1, 2)
    hand.do("example_xor", "example_and", "example_or")
    assert len(hand.store.history.past) == 1
    user.press(hand, "Ctrl+N", tmp_path / "a.hyperplane", answers=["save"])
    assert rows(tmp_path / "a.hyperplane") == FLIPPED


def test_dragging_the_weights_of_an_example_is_not_work(hand, user):
    before = hand.scene.weights
    hand.drag(hand.data, hand.normal.foot, hand.normal.foot + 1)
    assert hand.scene.weights != before
    user.press(hand, "Ctrl+Q")
    assert not user.asked
    assert not hand.window.isVisible()


def test_dragging_the_weights_of_ones_own_data_is_work(hand, user, table):
    user.press(hand, "Ctrl+O", table)
    hand.drag(hand.data, hand.normal.foot, hand.normal.foot + 1)
    user.press(hand, "Ctrl+Q")
    assert user.asked == [question("mine.csv")]


def test_a_file_that_has_changed_on_disk_is_asked_about(open_window, user, table, tmp_path):
    path, other = tmp_path / "both.hyperplane", tmp_path / "other.hyperplane"
    first, second = open_window(), open_window()
    user.press(first, "Ctrl+O", table)
    user.press(first, "Ctrl+S", path)
    user.press(second, "Ctrl+O", path)
    flip(first, 1, 2)
    user.press(first, "Ctrl+S")
    assert not user.asked

    flip(second, 3, 4)
    user.press(second, "Ctrl+S", answers=["cancel"])
    assert user.asked == ["“both.hyperplane” has changed on disk."]
    assert rows(path) == FLIPPED
    assert second.window.isWindowModified()
    user.press(second, "Ctrl+S", answers=["replace"])
    assert rows(path)[1] == [3, 4, -1]

    user.press(first, "Ctrl+S", other, answers=["save_as"])
    assert (rows(path)[1], rows(other)) == ([3, 4, -1], FLIPPED)
    user.press(second, "Ctrl+S")
    assert len(user.asked) == 3


def test_save_in_a_lesson_writes_what_is_on_screen(hand, user, tmp_path):
    hand.do("lesson_1", "example_xor")
    flip(hand, 1, 1)
    shown = hand.scene
    user.press(hand, "Ctrl+S", tmp_path / "a.hyperplane")
    assert rows(tmp_path / "a.hyperplane") == FLIPPED_XOR
    assert hand.scene is shown
    user.press(hand, "PgDown")
    assert hand.text("step_place").startswith("2 of")
    assert not user.asked


@pytest.mark.parametrize(
    "way_out", ["step_next", "step_reset", "step_leave", "lesson_2", "practise", "new", "quit"]
)
def test_work_made_in_a_lesson_is_asked_about(hand, user, tmp_path, copies_become, way_out):
    def go():
        (hand.push if way_out.startswith("step") else hand.do)(way_out)
        hand.settle()

    hand.do("lesson_1", "example_xor")
    flip(hand, 1, 1)
    shown = hand.scene
    go()
    assert user.asked == [question("XOR")]
    assert hand.scene is shown
    copies_become(FLIPPED_XOR)
    user.files, user.answers = [tmp_path / "a.hyperplane"], ["save"]
    go()
    assert rows(tmp_path / "a.hyperplane") == FLIPPED_XOR
    assert hand.scene is not shown or not hand.window.isVisible()


def test_show_me_does_not_lose_changes_to_a_lessons_samples(hand, user):
    hand.do("lesson_1")
    flip(hand, *hand.scene.dataset.x[0])
    user.press(hand, "Ctrl+M")
    assert hand.text("task_state").startswith("Shown")
    user.press(hand, "PgDown")
    assert len(user.asked) == 1


def test_quitting_in_a_lesson_asks_about_the_scene_behind_it_too(hand, user, table, tmp_path):
    user.press(hand, "Ctrl+O", table)
    flip(hand, 1, 2)
    hand.do("lesson_1", "example_xor")
    flip(hand, 1, 1)
    paths = [tmp_path / "a.hyperplane", tmp_path / "b.hyperplane"]
    user.press(hand, "Ctrl+Q", *paths, answers=["save", "save"])
    assert [rows(path) for path in paths] == [FLIPPED_XOR, FLIPPED]
    assert not hand.window.isVisible()


def test_doing_a_lessons_task_is_not_work(hand, user):
    hand.do("lesson_3")
    hand.settle()
    hand.drag(hand.data, hand.scene.dataset.x[0], (-1, 4.5))
    assert hand.text("task_state").startswith("✓")
    for keys in ("PgDown", "Ctrl+M", "Ctrl+Q"):
        user.press(hand, keys)
    assert not user.asked


@pytest.mark.parametrize(("keys", "answers"), [("Ctrl+S", []), ("Ctrl+Q", ["save"])])
def test_a_value_being_typed_in_a_cell_is_saved(hand, user, tmp_path, keys, answers):
    hand.key("T")
    type_text("7.5")
    user.press(hand, keys, tmp_path / "a.hyperplane", answers=answers)
    assert rows(tmp_path / "a.hyperplane")[-1][0] == 7.5


def test_a_value_being_typed_in_a_field_is_saved(hand, user, tmp_path):
    hand.find("b").setFocus()
    hand.key("Ctrl+A")
    type_text("7.5")
    user.press(hand, "Ctrl+S", tmp_path / "a.hyperplane")
    assert saved(tmp_path / "a.hyperplane")["weights"][-1] == 7.5


def test_a_value_being_typed_is_exported_and_asked_about(hand, user, tmp_path):
    hand.key("T")
    type_text("7.5")
    user.files = [tmp_path / "out.csv"]
    hand.do("export_samples")
    hand.settle()
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines()[-1].startswith("7.5,")
    hand.do("undo")
    hand.do("type_samples")
    type_text("8.5")
    hand.window.close()
    assert user.asked == [question("Two clouds")]


def test_recovered_work_cannot_be_exported_over_its_table(open_window, user, table):
    first = open_window()
    user.press(first, "Ctrl+O", table)
    flip(first, 1, 2)
    first.window.file_menu.abandon()
    second = open_window()
    second.push("offer_0")
    second.settle()
    user.files = [table]
    second.do("export_samples")
    second.settle()
    assert table.read_text() == TABLE
    assert "the table that you opened" in second.notices


def test_a_copy_from_the_first_release_is_offered(open_window, tmp_path):
    folder = tmp_path / "home" / "hyperplane" / "recovery" / "0123456789abcdef"
    folder.mkdir(parents=True)
    shutil.copy(RELEASED / "batch.hyperplane", folder / "unsaved.hyperplane")
    (folder / "title.txt").write_text("talk.hyperplane")
    hand = open_window()
    assert "“talk.hyperplane”" in hand.notices
    hand.push("offer_0")
    hand.settle()
    assert hand.scene.settings.learner == "batch"
    assert hand.window.isWindowModified()


def test_render_does_not_write_a_frame_over_its_input(qapp, table, capsys):
    source = table.rename(table.with_name("run-001.png"))
    assert main(["render", str(source), "-o", str(source.with_name("run.png")), "--frames=2"]) == 2
    assert source.read_text() == TABLE
    assert "is the input file" in capsys.readouterr().err


def test_the_window_does_not_write_a_frame_over_its_table(hand, user, table):
    source = table.rename(table.with_name("run-001.png"))
    user.press(hand, "Ctrl+O", source)
    hand.key("Ctrl+E")
    formats = hand.find("export_format")
    formats.setCurrentIndex(formats.findText("frames", Qt.MatchFlag.MatchContains))
    hand.settle()
    user.files, user.answers = [source.with_name("run.png")], ["yes"]
    hand.push("export_save")
    hand.settle()
    assert source.read_text() == TABLE
    assert "the table that you opened" in hand.notices


@pytest.mark.parametrize("keys", ["Ctrl+V", "Ctrl+O"])
def test_a_table_keeps_the_training_settings(hand, user, table, keys):
    hand.context.open_tab("train")
    hand.type("rate", "0.3")
    QTest.keyClick(hand.find("ties"), Qt.Key.Key_Down)
    settings = hand.scene.settings
    assert (settings.rate, settings.ties) == (0.3, "mistake")
    QApplication.clipboard().setText(TABLE)
    user.press(hand, keys, table, answers=["discard"])
    assert hand.scene.names.features == ("u", "v")
    assert hand.scene.settings == settings


def test_a_table_opened_at_launch_trains_as_on_the_command_line(hand, user, table):
    user.press(hand, "Ctrl+O", table)
    assert hand.scene.settings.rate is None
