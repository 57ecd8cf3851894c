"""Practice: exercises in small whole numbers, whose answers are exact fractions."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import TypeVar

import numpy as np

from hyperplane_gui.maths.classifier.hyperplane import Weights
from hyperplane_gui.maths.classifier.samples import Samples
from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import label
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.dataset import Names
from hyperplane_gui.model.document import Slide
from hyperplane_gui.model.lessons.lesson import Solution
from hyperplane_gui.model.lessons.tasks import solve
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.state import State
from hyperplane_gui.model.view.display import Display, Overlay
from hyperplane_gui.model.view.fitting import state_of

T = TypeVar("T")
Exact = int | Fraction
Pair = tuple[int, int]

_ROUNDS = 2
_ANY_LENGTH = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2))
_WHOLE_LENGTH = ((3, 4), (4, 3), (3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5))
_VIEW = Box(-6.0, 6.0, -6.0, 6.0)


@dataclass(frozen=True)
class Exercise:
    title: str
    given: tuple[str, ...]
    question: str
    answer: tuple[Fraction, ...]
    formula: str
    working: tuple[str, ...]
    scene: Scene
    overlays: frozenset[Overlay] = frozenset()
    measured: bool = False
    updates: int = 0
    """The last three say how the panes draw the worked solution."""

    def posed(self) -> State:
        return state_of(Slide(self.scene, Display(data_shading="none", data_range=_VIEW)))

    def worked(self) -> State:
        scene, head = solve(Solution(updates=self.updates), self.scene)
        state = replace(state_of(Slide(scene, self._worked_display(scene))), playhead=head)
        return replace(state, tool="measure", selected=0) if self.measured else state

    def _worked_display(self, after: Scene) -> Display:
        both = Box.around(np.array([(0, 0), self.scene.weights.w, after.weights.w])).grown(1.6)
        return Display(self.overlays, data_range=_VIEW, weight_range=both if self.updates else None)


def exercise_set(seed: int) -> tuple[Exercise, ...]:
    dice = Random(seed)
    kinds: tuple[Callable[[Random], Exercise], ...] = (_side, _distance, _foot, _margin, _update)
    return tuple(kind(dice) for kind in kinds * _ROUNDS)


def written(*values: Exact) -> str:
    """−7/5, or (1/2, 3)."""
    text = ", ".join(map(str, values)).replace("-", "−")
    return text if len(values) == 1 else f"({text})"


def _pick(dice: Random, options: Sequence[T]) -> T:
    # Python promises the same numbers in every version for `random`, but not for `choice`.
    return options[int(dice.random() * len(options))]


def _factor(value: Exact) -> str:
    return f"({written(value)})" if value < 0 or value.denominator > 1 else written(value)


@dataclass(frozen=True)
class _Line:
    w: Pair
    b: int

    @classmethod
    def drawn(cls, dice: Random, normals: Sequence[Pair]) -> "_Line":
        first, second = (_pick(dice, (1, -1)) * value for value in _pick(dice, normals))
        return cls((first, second), _pick(dice, (-4, -3, -2, -1, 1, 2, 3, 4)))

    @property
    def square(self) -> int:
        return self.w[0] ** 2 + self.w[1] ** 2

    @property
    def length(self) -> int:
        """Exact for the normals of whole length."""
        return math.isqrt(self.square)

    @property
    def given(self) -> str:
        return f"w = {written(*self.w)},  b = {written(self.b)}"

    def score(self, x: Pair) -> int:
        return self.w[0] * x[0] + self.w[1] * x[1] + self.b

    def point(self, dice: Random, side: int = 0, taken: Iterable[Pair] = ()) -> Pair:
        """A point from 1 to 4 away from the line, so that the picture of it is clear."""
        grid = {(across, up) for across in range(-4, 5) for up in range(-4, 5)} - {(0, 0), *taken}
        clear = [x for x in sorted(grid) if 1 <= Fraction(self.score(x) ** 2, self.square) <= 16]
        return _pick(dice, [x for x in clear if side * self.score(x) >= 0])

    def scoring(self, x: Pair) -> str:
        terms = [f"{_factor(w)}·{_factor(value)}" for w, value in zip(self.w, x, strict=True)]
        total = " + ".join([*terms, written(self.b)]).replace("+ −", "− ")
        return f"s = {total} = {written(self.score(x))}"

    def measuring(self) -> str:
        return f"‖w‖ = √({self.w[0] ** 2} + {self.w[1] ** 2}) = {self.length}"

    def scene(self, points: Sequence[Pair], flip: int = 1, rate: Exact = 1) -> Scene:
        """Each point has the class of its side, or with `flip` = −1 the other one."""
        y = [flip if self.score(x) > 0 else -flip for x in points]
        settings = Settings(start="screen", rate=float(rate))
        names = Names.plain(2, "Practice")
        return Scene.of(Samples.of(points, y), names, Weights.of(self.w, self.b), settings)


def _side(dice: Random) -> Exercise:
    line = _Line.drawn(dice, _ANY_LENGTH)
    x = line.point(dice)
    s = line.score(x)
    side = "the side that w points to" if s > 0 else "the side away from w"
    return Exercise(
        "Which side?",
        (line.given, f"x = {written(*x)}"),
        "The sign of the score tells which side x is on. What is its score?",
        (Fraction(s),),
        r"s = w \cdot x + b",
        (line.scoring(x), f"So x is on {side}, and is predicted {label(s)}."),
        line.scene([x]),
        frozenset({"scores", "levels"}),
    )


def _distance(dice: Random) -> Exercise:
    line = _Line.drawn(dice, _WHOLE_LENGTH)
    x = line.point(dice)
    size = abs(line.score(x))
    distance = Fraction(size, line.length)
    return Exercise(
        "Distance",
        (line.given, f"x = {written(*x)}"),
        "How far is x from the line?",
        (distance,),
        r"\|d\| = \frac{|w \cdot x + b|}{\|w\|}",
        (line.scoring(x), line.measuring(), f"‖d‖ = {size} / {line.length} = {distance}"),
        line.scene([x]),
        measured=True,
    )


def _foot(dice: Random) -> Exercise:
    line = _Line.drawn(dice, _ANY_LENGTH)
    x = line.point(dice)
    alpha = Fraction(line.score(x), line.square)
    foot = tuple(value - alpha * w for value, w in zip(x, line.w, strict=True))
    return Exercise(
        "Foot",
        (line.given, f"x = {written(*x)}"),
        "Which point of the line is nearest to x? Type its two coordinates.",
        foot,
        r"x^{P} = x - \alpha w, \quad \alpha = \frac{s}{w \cdot w}",
        (
            line.scoring(x),
            f"α = {written(line.score(x))} / {line.square} = {written(alpha)}",
            f"xᵖ = {written(*x)} − {_factor(alpha)}·{written(*line.w)}",
            f"= {written(*foot)}",
        ),
        line.scene([x]),
        measured=True,
    )


def _margin(dice: Random) -> Exercise:
    line = _Line.drawn(dice, _WHOLE_LENGTH)
    points: list[Pair] = []
    for side in (1, -1, _pick(dice, (1, -1))):
        points.append(line.point(dice, side, points))
    sizes = [abs(line.score(x)) for x in points]
    margin = Fraction(min(sizes), line.length)
    return Exercise(
        "Margin",
        (line.given, *(f"x = {written(*x)},  y = {label(line.score(x))}" for x in points)),
        "What is the geometric margin of the line on these samples?",
        (margin,),
        r"\gamma = \min_i \frac{y_i \, s(x_i)}{\|w\|}",
        (
            *map(line.scoring, points),
            f"The least y·s is {min(sizes)}.",
            line.measuring(),
            f"γ = {min(sizes)} / {line.length} = {margin}",
        ),
        line.scene(points),
        frozenset({"margin", "scores"}),
    )


def _update(dice: Random) -> Exercise:
    line = _Line.drawn(dice, _ANY_LENGTH)
    x = line.point(dice)
    y = -1 if line.score(x) > 0 else 1
    rate = _pick(dice, (Fraction(1), Fraction(1, 2), Fraction(2)))
    w = tuple(old + rate * y * value for old, value in zip(line.w, x, strict=True))
    b, stride = line.b + rate * y, f"{_factor(rate)}·({label(y)})"
    return Exercise(
        "Next update",
        (f"{line.given},  η = {rate}", f"x = {written(*x)},  y = {label(y)}"),
        "The perceptron looks at this sample. What are w₁, w₂ and b afterwards?",
        (*w, b),
        r"w \leftarrow w + \eta y x, \quad b \leftarrow b + \eta y",
        (
            f"{line.scoring(x)}: a mistake",
            f"w ← {written(*line.w)} + {stride}·{written(*x)}",
            f"= {written(*w)}",
            f"b ← {written(line.b)} + {stride} = {written(b)}",
        ),
        line.scene([x], flip=-1, rate=rate),
        updates=1,
    )
