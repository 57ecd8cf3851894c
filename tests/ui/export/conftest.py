from dataclasses import replace

import pytest

from hyperplane_gui.errors import no_progress
from hyperplane_gui.model.datasets.examples import first_scene
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.model.view.fitting import state_of
from hyperplane_gui.ui.export.snapshot import Snapshot
from hyperplane_gui.ui.export.writing import export


@pytest.fixture
def written(qapp, tmp_path):
    """Exports a scene, by default the first, and returns the path."""

    def write(format="png", scene=None, display=None, progress=no_progress, **choices):
        options = replace(Options(format=format, size=(800, 400)), **choices)
        state = state_of(Slide(scene or first_scene(), display or Display()))
        path = tmp_path / f"out{options.suffix}"
        export(Snapshot(state), options, path, progress)
        return path

    return write
