"""Homework from the command line, from Python and from the menu."""

import re

import pytest
from PySide6.QtWidgets import QFileDialog

import hyperplane_gui
from hyperplane_gui.cli import main
from hyperplane_gui.errors import Cancelled, InputError
from hyperplane_gui.model.exercises.sheets import FILES, Homework
from hyperplane_gui.ui.documents import prompts
from hyperplane_gui.ui.export.homework import write_homework


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_sheet_is_two_vector_pages(qapp, tmp_path, paper):
    folder = tmp_path / "new" / "week 1"
    assert main(["homework", "--sheets", "8", "--paper", paper, "-o", str(folder)]) == 0
    written = contents(folder)
    assert set(written) == set(FILES)
    assert written["key.csv"].count(b"\n") == 1 + 8 * 6
    for name in FILES[:2]:
        assert len(re.findall(rb"/Type /Page\b", written[name])) == 16
        assert b"/Subtype /Image" not in written[name]


def test_python_gives_the_same_key_in_another_process(qapp, tmp_path):
    hyperplane_gui.homework(tmp_path / "few", sheets=1, seed=5, ties="mistake")
    main(["homework", "--sheets=2", "--seed=5", "--ties=mistake", "-o", str(tmp_path)])
    assert (
        (tmp_path / "key.csv")
        .read_text("utf-8")
        .startswith((tmp_path / "few/key.csv").read_text("utf-8"))
    )
    with pytest.raises(InputError, match="sheets must be a whole number"):
        hyperplane_gui.homework(tmp_path, sheets=1.5)


@pytest.mark.parametrize("flag", ["--sheets=0", "--sheets=2001", "--seed=-1", "--ties=zero"])
def test_bad_flags_are_refused(tmp_path, capsys, flag):
    assert main(["homework", flag, "-o", str(tmp_path / "out")]) == 2
    assert flag[2:].partition("=")[0] in capsys.readouterr().err
    assert not contents(tmp_path)


def test_cancelling_keeps_the_old_files(qapp, tmp_path):
    def cancel(fraction):
        if fraction > 0.6:
            raise Cancelled

    (tmp_path / "sheets.pdf").write_bytes(b"old")
    with pytest.raises(Cancelled):
        write_homework(Homework(sheets=4), tmp_path, cancel)
    assert contents(tmp_path) == {"sheets.pdf": b"old"}


def test_the_menu_entry_asks_before_it_replaces(hand, monkeypatch, tmp_path):
    folder, replies = tmp_path / "out", ["no", "yes"]
    folder.mkdir()
    (folder / "key.csv").write_bytes(b"old")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(prompts, "_ask", lambda *_: replies.pop(0))
    hand.do("homework")
    hand.find("homework_sheets").setValue(2)
    hand.push("homework_write")
    hand.settle()
    assert contents(folder) == {"key.csv": b"old"}
    hand.push("homework_write")
    hand.settle()
    assert set(contents(folder)) == set(FILES)
    assert "Wrote 2 sheets" in hand.notices
