"""How the display follows a new feature map."""

from dataclasses import replace

from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display


def showing_map(old: Scene, new: Scene, display: Display) -> Display:
    """`display` with the space of any terms that are new: in the third pane, and in the slice."""
    terms = new.term_map
    if terms is None or (old.term_map and old.term_map.text == terms.text):
        return display
    # Only now, since training with no map needs none of the views.
    from hyperplane_gui.model.view.fitting import third_subjects
    from hyperplane_gui.model.view.third_pane import THIRD_PANE

    if not (display.third_view or old.term_map) and (view := third_subjects(new).get("feature")):
        display = THIRD_PANE.with_key(display, view.key)
    # Where a map adds one term to the columns, that term's weight is the one to watch.
    adds_one = new.features == new.columns + 1 > 2 and new.settings.bias
    return replace(display, slice_axes=(new.columns, new.features) if adds_one else (0, 1))
