"""Opening and saving in the window."""

import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, Qt, QTimer, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from hyperplane_gui.files.scenes.scene_file import load_scene, save_slides
from hyperplane_gui.ui.documents import prompts, saving
from hyperplane_gui.ui.plots.engine.marks import Dots

CLEAR = "u,v,label\n1,2,yes\n2,NA,yes\n3,4,yes\n-1,0,no\n-2,1,no\n"
THREE_CLASSES = "species,a,b,c\n" + "".join(
    f"{name},{i}.5,{i * i}.25,{i % 4}.75\n" for i, name in enumerate(["ant", "bee", "x<y"] * 4)
)
SALARIES = "age,salary,label\n20,21000,0\n31,35000,0\n45,80000,1\n52,99000,1\n"


@pytest.fixture
def user(monkeypatch):
    """Answers the blocking dialogs from its lists, and keeps what it was asked."""
    user = SimpleNamespace(files=[], answers=[], asked=[])

    def choose(*_):
        return str(user.files.pop(0)), ""

    def answer(context, work):
        user.asked.append(work.title)
        return user.answers.pop(0)

    monkeypatch.setattr(QFileDialog, "getOpenFileName", choose)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    monkeypatch.setattr(prompts, "ask_to_save", answer)
    return user


@pytest.fixture
def use(hand, user):
    """Chooses a command, names a file in its dialog, and waits."""

    def choose(command, *files):
        user.files += files
        hand.do(command)
        hand.settle()
        assert not user.files

    return choose


@pytest.fixture
def table(tmp_path):
    def write(text=CLEAR, name="mine.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def slow_disk(monkeypatch):
    """Saves wait until this is set."""
    gate = threading.Event()
    monkeypatch.setattr(saving, "save_slides", lambda *args: gate.wait(20) and save_slides(*args))
    yield gate
    gate.set()


def edit(hand):
    hand.do("next_sample", "flip")


def modified(hand):
    return hand.window.isWindowModified()


def test_a_clear_table_opens_and_says_how_it_was_read(hand, use, table):
    use("open", table())
    assert hand.scene.problem.x.tolist() == [[1, 2], [3, 4], [-1, 0], [-2, 1]]
    assert "+1 (“yes”)" in hand.notices
    assert "row 3" in hand.notices
    assert hand.window.windowTitle().startswith("mine.csv")
    assert not modified(hand)


def choose_two_classes(hand, use, path):
    use("open", path)
    assert hand.scene.multiclass
    use("choose_columns")
    QTest.keyClick(hand.find("import_classes"), Qt.Key.Key_End)


def test_two_of_a_tables_classes_can_be_chosen_and_chosen_again(hand, use, table):
    choose_two_classes(hand, use, table(THREE_CLASSES))
    assert "12 samples, 3 features" in hand.text("import_outcome")
    QTest.keyClick(hand.find("import_negative"), Qt.Key.Key_End)
    features = hand.find("import_features")
    features.setCurrentRow(2)
    QTest.keyClick(features, Qt.Key.Key_Space)
    assert "8 samples, 2 features" in hand.text("import_outcome")
    _, drawings = hand.find("import_scatter").picture
    marks = [mark for drawing in drawings for mark in drawing.inside]
    assert sum(len(dots.centres) for dots in marks if isinstance(dots, Dots)) == 8
    hand.push("import_open")
    hand.settle()
    names = hand.scene.names
    assert (names.features, names.positive, names.negative) == (("a", "c"), "ant", "x<y")

    use("choose_columns")
    QTest.keyClick(hand.find("import_positive"), Qt.Key.Key_End)
    hand.push("import_open")
    hand.settle()
    assert (hand.scene.names.positive, hand.scene.names.negative) == ("x<y", "ant")


def test_a_choice_that_gives_nothing_cannot_be_opened(hand, use, table):
    choose_two_classes(hand, use, table(THREE_CLASSES))
    before = hand.scene
    hand.push("import_none")
    assert "at least one column" in hand.text("import_outcome")
    assert not hand.find("import_open").isEnabled()
    hand.push("import_cancel")
    hand.settle()
    assert hand.scene is before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.csv", "", "empty"), ("a.hyperplane", '{"version": 99}', "newer")],
)
def test_a_bad_file_costs_nothing(hand, user, use, table, name, text, cause):
    edit(hand)
    before = hand.scene
    use("open", table(text, name))
    assert cause in hand.notices
    assert hand.scene is before
    assert not user.asked


def test_paste_and_drop(hand, table):
    QApplication.clipboard().setText(CLEAR.replace(",", "\t"))
    hand.key("Ctrl+V")
    hand.settle()
    assert hand.scene.names.features == ("u", "v")

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table(SALARIES))])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    hand.drop(data, actions, Qt.KeyboardModifier.ShiftModifier)
    assert hand.scene.names.features == ("age", "salary")


