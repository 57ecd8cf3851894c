from dataclasses import replace

import pytest

from hyperplane_gui.errors import unwatched
from hyperplane_gui.model.display import Display
from hyperplane_gui.model.document import Document
from hyperplane_gui.model.examples import first_scene
from hyperplane_gui.model.export import Options
from hyperplane_gui.model.framing import state_of
from hyperplane_gui.ui.export.shot import Shot
from hyperplane_gui.ui.export.writing import export


@pytest.fixture
def written(qapp, tmp_path):
    """Exports a scene, by default the first, and returns the path."""

    def write(format="png", scene=None, display=None, progress=unwatched, **choices):
        options = replace(Options(format=format, size=(800, 400)), **choices)
        state = state_of(Document(scene or first_scene(), display or Display()))
        path = tmp_path / f"out{options.suffix}"
        export(Shot(state), options, path, progress)
        return path

    return write
