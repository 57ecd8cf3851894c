"""Pictures with no window and no display."""

from pathlib import Path

from hyperplane_gui.errors import no_progress
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.export_options import Options
from hyperplane_gui.ui.core.application import application
from hyperplane_gui.ui.export.snapshot import Snapshot
from hyperplane_gui.ui.export.writing import export


def render(state: State, options: Options, path: Path) -> str:
    """Write the picture or the run. Returns a sentence that says what was written."""
    application(headless=True)
    return export(Snapshot(state), options, path, no_progress)
