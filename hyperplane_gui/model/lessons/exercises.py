"""Practice: exercises in small whole numbers, whose answers are exact fractions."""

import math
from collections.abc import Iterable, Sequence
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
from hyperplane_gui.model.document import Bookmark, Document, Slide
from hyperplane_gui.model.lessons.grading import solve
from hyperplane_gui.model.lessons.task import Exercise, Solution
from hyperplane_gui.model.scene import Scene
from hyperplane_gui.model.view.display import Display

T = TypeVar("T")
Exact = int | Fraction
Pair = tuple[int, int]

_ROUNDS = 2
_ANY_LENGTH = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2))
_WHOLE_LENGTH = ((3, 4), (4, 3), (3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5))
_VIEW = Box(-6.0, 6.0, -6.0, 6.0)


def practice_set(seed: int) -> Document:
    rng = Random(seed)
    kinds = (_side, _distance, _foot, _margin, _update)
    return Document(tuple(kind(rng) for kind in kinds * _ROUNDS), f"Set {seed}")


def worked_solution(slide: Slide, exercise: Exercise) -> Slide:
    """The slide that draws the solution of its `exercise` in the panes."""
    start = slide.scene.weights
    scene = solve(Solution(updates=exercise.updates), slide.scene).scene
    worked = replace(slide, scene=scene, display=Display(exercise.overlays, data_range=_VIEW))
    if exercise.updates:
        both = Box.around(np.array([(0, 0), start.w, scene.weights.w])).grown(1.6)
        display = replace(worked.display, weight_range=both)
        worked = replace(worked, display=display, bookmark=Bookmark(start, exercise.updates))
    return replace(worked, tool="measure", selected=0) if exercise.measured else worked


def _slide(title: str, given: Iterable[str], formula: str, scene: Scene, task: Exercise) -> Slide:
    display = Display(data_shading="none", data_range=_VIEW)
    return Slide(scene, display, title=title, text="\n".join(given), formula=formula, task=task)


def written(*values: Exact) -> str:
    """−7/5, or (1/2, 3)."""
    text = ", ".join(map(str, values)).replace("-", "−")
    return text if len(values) == 1 else f"({text})"


def _pick(rng: Random, options: Sequence[T]) -> T:
    # Python promises the same numbers in every version for `random`, but not for `choice`.
    return options[int(rng.random() * len(options))]


def _factor(value: Exact) -> str:
    return f"({written(value)})" if value < 0 or value.denominator > 1 else written(value)


@dataclass(frozen=True)
class _Line:
    w: Pair
    b: int

    @classmethod
    def random(cls, rng: Random, normals: Sequence[Pair]) -> "_Line":
        first, second = (_pick(rng, (1, -1)) * value for value in _pick(rng, normals))
        return cls((first, second), _pick(rng, (-4, -3, -2, -1, 1, 2, 3, 4)))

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

    def point(self, rng: Random, side: int = 0, taken: Iterable[Pair] = ()) -> Pair:
        """A point from 1 to 4 away from the line, so that the picture of it is clear."""
        grid = {(across, up) for across in range(-4, 5) for up in range(-4, 5)} - {(0, 0), *taken}
        clear = [x for x in sorted(grid) if 1 <= Fraction(self.score(x) ** 2, self.square) <= 16]
        return _pick(rng, [x for x in clear if side * self.score(x) >= 0])

    def score_working(self, x: Pair) -> str:
        terms = [f"{_factor(w)}·{_factor(value)}" for w, value in zip(self.w, x, strict=True)]
        total = " + ".join([*terms, written(self.b)]).replace("+ −", "− ")
        return f"s = {total} = {written(self.score(x))}"

    def norm_working(self) -> str:
        return f"‖w‖ = √({self.w[0] ** 2} + {self.w[1] ** 2}) = {self.length}"

    def scene(self, points: Sequence[Pair], flip: int = 1, rate: Exact = 1) -> Scene:
        """Each point has the class of its side, or with `flip` = −1 the other one."""
        y = [flip if self.score(x) > 0 else -flip for x in points]
        settings = Settings(start="screen", rate=float(rate))
        names = Names.plain(2, "Practice")
        return Scene.of(Samples.of(points, y), names, Weights.of(self.w, self.b), settings)


