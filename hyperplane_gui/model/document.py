"""A document is a sequence of slides. A lesson, a practice set and a scene file are documents."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from hyperplane_gui.errors import Progress, no_progress
from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.learners.runs import replay
from hyperplane_gui.maths.training.run import Run
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display

if TYPE_CHECKING:
    from hyperplane_gui.model.exercises.exercise import Exercise
    from hyperplane_gui.model.lessons.task import Task

SlideTool = Literal["move", "measure", "pick"]
SlideControl = Literal[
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
    "scale",
    "sigmoid",
    "learner",
    "steps",
]

Topic = Literal["training", "beta", "projection", "probability"]
"""What a lesson may keep off the screen, as when a later one introduces it."""

LONGEST_TITLE = 120
LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Bookmark:
    """A place in a training run. The scene's samples and settings replay the run from `start`."""

    start: Weights
    update: int
    picks: tuple[int, ...] = ()
    """The samples of the first updates, from 0, where the user chose them."""
    path: tuple[Weights, ...] = ()
    """If the run is someone's own and no learner's, its start and the weights after each update."""

    @classmethod
    def of(cls, run: Run, update: int) -> "Bookmark":
        return cls(run.start, update, tuple(run.picks), run.given_rows)

    def replayed(self, scene: Scene, updates: int | None, progress: Progress = no_progress) -> Run:
        """The run, as far as that many updates. None is to its end."""
        samples, settings = scene.all_samples, scene.settings
        if not self.path:
            return replay(samples, settings, self.start, self.picks, updates, progress)
        from hyperplane_gui.maths.checking.check import given_run

        rows = np.array([row.values for row in self.path[1:] or self.path])
        return given_run(samples, settings, rows, self.start, progress)


@dataclass(frozen=True)
class Slide:
    """A scene as it is to be shown. A scene file stores all but the formula and the task."""

    scene: Scene
    display: Display = field(default_factory=Display)
    bookmark: Bookmark | None = None
    tool: SlideTool = "move"
    selected: int | None = None
    """The sample that is selected when the slide opens, from 0."""
    title: str = ""
    text: str = ""
    """It and the title may hold `$…$` maths: see `text_parts`."""
    formula: str = ""
    """LaTeX."""
    controls: tuple[SlideControl, ...] = ()
    """What to show under the text."""
    task: "Task | Exercise | None" = None

    @property
    def has_page(self) -> bool:
        """Whether it has anything to show beside the panes."""
        return bool(self.title or self.text or self.controls)


@dataclass(frozen=True)
class Document:
    slides: tuple[Slide, ...]
    title: str = ""
    part: str = ""
    """The heading that a lesson is listed under."""
    hidden: frozenset[Topic] = frozenset()

    @property
    def is_plain_scene(self) -> bool:
        return len(self.slides) == 1 and not self.slides[0].has_page
