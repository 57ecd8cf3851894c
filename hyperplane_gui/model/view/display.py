"""How a scene is shown. These choices are saved with it, but are not edits to undo."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.weight_space.loss_maps import Measure

Overlay = Literal[
    "levels",
    "scores",
    "margin",
    "mistake_distances",
    "probabilities",
    "solutions",
    "corners",
    "hulls",
    "dual",
    "compare",
]
DataShading = Literal["sides", "probability", "none"]
WeightShading = Measure | Literal["none"]
Curve = Literal["mistakes", "loss"]


@dataclass(frozen=True)
class Display:
    overlays: frozenset[Overlay] = frozenset()
    data_shading: DataShading = "sides"
    weight_shading: WeightShading = "mistakes"
    curve: Curve = "mistakes"
    """What the timeline plots."""
    data_axes: tuple[int, int] | None = None
    """The two features on show, from 0. None is the usual view: edge-on beyond two features."""
    slice_axes: tuple[int, int] = (0, 1)
    """The two weights on show, from 0. Index n is b."""
    globe: bool = False
    globe_turn: tuple[float, float] | None = None
    """The longitude and latitude that face the viewer, in radians. None faces the solutions."""
    globe_zoom: float = 1.0
    """1 shows the whole globe."""
    stretch: bool = False
    """Whether the axes may have different scales."""
    data_range: Box | None = None
    weight_range: Box | None = None
    """What each pane must show at least. None fits it to the scene."""


class DisplayChanges(TypedDict, total=False):
    """The fields of `Display`, as keyword arguments that mypy can check."""

    overlays: frozenset[Overlay]
    data_shading: DataShading
    weight_shading: WeightShading
    curve: Curve
    data_axes: tuple[int, int] | None
    slice_axes: tuple[int, int]
    globe: bool
    globe_turn: tuple[float, float] | None
    globe_zoom: float
    stretch: bool
    data_range: Box | None
    weight_range: Box | None
