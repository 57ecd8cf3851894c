"""What a slide can ask of a student. Samples count from 1 here, as they do on screen."""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.probability import Platt

Hold = Literal["w", "b", "line", "start"]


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
    """What Show me does to the slide's scene, in this order."""

    settings: tuple[tuple[str, float], ...] = ()
    """New values, by the names of their fields in `Settings`."""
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
    """Something to do in the panes, which is checked as the student works."""

    ask: str
    hint: str
    checks: tuple[Check, ...]
    show: Solution
    done: str = ""
    """What to notice once the task is met."""
    hold: frozenset[Hold] = frozenset()
    """What must stay as the slide set it. The settings and the samples always must."""
    movable: frozenset[int] = frozenset()
    """The samples that are exempt from this, and may be moved."""
    adjustable: frozenset[str] = frozenset()
    """The same for the settings, by the names of their fields."""
