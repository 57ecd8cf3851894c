"""A document is a sequence of slides. A lesson, a practice set and a scene file are documents."""

from dataclasses import dataclass, field
from typing import Literal

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.model.lessons.task import Exercise, Task
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display

SlideTool = Literal["move", "measure", "pick"]
SlidePanel = Literal[
    "weights",
    "boundary",
    "sample",
    "probability",
    "derivation",
    "comparison",
    "classes",
    "margin",
    "kernel",
    "descent",
]


@dataclass(frozen=True)
class Bookmark:
    """A place in a training run. The scene's samples and settings replay the run from `start`."""

    start: Weights
    update: int
    picks: tuple[int, ...] = ()
    """The samples of the first updates, from 0, where the user chose them."""


@dataclass(frozen=True)
class Slide:
    """A scene as it is to be shown. A scene file stores the first three fields of one slide."""

    scene: Scene
    display: Display = field(default_factory=Display)
    bookmark: Bookmark | None = None
    tool: SlideTool = "move"
    selected: int | None = None
    """The sample that is selected when the slide opens, from 0."""
    title: str = ""
    text: str = ""
    formula: str = ""
    """LaTeX."""
    panel: SlidePanel | None = None
    """The controls to show under the text."""
    task: Task | Exercise | None = None


@dataclass(frozen=True)
class Document:
    slides: tuple[Slide, ...]
    title: str = ""
