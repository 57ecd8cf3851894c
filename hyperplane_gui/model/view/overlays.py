"""The table of overlays. The menu, the `--overlays` flag and scene files all read it."""

from typing import NamedTuple

from hyperplane_gui.model.scene import Scene


class Overlay(NamedTuple):
    key: str
    """Its name in scene files and on the command line, which must never change."""
    text: str
    tip: str
    shortcut: str = ""
    multiclass: bool = False
    """Whether it can be drawn for three or more classes too."""
    kernel: bool = True
    """Whether it can be drawn with a kernel, which has no weight space or feature space on show."""
    needs_line: bool = False
    """Whether it is drawn from a boundary, which a cut along two features of many has not."""


OVERLAY_GROUPS = (
    (
        Overlay("levels", "Level lines", "Lines of equal score", "L", needs_line=True),
        Overlay("scores", "Scores", "Each sample's score w·x + b"),
        Overlay("probabilities", "Colour by probability", "Fill each sample by its P(+1)"),
        Overlay(
            "margin",
            "Margin band",
            "The empty band round the boundary, and the samples that set it",
            "B",
            needs_line=True,
        ),
        Overlay(
            "mistake_distances",
            "Distances of the mistakes",
            "Each mistake's way to the boundary",
            "D",
            needs_line=True,
        ),
    ),
    (
        Overlay(
            "solutions",
            "Many solutions",
            "Purple points in weight space, purple lines in data space",
            "A",
            kernel=False,
            needs_line=True,
        ),
        Overlay(
            "corners",
            "Corners of the solutions",
            "Each corner is a boundary that touches two samples",
            kernel=False,
            needs_line=True,
        ),
        Overlay(
            "hulls",
            "Convex hulls",
            "The data are separable exactly when the hulls do not meet",
            "H",
            multiclass=True,
            kernel=False,
        ),
    ),
    (
        Overlay(
            "dual",
            "Dual view",
            "Size each sample by the number of updates made on it",
            kernel=False,
        ),
        Overlay(
            "compare",
            "Compare the learners",
            "Several learners' answers side by side",
            "C",
            multiclass=True,
            needs_line=True,
        ),
    ),
)
"""As the menu lists them, with a separator between groups."""

OVERLAYS = {overlay.key: overlay for group in OVERLAY_GROUPS for overlay in group}
_OF_CLASSES = frozenset(key for key, overlay in OVERLAYS.items() if overlay.multiclass)
_OF_A_KERNEL = frozenset(key for key, overlay in OVERLAYS.items() if overlay.kernel)


def usable_overlays(scene: Scene) -> frozenset[str]:
    if scene.multiclass:
        return _OF_CLASSES
    return _OF_A_KERNEL if scene.kernel_map else frozenset(OVERLAYS)
