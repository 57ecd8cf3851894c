"""Five short exercises on a given line."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.notation import label
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.exercises.exact import (
    Exact,
    Pair,
    Root,
    factor,
    grid,
    pick,
    quotient,
    score_working,
    written,
)
from hyperplane_gui.model.exercises.exercise import (
    Diagram,
    Exercise,
    Part,
    Point,
    Slip,
    Staging,
    listed,
    numbered,
    weighted,
)

_ANY_LENGTH = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2))
_WHOLE_LENGTH = ((3, 4), (4, 3), (3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5))
_VIEW = Box(-6, 6, -6, 6)
_NO_B = "leave b out of the score"
_NO_NORM = "do not divide by ‖w‖"
_NO_ROOT = "divide by w·w, and not by its root ‖w‖"
_B_IN_NORM = "count b in ‖w‖"


@dataclass(frozen=True)
class _Line:
    w: Pair
    b: int

    @classmethod
    def random(cls, rng: Random, normals: Sequence[Pair]) -> "_Line":
        first, second = (pick(rng, (1, -1)) * value for value in pick(rng, normals))
        return cls((first, second), pick(rng, (-4, -3, -2, -1, 1, 2, 3, 4)))

    @property
    def weights(self) -> tuple[int, int, int]:
        return (*self.w, self.b)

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

    def moved(self, x: Pair, times: Exact) -> tuple[Exact, ...]:
        return tuple(value + times * w for value, w in zip(x, self.w, strict=True))

    def foot(self, x: Pair) -> tuple[Exact, ...]:
        return self.moved(x, -Fraction(self.score(x), self.square))

    def point(self, rng: Random, side: int = 0, taken: Iterable[Pair] = ()) -> Pair:
        """A point from 1 to 4 away from the line, so that the picture of it is clear."""
        free = (x for x in grid(4) if x not in taken and side * self.score(x) >= 0)
        return pick(rng, [x for x in free if self.square <= self.score(x) ** 2 <= 16 * self.square])

    def score_working(self, x: Pair) -> str:
        return f"s = {score_working(self.weights, x)}"

    def norm_working(self) -> str:
        return f"‖w‖ = √({self.w[0] ** 2} + {self.w[1] ** 2}) = {self.length}"

    def diagram(self, x: Pair) -> Diagram:
        return Diagram(_VIEW, (Point(x, name="x"),), self.weights)

    def staging(self, x: Pair) -> Staging:
        """With one sample, whose class is that of its side."""
        return Staging((Point.signed(x, self.score(x)),), self.weights)

    def norm_slips(self, size: int) -> tuple[Slip, ...]:
        return (
            Slip(_NO_NORM, [size]),
            Slip(_NO_ROOT, [Fraction(size, self.square)]),
            Slip(_B_IN_NORM, [Root(Fraction(size**2, self.square + self.b**2))]),
        )


def side(rng: Random) -> Exercise:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    s = line.score(x)
    where = "the side that w points to" if s > 0 else "the side away from w"
    return Exercise(
        title="Which side?",
        given=(line.given, f"x = {written(*x)}"),
        question="The sign of the score tells which side x is on. What is its score?",
        diagram=line.diagram(x),
        parts=(Part("s", (s,)),),
        slips=(
            Slip(_NO_B, [s - line.b]),
            Slip("subtract b, and do not add it", [s - 2 * line.b]),
            Slip("multiply w₁ by x₂, and w₂ by x₁", [line.score((x[1], x[0]))]),
            Slip("change the score's sign", [-s]),
        ),
        formula=r"s = w \cdot x + b",
        working=(line.score_working(x), f"So x is on {where}, and is predicted {label(s)}."),
        solved=line.diagram(x),
        staging=replace(line.staging(x), overlays=frozenset({"scores", "levels"})),
    )


def distance(rng: Random) -> Exercise:
    line = _Line.random(rng, _WHOLE_LENGTH)
    x = line.point(rng)
    s = line.score(x)
    far = Fraction(abs(s), line.length)
    return Exercise(
        title="Distance",
        given=(line.given, f"x = {written(*x)}"),
        question="How far is x from the line w·x + b = 0?",
        diagram=line.diagram(x),
        parts=(Part("distance", (far,)),),
        slips=(
            *line.norm_slips(abs(s)),
            Slip(_NO_B, [Fraction(abs(s - line.b), line.length)]),
            Slip("keep the sign of the score", [Fraction(s, line.length)]),
            Slip(f"keep the sign of the score, and {_NO_NORM}", [s]),
        ),
        formula=r"\|d\| = \frac{|w \cdot x + b|}{\|w\|}",
        working=(
            line.score_working(x),
            line.norm_working(),
            f"‖d‖ = |s| / ‖w‖ = {quotient(abs(s), line.length)}",
        ),
        solved=replace(line.diagram(x), segments=((x, line.foot(x)),)),
        staging=replace(line.staging(x), measured=True),
    )


def foot(rng: Random) -> Exercise:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    s, nearest = line.score(x), line.foot(x)
    alpha, drawn = Fraction(s, line.square), line.diagram(x)
    by_norm = [value - s * w / math.sqrt(line.square) for value, w in zip(x, line.w, strict=True)]
    return Exercise(
        title="Foot",
        given=(line.given, f"x = {written(*x)}"),
        question="Which point of the line w·x + b = 0 is nearest to x?",
        # With the line drawn, the answer could be read off the grid.
        diagram=replace(drawn, boundary=None),
        parts=(Part("foot", nearest),),
        slips=(
            Slip("add αw to x, and do not subtract it", line.moved(x, alpha)),
            Slip("do not divide the score by w·w", line.moved(x, -s)),
            Slip("divide the score by ‖w‖, and not by w·w", by_norm),
            Slip("stop at αw, the step from the line to x", line.moved((0, 0), alpha)),
            Slip(_NO_B, replace(line, b=0).foot(x)),
        ),
        formula=r"x^{P} = x - \alpha w, \quad \alpha = \frac{s}{w \cdot w}",
        working=(
            line.score_working(x),
            f"α = s / (w·w) = {quotient(s, line.square)}",
            f"xᵖ = x − αw = {written(*x)} − {factor(alpha)}·{written(*line.w)}",
        ),
        solved=replace(
            drawn, points=(*drawn.points, Point(nearest, name="xᵖ")), segments=((x, nearest),)
        ),
        staging=replace(line.staging(x), measured=True),
    )


def margin(rng: Random) -> Exercise:
    line = _Line.random(rng, _WHOLE_LENGTH)
    xs: list[Pair] = []
    for y in (1, -1, pick(rng, (1, -1))):
        xs.append(line.point(rng, y, xs))
    points = numbered(xs, [line.score(x) for x in xs])
    sizes = [abs(line.score(x)) for x in xs]
    least, nearest = Fraction(min(sizes), line.length), xs[sizes.index(min(sizes))]
    without_b = min(p.y * (line.score(x) - line.b) for p, x in zip(points, xs, strict=True))
    drawn = Diagram(_VIEW, points, line.weights)
    return Exercise(
        title="Margin",
        given=(line.given, *listed(points)),
        question="What is the geometric margin of the line on these samples?",
        diagram=drawn,
        parts=(Part("margin", (least,)),),
        slips=(
            *line.norm_slips(min(sizes)),
            Slip("take the farthest sample", [Fraction(max(sizes), line.length)]),
            Slip("give the whole width of the band", [2 * least]),
            Slip(_NO_B, [Fraction(without_b, line.length)]),
            Slip("do not multiply s by y", [Fraction(min(map(line.score, xs)), line.length)]),
        ),
        formula=r"\gamma = \min_i \frac{y_i \, s(x_i)}{\|w\|}",
        working=(
            *map(line.score_working, xs),
            f"The least y·s is {min(sizes)}.",
            line.norm_working(),
            f"γ = {quotient(min(sizes), line.length)}",
        ),
        solved=replace(drawn, segments=((nearest, line.foot(nearest)),)),
        staging=Staging(points, line.weights, overlays=frozenset({"margin", "scores"})),
    )


def update(rng: Random) -> Exercise:
    line = _Line.random(rng, _ANY_LENGTH)
    x = line.point(rng)
    y = -1 if line.score(x) > 0 else 1
    rate = pick(rng, (Fraction(1), Fraction(1, 2), Fraction(2)))

    def after(by: Exact, b_by: Exact) -> tuple[Exact, ...]:
        return line.w[0] + by * x[0], line.w[1] + by * x[1], line.b + b_by

    new, step = after(rate * y, rate * y), f"{factor(rate)}·({label(y)})"
    drawn = Diagram(_VIEW, (Point.signed(x, y, "x"),), line.weights)
    return Exercise(
        title="Next update",
        given=(f"{line.given},  η = {rate}", f"x = {written(*x)},  y = {label(y)}"),
        question="The perceptron looks at this sample. What are w and b afterwards?",
        diagram=drawn,
        parts=weighted(*new),
        slips=(
            Slip("make no update, though the sample is a mistake", line.weights),
            Slip("subtract ηyx, and do not add it", after(-rate * y, -rate * y)),
            Slip("leave out η", after(y, y)),
            Slip("do not update b", after(rate * y, 0)),
            Slip("leave η out of the update of b", after(rate * y, y)),
            Slip("move b the wrong way", after(rate * y, -rate * y)),
        ),
        formula=r"w \leftarrow w + \eta y x, \quad b \leftarrow b + \eta y",
        working=(
            f"{line.score_working(x)}: a mistake",
            f"w ← {written(*line.w)} + {step}·{written(*x)}",
            f"= {written(*new[:2])}",
            f"b ← {written(line.b)} + {step} = {written(new[2])}",
        ),
        solved=replace(drawn, boundary=new, dashed=(line.weights,), caption="dashed: before"),
        staging=Staging(
            drawn.points, line.weights, Settings(start="screen", rate=float(rate)), updates=1
        ),
    )