def _side(rng: Random) -> Slide:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    s = line.score(x)
    side = "the side that w points to" if s > 0 else "the side away from w"
    return _slide(
        "Which side?",
        (line.given, f"x = {written(*x)}"),
        r"s = w \cdot x + b",
        line.scene([x]),
        Exercise(
            "The sign of the score tells which side x is on. What is its score?",
            (Fraction(s),),
            (line.score_working(x), f"So x is on {side}, and is predicted {label(s)}."),
            frozenset({"scores", "levels"}),
        ),
    )


def _distance(rng: Random) -> Slide:
    line = _Line.random(rng, _WHOLE_LENGTH)
    x = line.point(rng)
    size = abs(line.score(x))
    distance = Fraction(size, line.length)
    return _slide(
        "Distance",
        (line.given, f"x = {written(*x)}"),
        r"\|d\| = \frac{|w \cdot x + b|}{\|w\|}",
        line.scene([x]),
        Exercise(
            "How far is x from the line?",
            (distance,),
            (
                line.score_working(x),
                line.norm_working(),
                f"‖d‖ = {size} / {line.length} = {distance}",
            ),
            measured=True,
        ),
    )


def _foot(rng: Random) -> Slide:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    alpha = Fraction(line.score(x), line.square)
    foot = tuple(value - alpha * w for value, w in zip(x, line.w, strict=True))
    return _slide(
        "Foot",
        (line.given, f"x = {written(*x)}"),
        r"x^{P} = x - \alpha w, \quad \alpha = \frac{s}{w \cdot w}",
        line.scene([x]),
        Exercise(
            "Which point of the line is nearest to x? Type its two coordinates.",
            foot,
            (
                line.score_working(x),
                f"α = {written(line.score(x))} / {line.square} = {written(alpha)}",
                f"xᵖ = {written(*x)} − {_factor(alpha)}·{written(*line.w)}",
                f"= {written(*foot)}",
            ),
            measured=True,
        ),
    )


def _margin(rng: Random) -> Slide:
    line = _Line.random(rng, _WHOLE_LENGTH)
    points: list[Pair] = []
    for side in (1, -1, _pick(rng, (1, -1))):
        points.append(line.point(rng, side, points))
    sizes = [abs(line.score(x)) for x in points]
    margin = Fraction(min(sizes), line.length)
    return _slide(
        "Margin",
        (line.given, *(f"x = {written(*x)},  y = {label(line.score(x))}" for x in points)),
        r"\gamma = \min_i \frac{y_i \, s(x_i)}{\|w\|}",
        line.scene(points),
        Exercise(
            "What is the geometric margin of the line on these samples?",
            (margin,),
            (
                *map(line.score_working, points),
                f"The least y·s is {min(sizes)}.",
                line.norm_working(),
                f"γ = {min(sizes)} / {line.length} = {margin}",
            ),
            frozenset({"margin", "scores"}),
        ),
    )


def _update(rng: Random) -> Slide:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    y = -1 if line.score(x) > 0 else 1
    rate = _pick(rng, (Fraction(1), Fraction(1, 2), Fraction(2)))
    w = tuple(old + rate * y * value for old, value in zip(line.w, x, strict=True))
    b, step = line.b + rate * y, f"{_factor(rate)}·({label(y)})"
    return _slide(
        "Next update",
        (f"{line.given},  η = {rate}", f"x = {written(*x)},  y = {label(y)}"),
        r"w \leftarrow w + \eta y x, \quad b \leftarrow b + \eta y",
        line.scene([x], flip=-1, rate=rate),
        Exercise(
            "The perceptron looks at this sample. What are w₁, w₂ and b afterwards?",
            (*w, b),
            (
                f"{line.score_working(x)}: a mistake",
                f"w ← {written(*line.w)} + {step}·{written(*x)}",
                f"= {written(*w)}",
                f"b ← {written(line.b)} + {step} = {written(b)}",
            ),
            updates=1,
        ),
    )
