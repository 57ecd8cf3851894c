import sys
from types import SimpleNamespace

import pytest


@pytest.fixture
def opened(monkeypatch):
    """What the command line asks the window to open."""
    found = SimpleNamespace()

    def open_window(source, *, notes, path, labels, test_files, standardize):
        found.source, found.notes, found.path = source, notes, path
        found.standardize = standardize

    app = SimpleNamespace(open_window=open_window)
    monkeypatch.setitem(sys.modules, "hyperplane_gui.ui.launch", app)
    return found
