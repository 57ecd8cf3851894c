"""Samples on a line that no threshold separates, lifted onto a parabola."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from hyperplane_gui.maths.geometry.box import Box
from hyperplane_gui.model.exercises.exact import Exact, pick, pick_several, score, written
from hyperplane_gui.model.exercises.exercise import (
    Diagram,
    Exercise,
    Slip,
    Staging,
    listed,
    numbered,
    weighted,
)

_SAMPLES = 5


def _less(root: Exact) -> str:
    return f"(x {'−' if root > 0 else '+'} {abs(root)})" if root else "x"


def lift(rng: Random) -> Exercise:
    while True:
        xs = sorted(pick_several(rng, range(-5, 6), _SAMPLES))
        gaps = sorted(pick_several(rng, range(1, _SAMPLES), 2))
        low, high = (Fraction(xs[gap - 1] + xs[gap], 2) for gap in gaps)
        if 1 in (low.denominator, high.denominator):
            break
    sign = pick(rng, (1, -1))
    weights = w1, w2, b = -sign * (low + high), sign, sign * low * high
    samples = numbered([(x,) for x in xs], [-sign if low < x < high else sign for x in xs])
    lifted = tuple(sample._replace(at=(x, x * x)) for sample, x in zip(samples, xs, strict=True))
    drawn = Diagram(
        Box(-6, 6, -5, 30),
        tuple(sample._replace(at=(*sample.at, 0)) for sample in samples),
        axes=("x", "x²"),
        caption="before the lift",
    )
    factors = "".join(map(_less, sorted((low, high), key=bool)))
    return Exercise(
        title="Lift",
        given=listed(samples),
        question="No threshold on x separates these samples. Lift each to (x, x²). Find w and b, "
        "with w₂ = 1 or −1, so that s = w₁x + w₂x² + b classifies them all, and is 0 at each x "
        "that is midway between two neighbours of different classes.",
        diagram=drawn,
        parts=weighted(*weights),
        slips=(
            Slip("swap the classes", (-w1, -w2, -b)),
            Slip("put the weight of x² first", (w2, w1, b)),
            Slip("use the factors x + a where they should be x − a", (-w1, w2, b)),
        ),
        formula=r"s = \pm (x - a)(x - c) = \pm (x^2 - (a + c)\,x + ac)",
        working=(
            f"The class changes at x = {written(low)} and at x = {written(high)}.",
            f"The outer samples are {'+1' if sign > 0 else '−1'}, "
            f"so s = {'' if sign > 0 else '−'}{factors}.",
            f"Multiplied out: w₁ = {written(w1)},  w₂ = {written(w2)},  b = {written(b)}",
            f"Check: s = {', '.join(written(score(weights, sample.at)) for sample in lifted)}.",
        ),
        solved=replace(drawn, points=lifted, boundary=weights, caption="after the lift"),
        staging=Staging(samples, weights, terms="x1, x1^2"),
    )
