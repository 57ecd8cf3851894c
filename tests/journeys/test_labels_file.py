"""A file of labels that is named on the command line is as safe as the table."""

from PySide6.QtWidgets import QFileDialog

from hyperplane_gui.cli import main


def test_an_export_cannot_replace_it(hand, tmp_path, monkeypatch):
    table, labels = tmp_path / "x.csv", tmp_path / "y.csv"
    table.write_text("u,v\n1,2\n2,3\n-1,0\n-2,-1\n")
    labels.write_text("y\na\na\nb\nb\n")
    monkeypatch.setattr("hyperplane_gui.ui.launch._new_window", lambda slide: hand.window)
    monkeypatch.setattr("hyperplane_gui.ui.launch._run", lambda app, window: None)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(labels), ""))
    assert main([str(table), "--labels", str(labels)]) == 0
    hand.do("export_samples")
    hand.settle()
    assert labels.read_text() == "y\na\na\nb\nb\n"
    assert "y.csv is the table that you opened" in hand.notices
