"""The widest margin of six samples, three of which are support vectors."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.maths.training.settings import Settings
from hyperplane_gui.model.exercises.exact import (
    Exact,
    Pair,
    Root,
    factor,
    grid,
    pick,
    pick_several,
    score,
    written,
)
from hyperplane_gui.model.exercises.exercise import (
    Diagram,
    Exercise,
    Part,
    Slip,
    Staging,
    listed,
    numbered,
    weighted,
)

_GRID = grid(4)
_STEPS = ((1, 1), (1, 2), (2, 1))
_OUTSIDE = Fraction(3, 2)
"""The least y·s of the other samples, which puts them visibly outside the street."""


def _between(positive: Pair, negative: Pair) -> tuple[Exact, Exact, Exact, Root]:
    """w₁, w₂, b and the margin of the widest street between two points."""
    d = positive[0] - negative[0], positive[1] - negative[1]
    square = d[0] ** 2 + d[1] ** 2
    w1, w2 = (Fraction(2 * value, square) for value in d)
    return w1, w2, 1 - w1 * positive[0] - w2 * positive[1], Root(Fraction(square, 4))


def _draw(rng: Random) -> tuple[Pair, Pair, list[Pair]]:
    """A lone support vector, its foot on the other class's hull, and the ends of that edge."""
    u, v = (pick(rng, (1, -1)) * value for value in pick(rng, _STEPS))
    lone, width = pick(rng, _GRID), pick(rng, (1, 2, 2))
    foot = lone[0] + width * u, lone[1] + width * v
    along = pick(rng, (1, 2)), pick(rng, (-1, -2))
    return lone, foot, [(foot[0] - times * v, foot[1] + times * u) for times in along]


def widest(rng: Random) -> Exercise:
    y = pick(rng, (1, -1))
    while True:
        lone, foot, ends = _draw(rng)
        p, q = (lone, foot) if y > 0 else (foot, lone)
        w1, w2, b, margin = _between(p, q)
        if all(end in _GRID for end in ends):
            own, other = (
                [x for x in _GRID if side * score((w1, w2, b), x) >= _OUTSIDE] for side in (y, -y)
            )
            if len(own) >= 2 and other:
                break
    xs = pick_several(rng, [lone, *ends, *pick_several(rng, own, 2), pick(rng, other)], 6)
    scores = [score((w1, w2, b), x) for x in xs]
    samples = numbered(xs, [1 if s > 0 else -1 for s in scores])
    first, second = sorted(xs.index(end) + 1 for end in ends)
    near = f"{written(*lone)}, sample {xs.index(lone) + 1}"
    far = f"{written(*foot)}, between samples {first} and {second}"
    d = p[0] - q[0], p[1] - q[1]
    square, drawn = d[0] ** 2 + d[1] ** 2, Diagram(Box(-5, 5, -5, 5), samples)
    return Exercise(
        title="Widest margin",
        given=listed(samples),
        question="Find the separating line with the widest margin. Give w and b, scaled so that "
        "the nearest samples have y·s = 1, and the margin: their distance from the line.",
        diagram=drawn,
        parts=(*weighted(w1, w2, b), Part("margin", (margin,), ("γ", "gamma", "m"))),
        slips=(
            Slip("swap the classes", (-w1, -w2, -b, margin)),
            Slip("give the whole width of the street", (w1, w2, b, Root(square))),
            Slip("give ‖w‖ as the margin, and not 1/‖w‖", (w1, w2, b, Root(Fraction(4, square)))),
            Slip(
                "scale w and b so that y·s is 1/2", (*(Fraction(v, 2) for v in (w1, w2, b)), margin)
            ),
            *(
                Slip(
                    f"use only samples {xs.index(lone) + 1} and {xs.index(end) + 1}",
                    _between(lone, end) if y > 0 else _between(end, lone),
                )
                for end in ends
            ),
        ),
        formula=r"d = p - q, \quad w = \frac{2d}{d \cdot d}, \quad b = 1 - w \cdot p",
        working=(
            "The line bisects the shortest segment between the two classes' convex hulls. It runs "
            f"from p = {near if y > 0 else far}, to q = {far if y > 0 else near}.",
            f"d = p − q = {written(*d)},  d·d = {square}",
            f"w = 2d / (d·d) = {written(w1, w2)}",
            f"b = 1 − w·p = 1 − {factor(1 - b)} = {written(b)}",
            f"Check: y·s = {', '.join(written(max(s, -s)) for s in scores)}. None is below 1.",
            f"margin = ‖d‖/2 = 1/‖w‖ = {margin}",
        ),
        solved=replace(
            drawn,
            points=tuple(sample._replace(support=sample.at in (lone, *ends)) for sample in samples),
            boundary=(w1, w2, b),
            dashed=((w1, w2, b - 1), (w1, w2, b + 1)),
            segments=((p, q),),
            caption="shaded: support vectors",
        ),
        staging=Staging(
            samples, (w1, w2, b), Settings(learner="svm"), overlays=frozenset({"margin", "hulls"})
        ),
    )