def test_a_saved_scene_comes_back_from_the_recent_files(hand, use, tmp_path):
    edit(hand)
    hand.do("show_margin", "step")
    hand.settle()
    use("save", tmp_path / "talk")
    saved = hand.state
    assert not modified(hand)
    use("new")
    assert not len(hand.scene.problem)
    hand.find("recent").aboutToShow.emit()
    hand.find("recent_1").trigger()
    hand.settle()
    assert hand.window.windowTitle().startswith("talk.hyperplane")
    assert hand.scene.weights == saved.scene.weights
    assert hand.state.shows("margin")
    assert hand.state.playhead.update == 1


def test_only_hand_edits_are_work(hand, use, tmp_path):
    hand.wheel(hand.data, (0, 0), 2)
    for command in ("show_hulls", "to_end", "restart", "new_start", "example_xor", "step"):
        use(command)
        assert not modified(hand), command
    edit(hand)
    assert modified(hand)
    hand.do("undo")
    assert not modified(hand)

    edit(hand)
    use("step")
    use("save", tmp_path / "a")
    use("step")
    assert not modified(hand)
    hand.do("undo", "undo", "undo")
    assert modified(hand)


def test_work_under_an_example_is_still_work(hand, user, use, tmp_path):
    edit(hand)
    mine = hand.scene
    hand.do("example_xor")
    user.answers = ["save"]
    use("new", tmp_path / "mine.hyperplane")
    assert user.asked == [mine.names.title]
    saved = load_scene(tmp_path / "mine.hyperplane").scene
    assert saved.problem.y.tolist() == mine.problem.y.tolist()
    assert not len(hand.scene.problem)


def test_save_keeps_each_data_set_to_its_own_file(hand, use, tmp_path):
    use("save", tmp_path / "first")
    hand.do("example_xor")
    use("save", tmp_path / "second")
    hand.do("undo")
    edit(hand)
    use("save")
    assert len(load_scene(tmp_path / "second.hyperplane").scene.problem) == 4
    first = load_scene(tmp_path / "first.hyperplane").scene
    assert first.problem.y.tolist() == hand.scene.problem.y.tolist()


def test_the_opened_table_is_never_written_over(hand, use, table, tmp_path):
    path = table()
    use("open", path)
    use("save", path)
    use("export_samples", path)
    use("to_end")
    use("save_steps_csv", path)
    assert path.read_text() == CLEAR
    assert "the table that you opened" in hand.notices
    use("export_samples", tmp_path / "out")
    assert (tmp_path / "out.csv").read_text().startswith("u,v,label,score")


def test_the_largest_of_many_classes_is_suggested(hand, use, table):
    choose_two_classes(hand, use, table(THREE_CLASSES + "bee,1.5,2.5,3.5\n"))
    hand.push("import_open")
    hand.settle()
    assert "5 of class +1 (“bee”)" in hand.notices


def test_an_appended_suffix_asks_before_it_replaces(hand, use, table, tmp_path):
    path = table("precious", "a.hyperplane")
    QTimer.singleShot(0, lambda: hand.push("prompt_no"))
    use("save", tmp_path / "a")
    assert path.read_text() == "precious"


def test_saves_take_turns_and_later_edits_stay_unsaved(hand, user, tmp_path, slow_disk):
    user.files = [tmp_path / "a", tmp_path / "b"]
    hand.do("save_as", "save_as")
    edit(hand)
    slow_disk.set()
    hand.settle()
    assert sorted(path.stem for path in tmp_path.glob("*.hyperplane")) == ["a", "b"]
    assert modified(hand)


def test_an_edit_during_a_load_is_asked_about(hand, user, table):
    user.files, user.answers = [table()], ["cancel"]
    hand.do("open")
    edit(hand)
    mine = hand.scene
    hand.settle()
    assert user.asked
    assert hand.scene is mine


def test_saving_while_reopening_the_same_file_shows_what_was_saved(hand, user, use, tmp_path):
    use("save", tmp_path / "a")
    edit(hand)
    classes = hand.scene.problem.y.tolist()
    user.answers = ["save"]
    use("open", tmp_path / "a.hyperplane")
    assert hand.scene.problem.y.tolist() == classes
    assert not hand.store.history.past


def test_closing_waits_for_the_save_and_stays_if_it_fails(hand, user, use, tmp_path):
    edit(hand)
    user.answers = ["cancel", "save", "save"]
    use("quit")
    use("quit", tmp_path / "missing" / "a")
    assert hand.window.isVisible()
    assert "folder does not exist" in hand.notices
    use("quit", tmp_path / "a")
    assert not hand.window.isVisible()
    assert (tmp_path / "a.hyperplane").exists()


@pytest.mark.parametrize(("answer", "stays"), [("cancel", True), ("discard", False)])
def test_the_prompt_itself(hand, answer, stays):
    edit(hand)
    QTimer.singleShot(0, lambda: hand.push(f"prompt_{answer}"))
    hand.do("quit")
    assert hand.window.isVisible() == stays
