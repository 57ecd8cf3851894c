"""Every table that is named on the command line is as safe as the first."""

import pytest
from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.cli import main

FEATURES, LABELS = "u,v\n1,2\n2,3\n-1,0\n-2,-1\n", "y\na\na\nb\nb\n"
FILES = {"x.csv": FEATURES, "y.csv": LABELS, "test_x.csv": FEATURES, "test_y.csv": LABELS}


@pytest.mark.parametrize("name", FILES)
def test_an_export_cannot_replace_it(hand, tmp_path, monkeypatch, name):
    for one, text in FILES.items():
        (tmp_path / one).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hyperplane_gui.ui.launch._new_window", lambda slide: hand.window)
    monkeypatch.setattr("hyperplane_gui.ui.launch._run", lambda app, window: None)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
    flags = "x.csv --labels y.csv --test test_x.csv --test-labels test_y.csv"
    assert main(flags.split()) == 0
    hand.do("export_samples")
    hand.settle()
    assert (tmp_path / name).read_text() == FILES[name]
    assert f"{name} is the table that you opened" in hand.notices
