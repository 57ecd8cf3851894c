"""The example notebook, in a real kernel with no display."""

import base64
import io

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

from tests.command_line import RESOURCES

AFTERWARDS = "import sys; print('PySide6' in sys.modules)"


@pytest.mark.filterwarnings("ignore:Proactor event loop:RuntimeWarning")  # from zmq, on Windows
def test_the_example_shows_figures_and_players_and_leaves_qt_to_the_window(monkeypatch, tmp_path):
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    for name in "IPYTHONDIR", "JUPYTER_DATA_DIR":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(RESOURCES.parent))
    notebook = nbformat.read(RESOURCES / "example.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(AFTERWARDS))
    NotebookClient(notebook, timeout=120).execute()

    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    (figure,), (run,), finding, (own,), (model,), has_qt = outputs
    for shown in figure, model:
        image = Image.open(io.BytesIO(base64.b64decode(shown.data["image/png"])))
        assert image.width == 2 * shown.metadata["image/png"]["width"]
    assert all("<hyperplane-player" in shown.data["text/html"] for shown in (run, own))
    assert "bias" in "".join(part.text for part in finding)
    assert "".join(part.text for part in has_qt) == "False\n"
