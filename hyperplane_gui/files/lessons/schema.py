"""The keys of a lesson file, with their types and defaults. Samples count from 1.

These records are the file format, so renaming a field here breaks users' lessons. The model's
classes are free to change: see `conversion.py`.
"""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.files.scenes.schema import PlattRecord
from hyperplane_gui.maths.classifier.hyperplane import Weights


@dataclass(frozen=True)
class CheckRecord:
    of: str
    equals: bool | float | tuple[float, ...] | None = None
    within: float = 0.0
    at_least: float | None = None
    at_most: float | None = None
    sample: int | None = None
    point: tuple[float, ...] | None = None
    called: str = ""


@dataclass(frozen=True)
class MoveRecord:
    sample: int
    to: tuple[float, ...]


@dataclass(frozen=True)
class AdjustmentsRecord:
    C: float | None = None
    rate: float | None = None
    l2: float | None = None
    l1: float | None = None
    gamma: float | None = None
    degree: int | None = None


@dataclass(frozen=True)
class ShowRecord:
    settings: AdjustmentsRecord | None = None
    moves: tuple[MoveRecord, ...] = ()
    probe: tuple[float, ...] | None = None
    platt: PlattRecord | None = None
    weights: Weights | None = None
    beta: float | None = None
    picks: tuple[int, ...] = ()
    updates: int | Literal["all"] = 0


@dataclass(frozen=True)
class TaskRecord:
    ask: str
    hint: str
    checks: tuple[CheckRecord, ...]
    show: ShowRecord
    done: str = ""
    hold: frozenset[Literal["w", "b", "line", "start"]] = frozenset()
    movable: frozenset[int] = frozenset()
    adjustable: frozenset[Literal["C", "rate", "l2", "l1", "gamma", "degree"]] = frozenset()


@dataclass(frozen=True)
class StepRecord:
    title: str
    text: str
    scene: None = None
    display: None = None
    """These two have the keys of a scene file, and `files/scenes` reads them."""
    formula: str = ""
    panel: (
        Literal[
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
        ]
        | None
    ) = None
    tool: Literal["move", "measure", "pick"] = "move"
    select: int | None = None
    task: TaskRecord | None = None


@dataclass(frozen=True)
class LessonRecord:
    title: str
    steps: tuple[StepRecord, ...]
    part: str = ""
    weight_space: bool = True
    hide: frozenset[Literal["training", "beta", "projection", "probability"]] = frozenset()
