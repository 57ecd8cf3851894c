"""What a scene file holds."""

from dataclasses import dataclass, field

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display


@dataclass(frozen=True)
class Bookmark:
    """A place in a training run. The scene's samples and settings replay the run from `start`."""

    start: Weights
    update: int
    picks: tuple[int, ...] = ()
    """The samples of the first updates, from 0, where the user chose them."""


@dataclass(frozen=True)
class Slide:
    scene: Scene
    display: Display = field(default_factory=Display)
    bookmark: Bookmark | None = None
