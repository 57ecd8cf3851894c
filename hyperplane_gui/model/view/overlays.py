"""The table of overlays. The menu, the `--overlays` flag and scene files all read it."""

from typing import NamedTuple

from hyperplane_gui.model.scene import Scene


class Overlay(NamedTuple):
    key: str
    """Its name in scene files and on the command line, which must never change."""
    text: str
    tip: str
    shortcut: str = ""


OVERLAY_GROUPS = (
    (
        Overlay("levels", "Level lines", "Lines of equal score", "L"),
        Overlay("scores", "Scores", "Each sample's score w·x + b"),
        Overlay("probabilities", "Colour by probability", "Fill each sample by its P(+1)"),
        Overlay(
            "margin",
            "Margin band",
            "The empty band round the boundary, and the samples that set it",
            "B",
        ),
        Overlay(
            "mistake_distances",
            "Distances of the mistakes",
            "Each mistake's way to the boundary",
            "D",
        ),
    ),
    (
        Overlay(
            "solutions",
            "Many solutions",
            "Purple points in weight space, purple lines in data space",
            "A",
        ),
        Overlay(
            "corners",
            "Corners of the solutions",
            "Each corner is a boundary that touches two samples",
        ),
        Overlay(
            "hulls",
            "Convex hulls",
            "The data are separable exactly when the hulls do not meet",
            "H",
        ),
    ),
    (
        Overlay("dual", "Dual view", "Size each sample by the number of updates made on it"),
        Overlay(
            "compare",
            "Compare the learners",
            "Several learners' answers side by side",
            "C",
        ),
    ),
)
"""As the menu lists them, with a separator between groups."""

OVERLAYS = {overlay.key: overlay for group in OVERLAY_GROUPS for overlay in group}
_OF_CLASSES = frozenset({"hulls", "compare"})
"""The others tell of one boundary."""
_OF_A_KERNEL = frozenset(OVERLAYS) - {"solutions", "corners", "hulls", "dual"}
"""It has no weight space or feature space to draw in, and always shows each α."""


def usable_overlays(scene: Scene) -> frozenset[str]:
    if scene.multiclass:
        return _OF_CLASSES
    return _OF_A_KERNEL if scene.kernel_map else frozenset(OVERLAYS)
