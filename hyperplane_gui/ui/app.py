"""Open the window."""

import sys
from pathlib import Path

from hyperplane_gui.model.document import Document
from hyperplane_gui.model.examples import first_scene
from hyperplane_gui.model.framing import state_of
from hyperplane_gui.ui.application import application
from hyperplane_gui.ui.window import Window

_SWITCH_SECONDS = 0.0005
"""A worker that is running Python hands the interpreter back to the window this soon."""


def open_window(
    source: Document | Path | None = None,
    *,
    notes: tuple[str, ...] = (),
    path: Path | None = None,
) -> Window:
    """Show a document, a file or the first scene, and return when the window is closed."""
    app = application()
    document = source if isinstance(source, Document) else Document(first_scene())
    window = Window(state_of(document))
    window.show()
    sys.setswitchinterval(_SWITCH_SECONDS)
    app.exec()
    return window
