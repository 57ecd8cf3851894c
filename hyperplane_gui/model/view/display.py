"""How a scene is shown. These choices are saved with it, but are not edits to undo."""

from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from hyperplane_gui.maths.classifier.losses import PlottedLoss
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.geometry.camera import Camera
from hyperplane_gui.maths.geometry.cuboid import Cuboid
from hyperplane_gui.maths.learners import COMPARED
from hyperplane_gui.maths.weight_space.loss_maps import Measure
from hyperplane_gui.model.standardize import needs_stretch

DataShading = Literal["sides", "probability", "none"]
WeightShading = Measure | Literal["none"]
Curve = Literal["mistakes", "loss"]

_UNFITTED: dict[str, Any] = {
    "data_range": None,
    "weight_range": None,
    "third_range": None,
    "globe_camera": None,
    "box_camera": None,
    "box_range": None,
    "surface_camera": None,
    "surface_heights": None,
}


@dataclass(frozen=True)
class Display:
    overlays: frozenset[str] = frozenset()
    """Keys of `OVERLAYS`."""
    data_shading: DataShading = "sides"
    weight_shading: WeightShading = "mistakes"
    curve: Curve = "mistakes"
    """What the timeline plots."""
    compared: frozenset[str] = COMPARED
    """The keys of the learners that Compare trains."""
    loss: PlottedLoss | None = None
    """The curve that the samples ride on in the plot of the losses. None is the learner's."""
    hidden_panes: frozenset[str] = frozenset()
    """Of "data" and "weight". One pane is always on show."""
    data_view: str | None = None
    weight_view: str | None = None
    """The key of the view in each pane. None is the first in the pane's table that applies."""
    third_view: str | None = None
    """None closes the third pane."""
    data_axes: tuple[int, int] | None = None
    """The two features that a cut runs along, from 0. None is the first two."""
    slice_axes: tuple[int, int] = (0, 1)
    """The two weights that the slice runs along, from 0. Index n is b."""
    globe_camera: Camera | None = None
    """None faces the solutions."""
    box_camera: Camera | None = None
    box_range: Cuboid | None = None
    """The 3-D box of three features, in whichever pane it is."""
    surface_camera: Camera | None = None
    surface_heights: tuple[float, float] | None = None
    """The score surface is shown between these scores."""
    stretch: bool | None = None
    """Whether the axes may have different scales. None lets only the edge-on view stretch."""
    data_range: Box | None = None
    weight_range: Box | None = None
    third_range: Box | None = None
    """What each pane must show at least. None fits it to the scene."""

    def unfitted(self) -> "Display":
        """Without ranges and cameras, so that every view is fitted to the scene afresh."""
        return replace(self, **_UNFITTED)

    def differs_only_in_fit(self, other: "Display") -> bool:
        return vars(self) | _UNFITTED == vars(other) | _UNFITTED

    def for_other_samples(self, old: Samples, new: Samples) -> "Display":
        """Unfitted, and stretched or not as `new` needs, if that differs from what `old` needed."""
        needed = needs_stretch(new)
        stretch = self.stretch if needed == needs_stretch(old) else needed or None
        return replace(self.unfitted(), stretch=stretch)


class DisplayChanges(TypedDict, total=False):
    """The fields of `Display`, as keyword arguments that mypy can check."""

    overlays: frozenset[str]
    data_shading: DataShading
    weight_shading: WeightShading
    curve: Curve
    compared: frozenset[str]
    loss: PlottedLoss | None
    hidden_panes: frozenset[str]
    data_view: str | None
    weight_view: str | None
    third_view: str | None
    data_axes: tuple[int, int] | None
    slice_axes: tuple[int, int]
    globe_camera: Camera | None
    box_camera: Camera | None
    box_range: Cuboid | None
    surface_camera: Camera | None
    surface_heights: tuple[float, float] | None
    stretch: bool | None
    data_range: Box | None
    weight_range: Box | None
    third_range: Box | None
