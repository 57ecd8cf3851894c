"""A lesson as data. Samples count from 1 here, as they do on screen."""

from dataclasses import dataclass, replace
from typing import Literal

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import Platt
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display
from hyperplane_gui.model.view.fitting import state_of

Hold = Literal["w", "b", "line", "start"]
Embedded = Literal["weights", "boundary", "sample", "probability", "derivation", "comparison"]


@dataclass(frozen=True)
class Check:
    """A condition on one of the `quantities`."""

    of: str
    equals: bool | float | tuple[float, ...] | None = None
    within: float = 0.0
    at_least: float | None = None
    at_most: float | None = None
    sample: int | None = None
    point: tuple[float, ...] | None = None
    """A quantity of a point is read at the `sample`, at this point, or else at the probe."""
    called: str = ""
    """A name to show the live value under, where the usual one would give the answer away."""


@dataclass(frozen=True)
class Move:
    sample: int
    to: tuple[float, ...]


@dataclass(frozen=True)
class Solution:
    """What Show me does to the step's scene, in this order."""

    moves: tuple[Move, ...] = ()
    probe: tuple[float, ...] | None = None
    platt: Platt | None = None
    weights: Weights | None = None
    beta: float | None = None
    picks: tuple[int, ...] = ()
    updates: int | Literal["all"] = 0

    @property
    def trains(self) -> bool:
        return bool(self.picks or self.updates)


@dataclass(frozen=True)
class Task:
    ask: str
    hint: str
    checks: tuple[Check, ...]
    show: Solution
    done: str = ""
    """What to notice once the task is met."""
    hold: frozenset[Hold] = frozenset()
    """What must stay as the step set it. The settings and the samples always must."""
    movable: frozenset[int] = frozenset()
    """The samples that may move after all."""


@dataclass(frozen=True)
class LessonStep:
    title: str
    text: str
    scene: Scene
    display: Display
    formula: str = ""
    panel: Embedded | None = None
    tool: Literal["move", "measure", "pick"] = "move"
    select: int | None = None
    task: Task | None = None

    def opening(self) -> State:
        state = state_of(Slide(self.scene, self.display))
        selected = None if self.select is None else self.select - 1
        return replace(state, tool=self.tool, selected=selected)


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[LessonStep, ...]
    weight_space: bool = True
    """Whether that pane is shown. It would only puzzle a student who has not met it."""
