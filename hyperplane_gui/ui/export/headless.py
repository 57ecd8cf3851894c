"""Pictures with no window and no display."""

from pathlib import Path

from hyperplane_gui.errors import unwatched
from hyperplane_gui.model.export import Options
from hyperplane_gui.model.state import State
from hyperplane_gui.ui.application import application
from hyperplane_gui.ui.export.shot import Shot
from hyperplane_gui.ui.export.writing import export


def render(state: State, options: Options, path: Path) -> str:
    """Write the picture or the run. Returns a sentence that says what was written."""
    application(headless=True)
    return export(Shot(state), options, path, unwatched)
