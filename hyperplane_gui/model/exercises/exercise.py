"""An exercise as data. Practice shows it in the window, and homework prints it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import label
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.exercises.exact import Exact, Root, written

SIGNS = ("+1", "−1")


class Point(NamedTuple):
    at: tuple[Exact, ...]
    label: int | None = None
    """The index of its class: 0 for +1 and 1 for −1. None if it has no class."""
    name: str = ""
    support: bool = False
    """Whether it is marked as a support vector."""

    @classmethod
    def signed(cls, at: tuple[Exact, ...], y: int, name: str = "") -> "Point":
        return cls(at, int(y < 0), name)

    @property
    def y(self) -> int:
        return -1 if self.label else 1


def numbered(xs: Sequence[tuple[Exact, ...]], ys: Sequence[int]) -> tuple[Point, ...]:
    pairs = enumerate(zip(xs, ys, strict=True), 1)
    return tuple(Point.signed(x, y, str(number)) for number, (x, y) in pairs)


def listed(points: Sequence[Point]) -> tuple[str, ...]:
    return tuple(f"{p.name}:  x = {written(*p.at)},  y = {label(p.y)}" for p in points)


def weighted(w1: Exact, w2: Exact, b: Exact) -> tuple["Part", "Part"]:
    return Part("w", (w1, w2)), Part("b", (b,))


@dataclass(frozen=True)
class Diagram:
    """A figure on squared paper. A line is (w₁, w₂, b)."""

    box: Box
    points: tuple[Point, ...]
    boundary: Sequence[Exact] | None = None
    dashed: tuple[Sequence[Exact], ...] = ()
    segments: tuple[tuple[Sequence[Exact], Sequence[Exact]], ...] = ()
    arrows: tuple[Sequence[Exact], ...] = ()
    """The tips of arrows from the origin."""
    classes: tuple[str, ...] = SIGNS
    axes: tuple[str, str] = ("x₁", "x₂")
    caption: str = ""


class Part(NamedTuple):
    """A number or a vector of an answer."""

    name: str
    values: tuple[Exact | Root, ...]
    aliases: tuple[str, ...] = ()
    """What else a student may call it."""


class Slip(NamedTuple):
    cause: str
    """It ends the sentence "That is what you get if you …"."""
    values: Sequence[Exact | Root | float]


@dataclass(frozen=True)
class Staging:
    """How the panes draw the worked solution."""

    samples: tuple[Point, ...]
    weights: Sequence[Exact]
    """(w₁, w₂, b) of each class in turn, before any updates."""
    settings: Settings = Settings(start="screen", rate=1.0)  # noqa: RUF009 (it is frozen)
    updates: int = 0
    overlays: frozenset[str] = frozenset()
    measured: bool = False
    terms: str | None = None
    """A feature map."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A question that is answered with numbers."""

    title: str
    given: tuple[str, ...]
    question: str
    rule: str = ""
    """What is done about a tie, where one could matter."""
    diagram: Diagram
    """It shows nothing but what is given."""
    parts: tuple[Part, ...]
    slips: tuple[Slip, ...]
    formula: str
    """LaTeX."""
    working: tuple[str, ...]
    """The lines of the worked solution."""
    table: tuple[tuple[str, ...], ...] = ()
    """More working, under a row of headings. A sheet has it blank, to fill in."""
    table_lines: tuple[str, ...] = ()
    """Its main rows in words, for the side panel, which has no room for it."""
    solved: Diagram
    staging: Staging

    @property
    def answer(self) -> tuple[Exact | Root, ...]:
        return tuple(value for part in self.parts for value in part.values)

    @property
    def stated(self) -> str:
        """w = (1, 3), b = −7/2."""
        return ", ".join(f"{part.name} = {written(*part.values)}" for part in self.parts)
